//! What the scan of a chunk leaves for the stacker. A chunk is far shorter than 4 GiB.

use super::classify::LineKind;
use crate::cell::{Cells, Mark};
use crate::message::Reason;

#[derive(Default)]
pub struct Scanned {
    /// Those that are in no run of squares.
    pub lines: Vec<Line>,
    pub runs: Vec<SquareRun>,
    /// Where each line starts in a square of any run. The last is the empty one under it.
    pub line_starts: Vec<u32>,
    pub cells: Cells,
    /// The limit that the line after all these breaks.
    pub failure: Option<&'static str>,
}

/// One line, or a run of empty ones.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub kind: LineKind,
    pub count: u16,
    pub start: u32,
    codes_end: u32,
    words_end: u32,
}

/// Squares of digits that are all spaced alike, each with one empty line under it.
pub struct SquareRun {
    /// How many of [`Scanned::lines`] come before it.
    pub lines_before: usize,
    pub count: usize,
    pub order: usize,
    pub start: usize,
    /// The bytes from one square to the next.
    pub stride: usize,
}

impl Line {
    #[inline]
    pub fn new(kind: LineKind, count: u16, start: usize, cells_end: Mark) -> Self {
        let (codes_end, words_end) = (cells_end.codes as u32, cells_end.words as u32);
        Self { kind, count, start: start as u32, codes_end, words_end }
    }

    /// Where its cells end, which is where those of the next line start.
    #[inline]
    pub fn cells_end(&self) -> Mark {
        Mark { codes: self.codes_end as usize, words: self.words_end as usize }
    }
}

impl Scanned {
    pub fn clear(&mut self) {
        self.lines.clear();
        self.runs.clear();
        self.cells.clear();
    }

    pub fn line_count(&self) -> u64 {
        let in_runs = self.runs.iter().map(|run| (run.count * (run.order + 1)) as u64);
        self.lines.iter().map(|line| u64::from(line.count)).chain(in_runs).sum()
    }

    /// The lines of one square of a run, whose cells start at `cells`.
    pub fn lines_of(&self, run: &SquareRun, square: usize, cells: Mark) -> Vec<Line> {
        let line = |(row, &offset): (usize, &u32)| {
            let kind =
                if row < run.order { LineKind::Row } else { LineKind::Skipped(Reason::Empty) };
            let codes = cells.codes + run.order * run.order.min(row + 1);
            let start = run.start + square * run.stride + offset as usize;
            Line::new(kind, 1, start, Mark { codes, ..cells })
        };
        self.line_starts.iter().enumerate().map(line).collect()
    }
}
