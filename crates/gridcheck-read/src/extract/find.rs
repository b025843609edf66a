//! Finds the grids in a text: the answer, all of them, or whether there is one.

use std::ops::Range;

use super::grids::GridBuilder;
use super::lexer::{Lexer, Token};
use super::rows::RowBuilder;
use super::tags::Section;
use super::{region, tables};
use crate::cell::{Alphabet, Grid};
use crate::evidence::grids::SMALLEST_EVIDENT_ORDER;
use crate::text::LINE_SEPARATOR;

/// The last grid where the answer should be, whole or not. It has no rows if there is none.
/// `opened` is the section that the reply's prompt has left open.
pub fn answer(
    reply: &str,
    opened: Option<Section>,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Grid {
    let (said, mut last) = (region::without_thinking(reply, opened), Grid::default());
    each_grid(region::of_answer(&said), order, alphabet, |grid| last = grid);
    last
}

/// The text in which [`answer`] seeks its grid.
pub fn final_words(reply: &str, opened: Option<Section>) -> String {
    region::of_answer(&region::without_thinking(reply, opened)).into()
}

/// Every grid in a text, whole or not, with a byte of its first line and one of its last.
pub fn all(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
    found: impl FnMut(Grid, Range<usize>),
) {
    // A first grid that is cut to one row is known only by the order of the later ones.
    let mut first_order = None;
    each_grid(text, order, alphabet, |grid| first_order = first_order.or(grid.order()));
    build(
        text,
        order,
        alphabet,
        GridBuilder::new(text, order, alphabet, found).for_all(first_order),
    );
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
pub(super) fn each_grid(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
    mut found: impl FnMut(Grid),
) -> usize {
    build(text, order, alphabet, GridBuilder::new(text, order, alphabet, |grid, _| found(grid)))
}

fn build(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
    mut grids: GridBuilder<impl FnMut(Grid, Range<usize>)>,
) -> usize {
    let (mut rows, mut start) = (RowBuilder::new(order, alphabet), 0);
    let tables = tables::find(text, order, alphabet).map(|(place, grid)| (place, Some(grid)));
    for (place, table) in tables.chain([(text.len()..text.len(), None)]) {
        let mut lexer = Lexer::new(&text[start..place.start], order, alphabet);
        while let Some(token) = lexer.next() {
            let last_byte = place.start - lexer.bytes_left() - 1;
            rows.push(token, last_byte, &mut |row| grids.push(row));
        }
        rows.push(Token::BlockEnd, place.start, &mut |row| grids.push(row));
        grids.finish();
        table.into_iter().for_each(|grid| grids.report(grid, place.start..place.end - 1));
        start = place.end;
    }
    rows.words
}
