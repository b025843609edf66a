//! The rows of a grid that has not ended yet.

use gridcheck_common::{BLANK, Cells, Grid, Mark};

/// A run of rows after a blank line or a line of separators.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub line: u64,
    first_row: usize,
    start: Mark,
    /// The lines of nothing but separators before it.
    pub empties: usize,
}

#[derive(Default)]
pub struct Open {
    pub grid: Grid,
    pub pieces: Vec<Piece>,
    /// The width of most rows, by Boyer and Moore's majority vote.
    pub width: usize,
    lead: usize,
}

impl Open {
    #[inline]
    pub fn rows(&self) -> usize {
        self.grid.widths.len()
    }

    pub fn clear(&mut self) {
        self.grid.cells.clear();
        self.grid.widths.clear();
        self.pieces.clear();
        self.lead = 0;
    }

    pub fn start_piece(&mut self, line: u64, empties: usize) {
        self.pieces.push(Piece {
            line,
            first_row: self.rows(),
            start: self.grid.cells.mark(),
            empties,
        });
    }

    #[inline]
    pub fn push(&mut self, cells: &Cells, start: Mark, end: Mark) {
        let width = end.codes - start.codes;
        self.grid.cells.extend(cells, start, end);
        self.grid.widths.push(width);
        if self.lead == 0 {
            self.width = width;
        }
        self.lead = if width == self.width { self.lead + 1 } else { self.lead - 1 };
    }

    /// The lines of separators between its pieces.
    pub fn inner_empties(&self) -> usize {
        self.pieces.iter().skip(1).map(|piece| piece.empties).sum()
    }

    /// The rows before the last piece.
    pub fn rows_before_last_piece(&self) -> usize {
        self.pieces.last().map_or(0, |piece| piece.first_row)
    }

    /// Takes the last piece off, less its first `keep` rows, as a grid of its own.
    pub fn split_off(&mut self, keep: usize) -> Self {
        let mut rest = Self::default();
        let Some(piece) = self.pieces.last().copied() else { return rest };
        let widths = self.grid.widths.split_off(piece.first_row);
        let mut last = Grid { widths, ..Grid::default() };
        last.cells.extend(&self.grid.cells, piece.start, self.grid.cells.mark());
        self.grid.cells.truncate(piece.start);
        if keep == 0 {
            self.pieces.pop();
        }
        rest.start_piece(piece.line + keep as u64, if keep == 0 { piece.empties } else { 0 });
        for (index, row) in last.rows().enumerate() {
            let owner = if index < keep { &mut *self } else { &mut rest };
            owner.push(&row, Mark::default(), row.mark());
        }
        rest
    }

    /// Makes rows of blanks of every line of separators between its pieces, and of some at each end.
    pub fn fill(&mut self, above: usize, below: usize) {
        let blanks = Cells { codes: vec![BLANK; self.width], ..Cells::default() };
        let read = std::mem::take(&mut self.grid);
        let mut pieces = self.pieces.iter().skip(1).peekable();
        for (index, row) in read.rows().enumerate() {
            let between =
                pieces.next_if(|piece| piece.first_row == index).map_or(0, |piece| piece.empties);
            (0..if index == 0 { above } else { between }).for_each(|_| self.grid.push_row(&blanks));
            self.grid.push_row(&row);
        }
        (0..below).for_each(|_| self.grid.push_row(&blanks));
    }

    pub fn prepend(&mut self, row: &Cells) {
        let rest = std::mem::take(&mut self.grid);
        self.grid.push_row(row);
        self.grid.cells.append(&rest.cells);
        self.grid.widths.extend(rest.widths);
    }
}
