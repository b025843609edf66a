//! Where a grid ends: at words, or at a gap unless the bands on both sides add up to a square.

use std::collections::VecDeque;

use super::blank_rows::{self, Edge};
use super::pending::{Pending, RowCells, Stack};
use crate::grid::signs::{Drawing, has_sign_columns};

/// What is known of the grids before they are read.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// A grid of this width ends after as many rows, even with nothing under it.
    pub order: Option<usize>,
    /// A grid may have any number of rows, so every gap ends one.
    pub is_rectangle: bool,
    /// Lines of separators may be rows of blanks in a stack of grids of that order.
    pub has_blank_rows_in_stack: bool,
    /// Each grid has a header, so it ends at that order whatever gaps it has.
    pub has_headers: bool,
    /// The rows are packed, so no line of separators is one of them.
    pub is_packed: bool,
}

pub struct Stacker<N> {
    shape: Shape,
    pending: Pending<N>,
    /// The signs of a futoshiki among the pending rows.
    drawing: Drawing,
    is_after_gap: bool,
    /// Nothing has come before the pending grid.
    is_at_start: bool,
    /// The lines of nothing but separators since the last row.
    separator_lines: usize,
    finished: VecDeque<Stack<N>>,
}

impl<N> Stacker<N> {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            pending: Pending::default(),
            drawing: Drawing::None,
            is_after_gap: false,
            is_at_start: true,
            separator_lines: 0,
            finished: VecDeque::new(),
        }
    }

    /// The next grid that has ended. Any of the calls that take a line may end some.
    #[inline]
    pub fn take_finished(&mut self) -> Option<Stack<N>> {
        self.finished.pop_front()
    }

    /// The notes of the pending rows.
    #[inline]
    pub fn notes(&self) -> &[N] {
        &self.pending.notes
    }

    /// The width of most pending rows.
    pub fn width(&self) -> usize {
        self.pending.width
    }

    pub fn last_width(&self) -> Option<usize> {
        self.pending.grid.widths.last().copied()
    }

    /// How many cells are pending.
    pub fn cells(&self) -> usize {
        self.pending.grid.cells.codes.len()
    }

    #[inline]
    pub fn is_after_gap(&self) -> bool {
        self.is_after_gap
    }

    /// Whether a fast path may take a whole square that comes next, and then call [`Self::pass_square`].
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.pending.rows() == 0 && self.separator_lines == 0
    }

    #[inline]
    pub fn pass_square(&mut self, is_after_gap: bool) {
        (self.is_after_gap, self.is_at_start) = (is_after_gap, false);
    }

    #[inline]
    pub fn row(&mut self, cells: RowCells, note: N, drawing: Drawing) {
        let (_, start, end) = cells;
        let width = end.codes - start.codes;
        if self.is_after_gap && width != self.pending.width {
            self.finish(true);
        }
        if std::mem::take(&mut self.is_after_gap) || self.pending.rows() == 0 {
            self.pending.start_band(std::mem::take(&mut self.separator_lines));
        }
        self.pending.push(cells, note);
        self.drawing = self.drawing.max(drawing);
        if self.pending.rows() >= self.pending.width.min(self.shape.order.unwrap_or(usize::MAX)) {
            self.finish_if_full();
        }
    }

    /// An empty line or the like ends a grid that has rows enough.
    /// With `has_row_above`, the caller holds a line that may yet be the grid's first row.
    #[inline]
    pub fn gap(&mut self, has_row_above: bool) {
        let (rows, width) = (self.pending.rows(), self.pending.width);
        let is_full = rows + usize::from(has_row_above) >= width;
        let has_all_rows =
            is_full || self.drawing == Drawing::InColumns && has_sign_columns(&self.pending.grid);
        if self.shape.is_rectangle || has_all_rows {
            self.finish(true);
        }
        self.is_after_gap = true;
    }

    /// A line of nothing but separators is a gap, and may turn out to be a row of blanks.
    pub fn separator_line(&mut self, has_row_above: bool) {
        self.gap(has_row_above);
        self.separator_lines += 1;
    }

    /// Words, or anything else that no grid goes on after.
    pub fn words(&mut self) {
        self.finish(true);
        (self.separator_lines, self.is_after_gap, self.is_at_start) = (0, false, false);
    }

    pub fn end_of_input(&mut self) {
        self.finish(false);
    }

    /// Ends the pending grid if it has the known order, or if its last band has made it too tall.
    fn finish_if_full(&mut self) {
        let pending = &self.pending;
        let has_width =
            |order: &usize| self.last_width() == Some(*order) || pending.width == *order;
        let has_order =
            self.shape.order.filter(has_width).is_some_and(|order| pending.rows() >= order);
        let has_blank_rows = self.shape.has_blank_rows_in_stack
            && pending.bands.iter().any(|band| band.separator_lines > 0);
        let has_bands = pending.bands.len() > 1;
        if has_order && (self.shape.has_headers || !has_bands && !has_blank_rows) {
            return self.finish(true);
        }
        if pending.rows() <= pending.width {
            return;
        }
        let keep = if has_order && has_blank_rows { self.rows_under_blank_rows() } else { 0 };
        if keep > 0 || has_bands {
            let rest = self.pending.split_off(keep);
            self.separator_lines = rest.bands[0].separator_lines;
            let drawing = self.drawing;
            self.finish(true);
            (self.pending, self.separator_lines, self.drawing) = (rest, 0, drawing);
            self.finish_if_full();
        }
    }

    /// In a stack, the grid goes on under its rows of blanks. This is how many rows it has there.
    fn rows_under_blank_rows(&self) -> usize {
        let Pending { bands, width, .. } = &self.pending;
        let blank_rows: usize = bands.iter().map(|band| band.separator_lines).sum();
        let last = bands.last().filter(|band| band.separator_lines > 0);
        last.map_or(0, |last| width.saturating_sub(last.first_row + blank_rows))
    }

    fn finish(&mut self, more_follows: bool) {
        let Some(first) = self.pending.bands.first() else { return };
        let edges = [
            Edge { lines: first.separator_lines, has_neighbour: !self.is_at_start },
            Edge { lines: self.separator_lines, has_neighbour: more_follows },
        ];
        // In a futoshiki, a line of separators is where signs would be.
        let may_fill =
            !self.shape.is_packed && !self.shape.is_rectangle && self.drawing == Drawing::None;
        let added = if may_fill { blank_rows::fill(&mut self.pending, edges) } else { Ok([0, 0]) };
        self.separator_lines -= added.map_or(0, |[_, below]| below);
        (self.is_at_start, self.drawing) = (false, Drawing::None);
        self.finished.push_back(self.pending.take(added.map(|[above, _]| above)));
    }
}
