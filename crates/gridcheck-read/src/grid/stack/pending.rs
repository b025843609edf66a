//! The rows of a grid that has not ended yet.

use crate::cell::{Cells, Grid, Mark};

/// The cells of one row, as a range of some larger store of cells.
pub type RowCells<'c> = (&'c Cells, Mark, Mark);

/// The rows of a grid that has ended. `N` is what the caller has noted of each row.
pub struct Stack<N> {
    pub grid: Grid,
    /// One for each row that was read. Rows of blanks that were added have none.
    pub notes: Vec<N>,
    /// The width of most rows.
    pub width: usize,
    /// How many rows of blanks were added on top, or why that is not certain.
    pub blank_rows_above: Result<usize, &'static str>,
}

impl<N> Stack<N> {
    pub fn drop_first_row(&mut self) {
        let all = std::mem::take(&mut self.grid);
        all.rows().skip(1).for_each(|row| self.grid.push_row(&row));
        self.notes.remove(0);
    }
}

/// The rows between two gaps.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub first_row: usize,
    start: Mark,
    /// How many lines of nothing but separators stand above it.
    pub separator_lines: usize,
}

pub struct Pending<N> {
    pub grid: Grid,
    pub notes: Vec<N>,
    pub bands: Vec<Band>,
    /// The width of most rows, by Boyer and Moore's majority vote.
    pub width: usize,
    /// How far that width leads in the vote.
    margin: usize,
}

impl<N> Default for Pending<N> {
    fn default() -> Self {
        Self { grid: Grid::default(), notes: Vec::new(), bands: Vec::new(), width: 0, margin: 0 }
    }
}

impl<N> Pending<N> {
    #[inline]
    pub fn rows(&self) -> usize {
        self.grid.widths.len()
    }

    /// Hands over the rows, and starts afresh with room for as many, unless they are very many.
    pub fn take(&mut self, blank_rows_above: Result<usize, &'static str>) -> Stack<N> {
        let codes = Vec::with_capacity(self.grid.cells.codes.len().min(1 << 12));
        let next = Grid::new(Cells::from_codes(codes), Vec::with_capacity(self.rows()));
        self.bands.clear();
        self.margin = 0;
        let (grid, notes) =
            (std::mem::replace(&mut self.grid, next), std::mem::take(&mut self.notes));
        Stack { grid, notes, width: self.width, blank_rows_above }
    }

    pub fn start_band(&mut self, separator_lines: usize) {
        let (first_row, start) = (self.rows(), self.grid.cells.mark());
        self.bands.push(Band { first_row, start, separator_lines });
    }

    #[inline]
    pub fn push(&mut self, (cells, start, end): RowCells, note: N) {
        let width = end.codes - start.codes;
        self.grid.cells.extend(cells, start, end);
        self.grid.widths.push(width);
        self.notes.push(note);
        if self.margin == 0 {
            self.width = width;
        }
        self.margin = if width == self.width { self.margin + 1 } else { self.margin - 1 };
    }

    /// Takes the last band off as a grid of its own, but for its first `keep` rows.
    pub fn split_off(&mut self, keep: usize) -> Self {
        let mut rest = Self::default();
        let Some(band) = self.bands.last().copied() else { return rest };
        let mut last = Grid::new(Cells::default(), self.grid.widths.split_off(band.first_row));
        last.cells.extend(&self.grid.cells, band.start, self.grid.cells.mark());
        self.grid.cells.truncate(band.start);
        if keep == 0 {
            self.bands.pop();
        }
        rest.start_band(if keep == 0 { band.separator_lines } else { 0 });
        let notes = self.notes.split_off(band.first_row);
        for (index, (row, note)) in last.rows().zip(notes).enumerate() {
            let owner = if index < keep { &mut *self } else { &mut rest };
            owner.push((&row, Mark::default(), row.mark()), note);
        }
        rest
    }
}
