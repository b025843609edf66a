//! What the pipeline needs of a format. Only `scan` runs on several threads at once.

use gridcheck_common::Cells;

use super::batch::Batch;
use super::{json, rows};

/// Bytes that start and end where [`Reader::cut`] allows.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub bytes: &'a [u8],
    /// How many bytes came before it.
    pub offset: u64,
    /// The source ends here, and not through a failure.
    pub is_last: bool,
}

/// What `scan` leaves for the assembler.
#[derive(Default)]
pub struct Piece {
    pub cells: Cells,
    pub lines: Vec<rows::Line>,
    pub tokens: Vec<json::Token>,
}

impl Piece {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.lines.clear();
        self.tokens.clear();
    }
}

pub trait Reader: Sync {
    /// How many of the bytes can be scanned without those that follow.
    fn cut(&self, bytes: &[u8]) -> usize;

    /// Whether bytes may pile up past the limit for a line, waiting for a cut.
    fn is_binary(&self) -> bool {
        false
    }

    /// Reads whole records into `batch`, with lines counted from 1 in the chunk, and anything
    /// that needs its neighbours into `piece`. Returns the number of line ends.
    fn scan(&self, chunk: Chunk, piece: &mut Piece, batch: &mut Batch) -> u64;

    fn assembler(&self) -> Box<dyn Assembler + '_>;
}

/// Sees the chunks in order, and holds what spans them.
pub trait Assembler: Send {
    fn add(&mut self, chunk: Chunk, lines_before: u64, piece: &Piece, batch: &mut Batch);
}
