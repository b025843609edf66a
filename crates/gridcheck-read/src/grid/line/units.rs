//! Whether the words before some cells speak of a row, or of a column or a box.
//!
//! A model checks its grid in lines such as `Column 1: 4, 1, 2, 3`, and those are no new grid.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Row,
    Other,
}

const ROWS: [&str; 7] = ["row", "line", "zeile", "ligne", "fila", "riga", "строка"];
const OTHERS: [&str; 23] = [
    "col",
    "column",
    "vertical",
    "box",
    "block",
    "sub",
    "subgrid",
    "subsquare",
    "quadrant",
    "region",
    "section",
    "cage",
    "diagonal",
    "left",
    "right",
    "tl",
    "ul",
    "nw",
    "spalte",
    "colonne",
    "columna",
    "colonna",
    "столбец",
];
/// These are other units only if they come first and have a number: `Grid 1:`, but not `grid[0] =`.
const NUMBERED_OTHERS: [&str; 6] = ["c", "b", "q", "grid", "square", "group"];
/// Columns and boxes in scripts without spaces.
const OTHER_SIGNS: [char; 4] = ['列', '宫', '宮', '열'];

/// The first unit that a text names. `Row 1 (left to right)` names a row.
pub fn named_unit(text: &str) -> Option<Unit> {
    let text = text.to_lowercase();
    if text.contains(OTHER_SIGNS) || starts_with_numbered_other(&text) {
        return Some(Unit::Other);
    }
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter_map(unit_of).next()
}

fn unit_of(word: &str) -> Option<Unit> {
    let name = word.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
    let is_other = |unit: &&str| {
        name.strip_prefix(unit).is_some_and(|ending| ["", "s", "es"].contains(&ending))
    };
    let is_box_size = ["2x2", "3x3", "2x3"].contains(&word);
    match ROWS.contains(&name) {
        true => Some(Unit::Row),
        false => (is_box_size || OTHERS.iter().any(is_other)).then_some(Unit::Other),
    }
}

fn starts_with_numbered_other(text: &str) -> bool {
    let text = text.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let has_number = |rest: &str| {
        rest.trim_start_matches([' ', '#']).starts_with(|letter: char| letter.is_ascii_digit())
    };
    NUMBERED_OTHERS.iter().any(|name| text.strip_prefix(name).is_some_and(has_number))
        && !text.contains("row")
}
