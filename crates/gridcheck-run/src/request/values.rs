//! The values of settings, from text and from the looser forms that Python and JavaScript give.

use std::str::FromStr;

use gridcheck::{Requirement, UpTo};
use gridcheck_read::{CellRange, Symbols, quote};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxShape {
    pub rows: usize,
    pub columns: usize,
}

impl FromStr for BoxShape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.parse::<u16>().ok().filter(|&side| side > 0).map(usize::from);
        let sides = text.split_once(['x', 'X', '×']).and_then(|(r, c)| Some((side(r)?, side(c)?)));
        let (rows, columns) = sides.ok_or("write rows, x and columns, such as 2x3")?;
        Ok(Self { rows, columns })
    }
}

/// The requirement of this name, in any letter case.
pub fn requirement(name: &str) -> Result<Requirement, String> {
    let wanted = name.trim().to_ascii_lowercase().replace('_', "-");
    let all = Requirement::ALL.iter().copied();
    all.clone().find(|requirement| requirement.to_string() == wanted).ok_or_else(|| {
        let names = Vec::from_iter(all.map(|requirement| requirement.to_string()));
        format!("there is no rule {}; the rules are {}", quote(name), names.join(", "))
    })
}

/// The level of this name, in any letter case.
pub fn level(name: &str) -> Result<UpTo, String> {
    let all = UpTo::ALL.iter().copied();
    all.clone().find(|level| level.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let names = Vec::from_iter(all.map(|level| level.to_string()));
        format!("there is no level {}; the levels are {}", quote(name), names.join(", "))
    })
}

pub fn up_to<'de, D: Deserializer<'de>>(from: D) -> Result<Option<UpTo>, D::Error> {
    level(&String::deserialize(from)?).map(Some).map_err(D::Error::custom)
}

pub fn parse_delimiter(text: &str) -> Result<char, &'static str> {
    match &*text.to_lowercase() {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => (text.parse().ok())
            .filter(|letter: &char| !letter.is_alphanumeric() && !"\"\r\n".contains(*letter))
            .ok_or("write tab, space, or one character that is no letter, digit or double quote"),
    }
}

pub fn delimiter<'de, D: Deserializer<'de>>(from: D) -> Result<Option<char>, D::Error> {
    parse_delimiter(&String::deserialize(from)?).map(Some).map_err(D::Error::custom)
}

pub fn cell_range<'de, D: Deserializer<'de>>(from: D) -> Result<Option<CellRange>, D::Error> {
    String::deserialize(from)?.parse().map(Some).map_err(D::Error::custom)
}

/// `"2x3"` or `[2, 3]`.
pub fn box_shape<'de, D: Deserializer<'de>>(from: D) -> Result<Option<BoxShape>, D::Error> {
    labels(from)?.join("x").parse().map(Some).map_err(D::Error::custom)
}

/// `"reduced,group"` or `["reduced", "group"]`.
pub fn requirements<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Requirement>, D::Error> {
    let lists = labels(from)?;
    let names = lists.iter().flat_map(|list| list.split(','));
    names.map(requirement).collect::<Result<_, _>>().map_err(D::Error::custom)
}

/// The first of the numbers, the text of the flag, or a list of labels.
pub fn symbols<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Symbols>, D::Error> {
    let symbols = match Value::deserialize(from)? {
        Value::Number(first) => format!("{first}..").parse(),
        Value::String(text) => text.parse(),
        list => texts(list).and_then(Symbols::listed),
    };
    symbols.map(Some).map_err(D::Error::custom)
}

/// One number or string, or a list of them.
pub fn labels<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    texts(Value::deserialize(from)?).map_err(D::Error::custom)
}

fn texts(value: Value) -> Result<Vec<String>, String> {
    let text = |item| match item {
        Value::Number(number) => Ok(number.to_string()),
        Value::String(text) => Ok(text.trim().into()),
        other => Err(format!("{} is neither a number nor a string", quote(&other.to_string()))),
    };
    match value {
        Value::Array(items) => items.into_iter().map(text).collect(),
        item => Ok(vec![text(item)?]),
    }
}
