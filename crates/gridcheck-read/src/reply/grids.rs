//! Tells the stacks of rows that are meant as grids, whole or damaged, from other numbers in a text.

use std::ops::Range;

use super::flat::Flat;
use crate::cell::missing::Lost;
use crate::cell::{Cells, Grid, WORD};
use crate::grid::fast::Square;
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::stack::{Shape, Stack, Stacker};
use crate::grid::text::{Item, Lead, Note, Row, finished_grid};
use crate::limits::{MAX_ORDER, MAX_TEXT_CELLS};

/// Is given each grid, with where its first line starts and where its last one does.
pub type Found<'a> = &'a mut dyn FnMut(Grid, Range<usize>);

pub struct Grids<'a> {
    vocabulary: Vocabulary<'a>,
    /// The order of the last whole grid, which says what a full row is where no order is given.
    last_order: Option<usize>,
    stacker: Stacker<Note>,
    /// Why the pending grid cannot be judged, if signs stand under its last row.
    stray_signs: Option<String>,
    /// Every grid is a record, so what is doubtful is reported rather than passed over.
    pub takes_all: bool,
    found: Found<'a>,
}

impl<'a> Grids<'a> {
    pub fn new(vocabulary: Vocabulary<'a>, found: Found<'a>) -> Self {
        let stacker = Stacker::new(Shape::default());
        Self { vocabulary, last_order: None, stacker, stray_signs: None, takes_all: false, found }
    }

    /// For a text in which every grid is a record, and whose first whole grid has this order.
    pub fn for_all(self, first_order: Option<usize>) -> Self {
        Self { last_order: first_order, takes_all: true, ..self }
    }

    /// Whether rows are pending that are no whole grid yet.
    pub fn is_in_grid(&self) -> bool {
        (1..self.stacker.width()).contains(&self.stacker.notes().len())
    }

    pub fn add(&mut self, item: Item) {
        match item {
            Item::Row(row) => self.add_row(row),
            other => other.add_to(&mut self.stacker),
        }
        while let Some(stack) = self.stacker.take_finished() {
            self.report_stack(stack);
        }
    }

    /// Takes a square that no row follows. False if its rows have to come one by one.
    pub fn add_square(&mut self, square: Square) -> bool {
        let is_alone =
            self.stacker.is_idle() && self.last_order.is_none_or(|order| order <= square.order());
        if is_alone {
            self.stacker.pass_square(false);
            self.report(square.grid, square.lines);
        }
        is_alone
    }

    /// Rows with different prefixes make no grid together. One row without any may be a header.
    pub fn end_at_new_prefix(&mut self, lead: Lead) {
        let may_be_header = matches!(self.stacker.notes(), [only] if only.lead == Lead::None);
        if lead == Lead::None || !may_be_header {
            self.add(Item::End);
        }
    }

    /// Gives the pending grid the signs that no row has followed.
    pub fn spoil(&mut self, stray_signs: Option<String>) {
        if stray_signs.is_some() && !self.stacker.notes().is_empty() {
            self.stray_signs = stray_signs;
        }
    }

    fn add_row(&mut self, mut row: Row) {
        let (Vocabulary { alphabet, order }, width) = (self.vocabulary, self.stacker.last_width());
        let above = width.filter(|_| !self.stacker.is_after_gap());
        let flat = Flat {
            row: &row,
            alphabet,
            order,
            last_order: self.last_order,
            above,
            takes_all: self.takes_all,
        };
        if let Some(grid) = flat.grid() {
            self.add(Item::End);
            return self.report(grid, row.note.line..row.note.line);
        }
        let (len, note) = (row.cells.codes.len(), &row.note);
        let is_short = len < width.or(order).unwrap_or(2);
        let is_in_sentence = !note.is_joined && (note.is_after_prose || note.is_before_prose);
        // Such as the `1, 2` in `4 2 1 3 (I swapped 1, 2)`.
        let is_remark = is_in_sentence && is_short && note.is_after_prose && order.is_some();
        let is_lone_number = len == 1 && (is_in_sentence || width.is_none());
        if (is_remark || is_lone_number) && !note.is_in_literal {
            return;
        }
        if is_in_sentence && (note.is_after_prose || is_short) {
            self.add(Item::End);
        }
        // More rows than the limit are as wrong as one too many.
        if self.stacker.notes().len() > MAX_ORDER || self.stacker.cells() > MAX_TEXT_CELLS {
            return;
        }
        if self.stacker.cells() + len > MAX_TEXT_CELLS {
            row.cells.push(WORD, Lost::Length.text());
        }
        Item::Row(row).add_to(&mut self.stacker);
    }

    fn report_stack(&mut self, mut stack: Stack<Note>) {
        let stray_signs = self.stray_signs.take();
        if starts_with_stray_row(&stack) {
            stack.drop_first_row();
        }
        let (Some(first), Some(last)) = (stack.notes.first(), stack.notes.last()) else { return };
        let lines = first.line..last.line;
        if self.is_grid(&stack) {
            let mut grid = finished_grid(stack, self.vocabulary);
            if let Some(why) = stray_signs {
                grid.places.get_or_insert_default().signs = Some(Err(why));
            }
            self.report(grid, lines);
        }
    }

    fn report(&mut self, grid: Grid, lines: Range<usize>) {
        self.last_order = grid.order().or(self.last_order);
        (self.found)(grid, lines);
    }

    /// Whether rows are a grid, if only a damaged one.
    fn is_grid(&self, stack: &Stack<Note>) -> bool {
        let Stack { grid, notes, width, .. } = stack;
        let is_words = grid.cells.words.len() == grid.cells.codes.len();
        // Such as `[[a, b], [c, d]]`, which shows a format.
        let is_format = notes[0].is_in_literal && is_words && !self.vocabulary.alphabet.is_any();
        // A word such as `855e1041c4` is a packed row only among enough others.
        let are_ids = notes.iter().all(|note| note.may_be_id) && 2 * notes.len() <= *width;
        let has_words_before = notes.iter().any(|note| note.lead.has_words());
        if is_format || are_ids || lists_symbols(stack) && !self.takes_all {
            return false;
        }
        self.has_rows_enough(stack) && (!has_words_before || self.are_rows_behind_words(stack))
    }

    /// Less than one full row is no grid.
    fn has_rows_enough(&self, Stack { grid, notes, .. }: &Stack<Note>) -> bool {
        let (height, widest) = (notes.len(), grid.widths.iter().copied().max().unwrap_or(0));
        let asked = self.vocabulary.order;
        let Some(order) = asked.or(self.last_order) else {
            return height > 1 && widest > 2 || height == 2 && widest == 2;
        };
        if let [note] = &notes[..] {
            let is_answer = note.is_announced && !counts_up(&grid.cells);
            let is_in_sentence = note.is_before_prose || note.is_after_prose && !is_answer;
            return widest >= order && !is_in_sentence || widest >= 2 * order && !note.is_packed;
        }
        // Smaller squares may be the boxes of the grid, written out to check them.
        let is_larger_than_box = height >= widest && widest * widest > order;
        match asked {
            _ if widest >= order => true,
            Some(_) => is_larger_than_box && (widest > 3 || widest + 1 == order),
            None => is_larger_than_box && widest > 2 || self.takes_all && height == widest,
        }
    }

    /// Sentences and the lines of a log start alike too, so rows behind words need more evidence.
    fn are_rows_behind_words(&self, Stack { grid, notes, width, .. }: &Stack<Note>) -> bool {
        let Vocabulary { alphabet, order } = self.vocabulary;
        let is_nearly_square =
            notes.len().abs_diff(*width) <= 1 && *width > 2 || notes.len() == *width;
        let has_labels = notes.iter().any(|note| note.lead == Lead::Label);
        let is_wide = order.or(self.last_order).map_or(is_nearly_square, |order| *width >= order);
        let symbols = grid.cells.codes.iter().filter(|&&code| usize::from(code) <= *width).count();
        // A square of wrong numbers, or of letters past 9, is a grid all the same.
        let is_square = notes.len() == *width
            && *width > 2
            && grid.cells.words.iter().all(|word| word.len() == 1);
        let has_symbols = alphabet.is_any() || is_square || 2 * symbols > grid.cells.codes.len();
        let has_size = is_wide || self.takes_all && notes.len() == *width;
        has_size && has_symbols && (is_nearly_square || !has_labels)
    }
}

/// What stands in a sentence or alone above a whole grid is no part of it.
fn starts_with_stray_row(Stack { grid, notes, width, .. }: &Stack<Note>) -> bool {
    let [first, second, ..] = &notes[..] else { return false };
    let is_stray = first.is_after_prose && !second.is_joined || grid.widths[0] == 1;
    notes.len() > *width && is_stray && !first.is_in_literal
}

/// Whether each line is such as `Row 1: 1, 2, 3, 4`, by which a model checks its own grid.
fn lists_symbols(Stack { grid, notes, .. }: &Stack<Note>) -> bool {
    notes.len() > 1
        && notes.iter().all(|note| note.lead != Lead::None)
        && grid.rows().all(|row| counts_up(&row))
}

/// "The answer is 4 2 1 3" is cut short, but "the answer has 1, 2, 3, 4" lists the symbols.
fn counts_up(row: &Cells) -> bool {
    row.codes.iter().map(|&code| usize::from(code)).eq(1..=row.codes.len())
}
