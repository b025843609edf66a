//! The ways to write a whole grid as one piece of text, or as packed rows.

use super::signs;
use super::split::unwrap_formula;
use crate::cell::missing::{self, Lost};
use crate::cell::number::{has_zero_decimals, whole_digits};
use crate::cell::{Alphabet, Cells, Grid, commonest, square_root};
use crate::limits::MAX_PACKED_ORDER;
use crate::message::{counted, quote};
use crate::text::{self, is_bar, is_box_drawing, is_space};

/// N, if there are N² cells and N is allowed.
pub fn side(cells: usize, order: Option<usize>) -> Result<usize, String> {
    match (square_root(cells), order) {
        (Some(side), None) => Ok(side),
        (Some(side), Some(order)) if side == order => Ok(side),
        (_, Some(order)) => Err(format!("has {}, not {}", counted(cells, "cell"), order * order)),
        (None, None) => {
            Err(format!("has {}, which is not a square number", counted(cells, "cell")))
        }
    }
}

/// A square grid that was written as one piece of text.
pub struct TextGrid {
    pub grid: Grid,
    /// How many cells each packed word holds; 0 if the cells were split.
    pub word_len: usize,
}

impl TextGrid {
    pub fn order(&self) -> usize {
        self.grid.widths.len()
    }
}

/// The grid in a text, which must have `order` if that is given. The error quotes the text.
pub fn text_grid(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<TextGrid, String> {
    let text = unwrap_formula(text::trim(text));
    if let Some(lost) = Lost::of(text) {
        return Err(lost.why().into());
    }
    let read = match signs::text_without_signs(text, alphabet) {
        Some(cells) => read_text(&cells, order, alphabet).map(|mut found| {
            signs::attach_from_text(text, &mut found.grid, alphabet);
            found
        }),
        None => read_text(text, order, alphabet),
    };
    match read {
        _ if text.is_empty() => Err("is missing or empty".into()),
        Ok(found) => Ok(found),
        Err(_) if order.is_some_and(|order| is_rounded_grid(text, order)) => {
            Err(format!("was saved as a number, {}; save that column as text", quote(text)))
        }
        Err(why) => Err(format!("{why}: {}", quote(text))),
    }
}

/// Reads N² cells: packed, in packed groups, or split, with or without brackets and frames.
fn read_text(text: &str, order: Option<usize>, alphabet: &Alphabet) -> Result<TextGrid, String> {
    let mut cells = Cells::default();
    let is_one_word =
        text.bytes().fold(true, |all, byte| all & (byte.is_ascii_alphanumeric() | (byte == b'.')));
    if is_one_word || !text.contains(is_separator) {
        let word_len = text.chars().count();
        let side = side(word_len, order)?;
        if side > MAX_PACKED_ORDER {
            return Err(format!("is packed, and past the limit of order {MAX_PACKED_ORDER}"));
        }
        alphabet.push_packed(text, side, &mut cells);
        return Ok(TextGrid { grid: Grid::square(cells, side), word_len });
    }
    let (tokens, rows) = split(text).ok_or("has an unclosed bracket or an empty cell")?;
    let word_len = tokens.first().map_or(0, |token| token.chars().count());
    let is_word = |token: &&str| token.chars().count() == word_len && !has_zero_decimals(token);
    // N words of N characters are rows, even where N is a square itself.
    let is_packed = word_len > 1
        && tokens.iter().all(is_word)
        && ([1, word_len].contains(&tokens.len()) || side(tokens.len(), order).is_err());
    let size = if is_packed { word_len } else { 1 };
    let side = side(tokens.len() * size, order)?;
    if rows.iter().any(|row| ![side, side * side].contains(&(row * size))) {
        return Err(format!("has a row that is not {} long", counted(side, "cell")));
    }
    cells.codes.reserve(side * side);
    for token in tokens {
        let is_null = text.starts_with(['[', '(', '{']) && is_bare_null(token, text);
        if is_packed {
            alphabet.push_packed(token, side, &mut cells)
        } else if is_null {
            cells.push_blank()
        } else {
            alphabet.push(token, &mut cells)
        }
    }
    Ok(TextGrid { grid: Grid::square(cells, side), word_len: if is_packed { word_len } else { 0 } })
}

/// Whether a token, which is a slice of the text, is such as `None` with no quote before it.
fn is_bare_null(token: &str, text: &str) -> bool {
    let start = token.as_ptr().addr() - text.as_ptr().addr();
    missing::is_null(token) && !text[..start].ends_with(['"', '\''])
}

fn ends_row(letter: char) -> bool {
    matches!(letter, ']' | ')' | '}' | '\n' | '\r' | ';' | '/')
}

/// Whether the character stands between cells or rows.
pub fn is_separator(letter: char) -> bool {
    ends_row(letter)
        || matches!(letter, '[' | '(' | '{' | ',' | '"' | '\'')
        || is_space(letter)
        || is_bar(letter)
        || is_box_drawing(letter)
}

/// The tokens, and how many each row has. `None` if brackets do not pair, or commas enclose nothing.
fn split(text: &str) -> Option<(Vec<&str>, Vec<usize>)> {
    let (mut tokens, mut rows) = (Vec::with_capacity(16), Vec::new());
    let (mut start, mut row_start, mut depth, mut after_comma) = (0, 0, 0isize, false);
    for (at, letter) in text.char_indices().chain([(text.len(), '\n')]) {
        if letter.is_ascii_alphanumeric() || !is_separator(letter) {
            continue;
        }
        let token = &text[start..at];
        let is_frame = token.len() > 1 && token.bytes().all(|byte| b"-+=".contains(&byte));
        tokens.extend((!token.is_empty() && !is_frame).then_some(token));
        start = at + letter.len_utf8();
        after_comma &= token.is_empty();
        match letter {
            ',' if std::mem::replace(&mut after_comma, true) => return None,
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => (depth, after_comma) = (depth - 1, false),
            _ => {}
        }
        if ends_row(letter) && tokens.len() > row_start {
            rows.push(tokens.len() - std::mem::replace(&mut row_start, tokens.len()));
        }
    }
    (depth == 0).then_some((tokens, rows))
}

/// The grid in a list of about N strings of N characters. `None` if the strings are cells.
pub fn packed_rows<'t>(
    texts: impl Iterator<Item = &'t str> + Clone,
    alphabet: &Alphabet,
) -> Option<Grid> {
    let count = texts.clone().take(MAX_PACKED_ORDER + 2).count();
    let len = |text: &str| text.chars().filter(|&letter| !is_space(letter)).count();
    let side = commonest(texts.clone().take(count).map(len))?;
    let is_about_square = side == count || side >= 4 && side.abs_diff(count) == 1;
    // N² labels of about that length are a flat grid, unless they are exactly as long.
    let could_be_labels = !alphabet.is_numeric()
        && square_root(count).is_some()
        && texts.clone().any(|text| len(text) != count);
    // `01` and `02` are numbers, as their values show.
    let is_symbol = |text: &str| (1..=count).contains(&alphabet.code(text).into());
    if !(2..=MAX_PACKED_ORDER).contains(&side)
        || !is_about_square
        || could_be_labels
        || alphabet.has_pairs()
        || texts.clone().any(has_zero_decimals)
        || texts.clone().all(is_symbol)
    {
        return None;
    }
    let mut grid = Grid::default();
    for text in texts {
        let before = grid.cells.codes.len();
        text.split(is_space).for_each(|group| alphabet.push_packed(group, count, &mut grid.cells));
        grid.widths.push(grid.cells.codes.len() - before);
    }
    Some(grid)
}

/// Whether text such as `7.9E+80` is what a spreadsheet leaves of a packed grid of this order.
pub fn is_rounded_grid(text: &str, order: usize) -> bool {
    let area = (order * order) as i128;
    let digits = match text.contains("E+") {
        true => whole_digits(&text.replace(',', ".")),
        false => whole_digits(text).filter(|_| text.contains('.')),
    };
    digits.is_some_and(|digits| digits >= 12 && (area / 2..=area).contains(&digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_grid_in_many_spellings() {
        let alphabet = Alphabet::new(None, &[]);
        let read = |text: &str, order| text_grid(text, order, &alphabet);
        for text in [
            "1221",
            "12 21",
            "12/21",
            "1 2\n2 1",
            "[[1, 2], [2, 1]]",
            "{{1,2},{2,1}}",
            "1.0,2.0,2.0,1.0",
            "=\"1221\"",
            "'1221",
            "┌───┐\n│1 2│\n│2 1│\n└───┘",
        ] {
            assert_eq!(read(text, None).unwrap().grid.cells.codes, [1, 2, 2, 1], "{text}");
        }
        for text in ["122", "122 1", "[[1,2,2],[1]]", "[[1,2],[2,1]", "1,2,,2,1", ""] {
            assert!(read(text, Some(2)).is_err(), "{text}");
        }
    }
}
