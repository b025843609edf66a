//! Which of the grids in a text is the answer, and which the puzzle.

use super::grids::GridBuilder;
use super::lexer::{Lexer, Token};
use super::rows::RowBuilder;
use super::{region, tables};
use crate::cell::{Alphabet, BLANK, Grid, WORD};
use crate::evidence::grids::SMALLEST_EVIDENT_ORDER;
use crate::quote::quote;
use crate::text::LINE_SEPARATOR;

/// The last grid where the answer should be, whole or not. It has no rows if there is none.
pub fn answer(text: &str, order: Option<usize>, alphabet: &Alphabet) -> Grid {
    let mut last = Grid::default();
    each_grid(region::of_answer(text), order, alphabet, |grid| last = grid);
    last
}

/// The last grid with both a blank and a given. The error completes a sentence about the text.
pub fn puzzle(text: &str, order: Option<usize>, alphabet: &Alphabet) -> Result<Grid, String> {
    let mut last = None;
    each_grid(text, order, alphabet, |grid| {
        // What is neither a symbol nor a blank may be a blank that was not declared.
        let is_open = |&code: &u16| code == BLANK || code == WORD && !alphabet.is_any();
        if grid.cells.codes.iter().any(is_open) && !grid.cells.codes.iter().all(is_open) {
            last = Some(grid);
        }
    });
    let grid = last.ok_or("holds no puzzle: no grid in it has both a blank and a given")?;
    let side = grid.order().filter(|&side| order.is_none_or(|order| order == side));
    match (side, grid.cells.words.iter().next()) {
        (None, _) => Err("holds a puzzle that is cut short, ragged or of another order".into()),
        (Some(side), _) if alphabet.fits(&grid.cells, side) => Ok(grid.clone()),
        (_, Some(word)) => Err(format!(
            "holds a puzzle with {} in it; if that is a blank, give --blank",
            quote(word)
        )),
        _ => Err("holds a puzzle with a given that is no symbol".into()),
    }
}

/// What a whole text holds, thinking included.
pub struct Survey {
    pub grids: u64,
    pub words: usize,
}

pub fn survey(text: &str, order: Option<usize>, alphabet: &Alphabet) -> Survey {
    let mut grids = 0;
    let words = each_grid(text, order, alphabet, |_| grids += 1);
    Survey { grids, words }
}

/// Whether a whole grid stands anywhere in the text, among grids of about this order.
pub fn holds_grid(text: &str, order: usize, alphabet: &Alphabet) -> bool {
    // Ids and dates have no rows, and reading each as free text would take long.
    let has_rows = text.contains(['\n', '\r', ']', '}', ')', ';', '/', '\\', LINE_SEPARATOR]);
    let small = Some(order).filter(|&order| order < SMALLEST_EVIDENT_ORDER);
    let digits = text.as_bytes().split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    let is_packed = || digits.map(<[u8]>::len).max() >= Some(SMALLEST_EVIDENT_ORDER.pow(2));
    let mut has_grid = false;
    if has_rows || small.is_some() || text.contains(' ') && is_packed() {
        each_grid(text, small, alphabet, |grid| {
            // A score such as 12/21 has the shape of a grid of order 2.
            let side = grid.order().filter(|&side| side > 2 || side == order);
            has_grid |= side.is_some() && grid.cells.blanks() < grid.cells.codes.len();
        });
    }
    has_grid
}

/// Whether text that is no grid itself has a whole one in it, beside words.
pub fn holds_grid_among_text(text: &str, alphabet: &Alphabet) -> bool {
    let mut has_square = false;
    let words = each_grid(text, None, alphabet, |grid| {
        has_square |= grid.order().is_some_and(|order| alphabet.fits(&grid.cells, order))
    });
    has_square && (words > 0 || region::has_tags(text))
}

/// Returns the number of words around the grids.
fn each_grid(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
    found: impl FnMut(Grid),
) -> usize {
    let (mut rows, mut grids) =
        (RowBuilder::new(order, alphabet), GridBuilder::new(order, alphabet, found));
    let mut start = 0;
    let tables = tables::find(text, order, alphabet).map(|(place, grid)| (place, Some(grid)));
    for (place, table) in tables.chain([(text.len()..text.len(), None)]) {
        for token in Lexer::new(&text[start..place.start], order, alphabet).chain([Token::BlockEnd])
        {
            rows.push(token, &mut |row| grids.push(row));
        }
        grids.finish();
        table.into_iter().for_each(|grid| grids.report(grid));
        start = place.end;
    }
    rows.words
}
