//! A grid that free text gives as one row of N² cells, such as `4213134221343421`.

use crate::cell::{Alphabet, BLANK, Code, Grid, square_root};
use crate::grid::evidence::{SHORTEST_DAMAGED_GRID, SMALLEST_EVIDENT_ORDER};
use crate::grid::text::{Lead, Row};
use crate::limits::MAX_PACKED_ORDER;

/// A row, and what the text above it has shown.
pub struct Flat<'r> {
    pub row: &'r Row,
    pub alphabet: &'r Alphabet,
    /// The order that was asked for, and that of the last whole grid.
    pub order: Option<usize>,
    pub last_order: Option<usize>,
    /// The width of the row right above.
    pub above: Option<usize>,
    /// Every grid is a record, so what is doubtful is reported rather than passed over.
    pub takes_all: bool,
}

impl Flat<'_> {
    /// The grid, if the row is a whole one or a good part of one.
    pub fn grid(&self) -> Option<Grid> {
        let (side, len) = (self.side()?, self.codes().len());
        let mut widths = vec![side; len / side];
        widths.extend(Some(len % side).filter(|&rest| rest > 0));
        let mut cells = self.row.cells.clone();
        self.alphabet.read_letters(&mut cells, side);
        Some(Grid::new(cells, widths))
    }

    fn side(&self) -> Option<usize> {
        let likely = self.above.filter(|_| self.is_in_sentence()).or(self.last_order);
        let may_be_record = self.takes_all && self.above.is_none();
        let as_record =
            self.order.or(likely).filter(|&order| may_be_record && self.is_damaged_record(order));
        as_record.or_else(|| match self.order {
            Some(order) => (self.is_nearly_whole(order) || self.is_start(order)).then_some(order),
            None => self.unasked_side(likely),
        })
    }

    fn unasked_side(&self, likely: Option<usize>) -> Option<usize> {
        let len = self.codes().len();
        let is_long_word = self.row.note.is_packed && len > MAX_PACKED_ORDER;
        let own = square_root(len)
            .filter(|&side| side >= SMALLEST_EVIDENT_ORDER && (self.fits(side) || is_long_word));
        // Under a row of the same width, it is one more row.
        let own = own.filter(|_| self.above != Some(len));
        let is_cut_short = |&order: &usize| {
            self.is_in_sentence()
                && len >= SHORTEST_DAMAGED_GRID.max(order + 2)
                && self.is_start(order)
        };
        own.or(likely.filter(is_cut_short)).or(is_long_word.then(|| len.isqrt()))
    }

    /// Whether it lacks a row at most. In a sentence, a short word must also look like a grid.
    fn is_nearly_whole(&self, order: usize) -> bool {
        let (len, note) = (self.codes().len(), &self.row.note);
        let is_word_in_sentence = self.is_in_sentence() && note.is_packed && !note.is_announced;
        let may_be_other_word = is_word_in_sentence && len <= MAX_PACKED_ORDER && !self.fits(order);
        len > order + 1 && len + order >= order * order && !may_be_other_word
    }

    /// Whether it is packed symbols, and more than one row of them.
    fn is_start(&self, order: usize) -> bool {
        let codes = self.codes();
        // A short word with zeros is a date or an id. Its last blank may be a full stop.
        let may_be_id =
            codes[..codes.len() - 1].contains(&BLANK) && codes.len() < 2 * SHORTEST_DAMAGED_GRID;
        let longest_row = order + usize::from(!self.is_in_sentence());
        self.row.note.is_packed && codes.len() > longest_row && self.fits(order) && !may_be_id
    }

    /// Whether packed text after words has a grid's length, whatever it holds, or is a grid's start.
    fn is_damaged_record(&self, order: usize) -> bool {
        let (codes, note, area) = (self.codes(), &self.row.note, order * order);
        let are_symbols = || codes.iter().all(|&code| (1..=order).contains(&code.into()));
        let is_start = (order + 2..area).contains(&codes.len()) && are_symbols();
        let is_after_words = note.is_after_prose || note.lead != Lead::None;
        note.is_packed
            && is_after_words
            && order >= SMALLEST_EVIDENT_ORDER
            && (codes.len() == area || is_start)
    }

    /// Whether nearly all cells are symbols of this order, or blanks.
    fn fits(&self, order: usize) -> bool {
        let symbols = self.codes().iter().filter(|&&code| usize::from(code) <= order).count();
        8 * symbols >= 7 * self.codes().len() || self.alphabet.fits(&self.row.cells, order)
    }

    fn is_in_sentence(&self) -> bool {
        self.row.note.is_after_prose || self.row.note.is_before_prose
    }

    fn codes(&self) -> &[Code] {
        &self.row.cells.codes
    }
}
