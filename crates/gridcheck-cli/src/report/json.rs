//! The values of the JSON output.

use std::fmt::{self, Display};

use gridcheck_judge::{Case, Finding};
use gridcheck_read::is_unprintable;
use gridcheck_read::text::raw_byte;

pub struct Violation<'a>(pub Finding, pub &'a Case);

impl Display for Violation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Finding { rule, cells, unit, symbol, expected, solutions, other, message } = &self.0;
        write!(f, "{{\"rule\":\"{}\"", rule.name())?;
        other.iter().try_for_each(|other| write!(f, ",\"other\":{other}"))?;
        if let Some((unit, number)) = unit {
            write!(f, ",\"unit\":\"{unit}\",\"number\":{}", number + 1)?;
        }
        for (key, text) in [("symbol", symbol), ("expected", expected)] {
            text.iter().try_for_each(|text| write!(f, ",\"{key}\":{}", Text(text)))?;
        }
        write!(
            f,
            ",\"cells\":{}",
            array(cells.iter().map(|(row, column)| array([row + 1, column + 1].into_iter())))
        )?;
        if self.1.address((0, 0)).is_some() {
            let address = |&cell| format!("\"{}\"", self.1.address(cell).unwrap_or_default());
            write!(f, ",\"addresses\":{}", array(cells.iter().map(address)))?;
        }
        if let Some(solutions) = solutions {
            let are_numbers = are_numbers(solutions.iter().flatten());
            write!(
                f,
                ",\"solutions\":{}",
                array(solutions.iter().map(|rows| matrix(rows, are_numbers)))
            )?;
        }
        write!(f, ",\"message\":{}}}", Text(message))
    }
}

/// Numbers stay numbers, so that a solution can be read back as a matrix.
pub fn are_numbers<'r>(rows: impl Iterator<Item = &'r Vec<String>>) -> bool {
    rows.flatten().all(|text| text.parse::<i128>().is_ok_and(|number| number.to_string() == *text))
}

pub fn matrix(rows: &[Vec<String>], are_numbers: bool) -> impl Display {
    let cell = move |text: &String| if are_numbers { text.clone() } else { Text(text).to_string() };
    array(rows.iter().map(move |row| array(row.iter().map(cell))))
}

fn array(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("[")?;
        for (index, item) in items.clone().enumerate() {
            f.write_str(if index > 0 { "," } else { "" })?;
            item.fmt(f)?;
        }
        f.write_str("]")
    })
}

/// A JSON string. It escapes more than JSON must, since a terminal may show it.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let json = serde_json::to_string(self.0).map_err(|_| fmt::Error)?;
        if json.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return f.write_str(&json);
        }
        for letter in json.chars() {
            match raw_byte(letter) {
                Some(byte) => write!(f, "\\{}", byte.escape_ascii())?,
                None if is_unprintable(letter) => write!(f, "\\u{:04x}", u32::from(letter))?,
                None => write!(f, "{letter}")?,
            }
        }
        Ok(())
    }
}
