//! Reads a text that must be one square grid and nothing else, such as the value of a field.

use super::edges::finished_grid;
use super::row::{Lead, Note};
use super::rows::{Item, Rows};
use crate::cell::missing::{Lost, is_error_value};
use crate::cell::number::whole_digits;
use crate::cell::{Alphabet, Cells, Grid, square_root};
use crate::grid::clues::has_clue;
use crate::grid::fast::Square;
use crate::grid::line::markup::{self, Place};
use crate::grid::line::prefix::Prefix;
use crate::grid::line::split::{is_gap, unwrap_formula};
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::stack::{Shape, Stack, Stacker};
use crate::limits::MAX_PACKED_ORDER;
use crate::message::{counted, quote};
use crate::text;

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
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One packed word.
    Word,
    /// N² cells, split like those of one row.
    Flat,
    /// Rows, or packed groups.
    Rows,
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
    if is_error_value(text) && !text.contains(char::is_whitespace) {
        return Err(format!("is a spreadsheet's error value: {}", quote(text)));
    }
    match read(text, order, alphabet) {
        _ if text.is_empty() => Err("is missing or empty".into()),
        Ok(found) => Ok(found),
        Err(_) if order.is_some_and(|order| is_rounded_grid(text, order)) => {
            Err(format!("was saved as a number, {}; save that column as text", quote(text)))
        }
        Err(why) => Err(format!("{why}: {}", quote(text))),
    }
}

fn read(text: &str, order: Option<usize>, alphabet: &Alphabet) -> Result<TextGrid, String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'.');
    let is_plain_word = text.bytes().fold(true, |all, byte| all & is_plain(byte));
    if is_plain_word || !text.contains(is_separator) && !text.contains(['\\', '<']) {
        return of_word(text, order, alphabet);
    }
    let square = Square::at(text.as_bytes(), 0, Vocabulary { alphabet, order });
    if let Some(square) = square.filter(|square| square.end == text.len()) {
        return Ok(TextGrid { grid: square.grid, form: Form::Rows });
    }
    let stack = only_stack(text, order, alphabet)?;
    if let [note] = &stack.notes[..] {
        let form = if note.is_packed { Form::Rows } else { Form::Flat };
        return of_one_row(stack.grid.cells, form, order, alphabet);
    }
    let grid = finished_grid(stack, Vocabulary { alphabet, order: None });
    let side = side(grid.cells.codes.len(), order)?;
    if grid.order() != Some(side) {
        return Err(format!("has a row that is not {} long", counted(side, "cell")));
    }
    Ok(TextGrid { grid, form: Form::Rows })
}

fn of_word(word: &str, order: Option<usize>, alphabet: &Alphabet) -> Result<TextGrid, String> {
    let side = side(word.chars().count(), order)?;
    if side > MAX_PACKED_ORDER {
        return Err(format!("is packed, and past the limit of order {MAX_PACKED_ORDER}"));
    }
    let mut cells = Cells::default();
    alphabet.push_packed(word, side, &mut cells);
    Ok(TextGrid { grid: Grid::square(cells, side), form: Form::Word })
}

/// N² cells, or N words of N labels each, such as `AB BA`.
fn of_one_row(
    mut cells: Cells,
    form: Form,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<TextGrid, String> {
    let count = cells.codes.len();
    let is_row = |word: &str| word.chars().count() == count;
    if count > 1 && cells.words.len() == count && cells.words.iter().all(is_row) {
        let found = of_word(&String::from_iter(cells.words.iter()), order, alphabet)?;
        return Ok(TextGrid { form: Form::Rows, ..found });
    }
    let side = side(count, order)?;
    alphabet.read_letters(&mut cells, side);
    Ok(TextGrid { grid: Grid::square(cells, side), form })
}

/// The rows of the text, in which every word is a cell.
fn only_stack(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<Stack<Note>, &'static str> {
    let vocabulary = Vocabulary { alphabet, order };
    let plain = Vec::from_iter(
        text::split_lines(text).map(|line| markup::plain(line, Place::Field, alphabet)),
    );
    let lines = Vec::from_iter(plain.iter().flat_map(|line| markup::lines(line)));
    // A clue has as many words as a small grid's header.
    if lines.iter().any(|line| has_clue(line)) {
        return Err("has a clue among its rows");
    }
    let prefix =
        (lines.len() > 1).then(|| Prefix::of_most(lines.iter().copied(), vocabulary)).flatten();
    let (mut rows, mut stacker) =
        (Rows::new(vocabulary, Place::Field), Stacker::new(Shape::default()));
    // There is only one grid, so an empty line can only part its bands.
    let mut add = |item: Item| {
        if !matches!(item, Item::Gap) {
            item.add_to(&mut stacker);
        }
    };
    let mut is_in_grid = false;
    for line in lines {
        let bare = prefix.as_ref().and_then(|prefix| prefix.blank_out(line));
        let lead = prefix.as_ref().filter(|_| bare.is_some()).map_or(Lead::None, Lead::of);
        let is_under_row = is_in_grid;
        rows.read(bare.as_deref().unwrap_or(line), 0, lead, is_under_row, &mut |item| {
            is_in_grid |= matches!(item, Item::Row(_));
            add(item);
        });
    }
    rows.finish(&mut add);
    stacker.end_of_input();
    let stack = stacker.take_finished().ok_or("has no cells")?;
    let lacks_prefix = |note: &Note| prefix.is_some() && !note.lead.has_words();
    let header = usize::from(stack.notes.len() > stack.width);
    if rows.open_brackets != 0 {
        Err("has a bracket that is not closed")
    } else if stacker.take_finished().is_some() {
        Err("has rows that make more than one grid")
    } else if rows.signs.is_waiting() {
        Err("has a sign that stands between no two cells")
    } else if stack.notes[header..].iter().any(lacks_prefix) {
        Err("has rows that start in different ways")
    } else if stack.blank_rows_above.is_err() {
        Err("has a row of empty cells that may be padding")
    } else {
        Ok(stack)
    }
}

/// Whether the character stands between cells or rows.
pub fn is_separator(letter: char) -> bool {
    is_gap(letter) || "[](){},;/\"'".contains(letter)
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
