//! The clues in a field, in a file, or in a caller's own value.

use std::borrow::Cow;
use std::sync::Arc;

use gridcheck::Clue;

use crate::cell::missing::{self, Lost};
use crate::message::{printable, quote};
use crate::record::Value;
use crate::source::Source;
use crate::text;

/// The clues of one puzzle, which many answers may share.
pub type Clues = Arc<[Clue]>;

const FOR_NONE: &str = "where there are no clues, give an empty list";
const MOST_FILE_BYTES: usize = 16 << 20;

/// Whether a value is the clues of one grid, and no list with clues for each of several.
pub(crate) fn is_one_set(value: &Value) -> bool {
    matches!(value, Value::List(list) if list.len() == 0 || list.scalars().is_some())
}

/// The clues in a text or in a list of texts. The error completes a sentence about the value.
pub fn of_value(value: &Value) -> Result<Clues, String> {
    match value {
        Value::String(text) | Value::Plain(text) => parse(&items_of(text)),
        Value::List(list) if is_one_set(value) => parse(&Vec::from_iter(
            list.items().iter().filter_map(|item| item.value.text().map(Cow::from)),
        )),
        Value::Null => Err(format!("is null; {FOR_NONE}")),
        _ => Err("is neither text nor a list of texts".into()),
    }
}

/// The clues in a whole source. The error completes a sentence about the source.
pub fn of_source(mut source: Source) -> Result<Clues, String> {
    source.fill(MOST_FILE_BYTES + 1);
    let too_long = || Err("is past the limit of 16 MiB for clues".into());
    source.end().cloned().unwrap_or_else(too_long)?;
    let text = text::decode(source.head());
    // A failed export leaves an empty file, and its grids must not pass with no clue checked.
    if text.trim().is_empty() {
        return Err("is empty; where there are no clues, write [] in it".into());
    }
    parse(&items_of(&text))
}

/// Whether a text, or a list of texts, has a clue in it. Others beside that may be damaged.
pub(crate) fn holds_clue(value: &Value) -> bool {
    has_text(value, has_clue)
}

/// Whether a text, or any in a list of texts, passes the test.
pub(crate) fn has_text(value: &Value, test: impl Fn(&str) -> bool) -> bool {
    let passes = |value: &Value| value.text().is_some_and(&test);
    let Value::List(list) = value else { return passes(value) };
    let scalars = list.scalars().filter(|_| list.numbers().is_none());
    scalars.into_iter().flatten().filter_map(Result::err).any(|scalar| passes(&scalar))
}

/// A quick look for a cell such as `r1c2`, since most texts have none.
pub(crate) fn may_have_cell(text: &str) -> bool {
    let is_in_cell = |three: &[u8]| matches!(three, [b'0'..=b'9', b'c' | b'C', b'0'..=b'9']);
    text.as_bytes().windows(3).any(is_in_cell)
}

pub(crate) fn has_clue(text: &str) -> bool {
    if !text.contains([' ', '\t', ',']) || !may_have_cell(text) {
        return false;
    }
    let is_clue = |piece: &str| Clue::parse_list([piece]).is_ok_and(|clues| !clues.is_empty());
    let text = text.replace("\\n", "\n");
    let lines = text::split_lines(&text).filter_map(|line| line.split('#').next());
    // Clues may stand in quotes or brackets, and commas may part them or their cells.
    let mut pieces = lines.flat_map(|line| line.split([';', '"', '\'', '[', ']', '(', ')', '|']));
    pieces.any(|piece| is_clue(piece) || piece.split([',', '\t']).any(is_clue))
}

/// The text may be a list as Python or JSON writes it, which is how pandas saves one in CSV.
fn items_of(text: &str) -> Vec<Cow<'_, str>> {
    let Some(items) = text::trim(text).strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
    else {
        return vec![text.into()];
    };
    let is_gap = |piece: &&str| piece.chars().all(|c| c == ',' || c.is_whitespace());
    // An item may have several lines, and a comment ends with its line.
    let unescaped =
        |item: &str| item.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t").into();
    items.split(['\'', '"']).filter(|piece| !is_gap(piece)).map(unescaped).collect()
}

fn parse(items: &[Cow<str>]) -> Result<Clues, String> {
    // A sheet keeps the line ends inside a cell as this separator.
    let texts = || items.iter().flat_map(|item| item.split(text::LINE_SEPARATOR));
    let pieces = || texts().flat_map(|text| text.split(['\n', '\r', ';'])).map(text::trim);
    if let Some(why) = pieces().find_map(why_lost) {
        return Err(why);
    }
    let clues = Clue::parse_list(texts()).map_err(|error| {
        let is_foreign = !items.iter().any(|item| has_clue(item));
        let advice = if is_foreign {
            "; docs/clues.md shows the notation, and how to convert cages to it"
        } else {
            ""
        };
        format!("cannot be read: {}{advice}", printable(&error.to_string()))
    })?;
    if clues.is_empty() && pieces().any(|piece| piece.starts_with('#')) {
        return Err(format!("holds nothing but comments; {FOR_NONE}"));
    }
    Ok(clues.into())
}

/// A mark such as `#N/A` would pass for a comment, though it stands where clues were lost.
fn why_lost(text: &str) -> Option<String> {
    let is_lost =
        missing::is_error_value(text) || missing::is_missing(text) || missing::is_null(text);
    match Lost::of(text) {
        Some(lost) => Some(lost.why().into()),
        None => is_lost.then(|| format!("holds {} in place of a clue; {FOR_NONE}", quote(text))),
    }
}
