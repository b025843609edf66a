//! The clues in a field, in a file, or in a caller's own value.

use std::sync::Arc;

use gridcheck::Clue;

use crate::message::printable;
use crate::record::Value;
use crate::source::Source;
use crate::text;

/// The clues of one puzzle, which many answers may share.
pub type Clues = Arc<[Clue]>;

const MOST_FILE_BYTES: usize = 16 << 20;

/// Whether a value is the clues of one grid, and no list with clues for each of several.
pub(crate) fn is_one_set(value: &Value) -> bool {
    matches!(value, Value::List(list) if list.len() == 0 || list.scalars().is_some())
}

/// The clues in a text or in a list of texts. The error completes a sentence about the value.
pub fn of_value(value: &Value) -> Result<Clues, String> {
    match value {
        Value::String(text) | Value::Plain(text) => of_text(text),
        Value::List(list) if is_one_set(value) => {
            parse(list.items().iter().filter_map(|item| item.value.text()))
        }
        Value::Null => Err("is null; where there are no clues, give an empty list".into()),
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
    of_text(&text)
}

/// The text may be a list as Python or JSON writes it, which is how pandas saves one in CSV.
fn of_text(text: &str) -> Result<Clues, String> {
    match text::trim(text).strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(items) => {
            let is_gap = |piece: &&str| piece.chars().all(|c| c == ',' || c.is_whitespace());
            // An item may have several lines, and a comment ends with its line.
            let items = items.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t");
            parse(items.split(['\'', '"']).filter(|piece| !is_gap(piece)))
        }
        None => parse([text]),
    }
}

fn parse<'t>(texts: impl IntoIterator<Item = &'t str>) -> Result<Clues, String> {
    // A sheet keeps the line ends inside a cell as this separator.
    let lines = texts.into_iter().flat_map(|text| text.split(text::LINE_SEPARATOR));
    Clue::parse_list(lines)
        .map(Into::into)
        .map_err(|error| format!("cannot be read: {}", printable(&error.to_string())))
}
