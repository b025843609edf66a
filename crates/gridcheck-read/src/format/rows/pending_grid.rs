//! The rows of a grid that has not ended yet.

use crate::cell::{Cells, Grid, Mark};

/// A run of rows after a blank line or a line of separators.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub line: u64,
    first_row: usize,
    start: Mark,
    /// The lines of nothing but separators before it.
    pub separator_lines: usize,
}

#[derive(Default)]
pub struct PendingGrid {
    pub grid: Grid,
    pub sections: Vec<Section>,
    /// The width of most rows, by Boyer and Moore's majority vote.
    pub width: usize,
    /// How far that width leads in the vote.
    lead: usize,
}

impl PendingGrid {
    #[inline]
    pub fn rows(&self) -> usize {
        self.grid.widths.len()
    }

    /// Hands over the rows, and starts afresh with room for as many, unless they are very many.
    pub fn take(&mut self) -> Grid {
        let codes = Vec::with_capacity(self.grid.cells.codes.len().min(1 << 12));
        let next = Grid::new(Cells::from_codes(codes), Vec::with_capacity(self.rows()));
        self.sections.clear();
        self.lead = 0;
        std::mem::replace(&mut self.grid, next)
    }

    pub fn start_section(&mut self, line: u64, separator_lines: usize) {
        self.sections.push(Section {
            line,
            first_row: self.rows(),
            start: self.grid.cells.mark(),
            separator_lines,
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

    /// The lines of separators between its sections.
    pub fn inner_separator_lines(&self) -> usize {
        self.sections.iter().skip(1).map(|section| section.separator_lines).sum()
    }

    /// The rows before the last section.
    pub fn rows_before_last_section(&self) -> usize {
        self.sections.last().map_or(0, |section| section.first_row)
    }

    /// Takes the last section off, less its first `keep` rows, as a grid of its own.
    pub fn split_off(&mut self, keep: usize) -> Self {
        let mut rest = Self::default();
        let Some(section) = self.sections.last().copied() else { return rest };
        let widths = self.grid.widths.split_off(section.first_row);
        let mut last = Grid { widths, ..Grid::default() };
        last.cells.extend(&self.grid.cells, section.start, self.grid.cells.mark());
        self.grid.cells.truncate(section.start);
        if keep == 0 {
            self.sections.pop();
        }
        rest.start_section(
            section.line + keep as u64,
            if keep == 0 { section.separator_lines } else { 0 },
        );
        for (index, row) in last.rows().enumerate() {
            let owner = if index < keep { &mut *self } else { &mut rest };
            owner.push(&row, Mark::default(), row.mark());
        }
        rest
    }

    /// Makes rows of blanks of every line of separators between its sections, and of some at each end.
    pub fn fill(&mut self, above: usize, below: usize) {
        let mut blanks = Cells::default();
        (0..self.width).for_each(|_| blanks.push_blank());
        let read = std::mem::take(&mut self.grid);
        let mut sections = self.sections.iter().skip(1).peekable();
        for (index, row) in read.rows().enumerate() {
            let between = sections
                .next_if(|section| section.first_row == index)
                .map_or(0, |section| section.separator_lines);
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
