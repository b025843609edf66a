//! Reads a source by its plan, in three stages so that a caller can spread the bulk over threads.
//!
//! Each block is cut in order, scanned in any order, and assembled in order.

use super::plan::{Layout, Plan};
use crate::batch::Batch;
use crate::field::Selector;
use crate::field::plots::LongTable;
use crate::format::log::{all_grids, last_grid};
use crate::format::{json, lines, npy, rows};
use crate::limits::{LINE_TOO_LONG, TEXT_TOO_LONG};
use crate::message::wrong_count;
use crate::options::{Options, Role};
use crate::source::End;
use crate::source::chunk::{Buffer, Chunk, Cutter};

/// One block on its way from bytes to a batch. Its buffers are used again and again.
#[derive(Default)]
pub struct Block {
    pub batch: Batch,
    buffer: Buffer,
    /// What the scan leaves for the assembly, where a record may span chunks.
    rows: rows::Scanned,
    tokens: json::Scanned,
    line_ends: u64,
}

impl Block {
    /// Where to put the next bytes of the source.
    pub fn room(&mut self, size: usize) -> &mut [u8] {
        self.shrink();
        self.buffer.room(size)
    }

    /// Frees what one huge record took, so that not every block ends up that large.
    pub fn shrink(&mut self) {
        if self.buffer.shrink() {
            (self.rows, self.tokens) = Default::default();
        }
    }

    /// The text that the batch was read from.
    pub(crate) fn bytes(&self) -> &[u8] {
        self.buffer.chunk().bytes
    }
}

pub struct Reader<'a> {
    pub(crate) plan: &'a Plan,
    selector: Selector<'a>,
    scanner: Scanner<'a>,
}

enum Scanner<'a> {
    Json(json::Scanner),
    Rows(rows::Scanner<'a>),
    Lines(lines::Scanner<'a>),
    Npy(npy::Scanner<'a>),
    /// The source is not read in chunks: it is one text, or Parquet.
    Whole,
    /// One text, of which every grid is checked.
    Log,
}

impl<'a> Reader<'a> {
    pub fn new(plan: &'a Plan, options: Options<'a>) -> Self {
        let selector = Selector::new(&plan.selection, options);
        let scanner = match &plan.layout {
            Layout::Json(layout) => Scanner::Json(json::Scanner::new(*layout, &selector)),
            Layout::Rows(layout) => Scanner::Rows(rows::Scanner::new(layout, &options)),
            Layout::Lines(layout) => Scanner::Lines(lines::Scanner::new(layout, &selector)),
            Layout::Npy(layout) => Scanner::Npy(npy::Scanner(layout)),
            Layout::Log => Scanner::Log,
            _ => Scanner::Whole,
        };
        Self { plan, selector, scanner }
    }

    /// Takes the bytes that were put in the block's room: how many, and why none follow.
    pub fn cut(&self, cutter: &mut Cutter, block: &mut Block, read: (usize, Option<End>)) {
        let too_long = match self.scanner {
            Scanner::Npy(_) => None,
            Scanner::Log | Scanner::Whole => Some(TEXT_TOO_LONG),
            _ => Some(LINE_TOO_LONG),
        };
        cutter.cut(&mut block.buffer, read, too_long, |bytes| match &self.scanner {
            Scanner::Json(json) => json.whole(bytes, &self.selector.options),
            Scanner::Rows(_) => crate::text::whole_lines(bytes),
            Scanner::Lines(lines) => lines.whole(bytes),
            Scanner::Npy(npy) => npy.whole(bytes),
            Scanner::Log | Scanner::Whole => 0,
        });
    }

    /// Whether a batch that has items after the scan gets no more in the assembly.
    pub fn finishes_in_scan(&self) -> bool {
        !self.plan.selection.has(Role::Plot)
    }

    pub fn scan(&self, block: &mut Block) {
        let Block { batch, buffer, rows, tokens, line_ends } = block;
        let (chunk, selector) = (buffer.chunk(), &self.selector);
        batch.clear();
        *line_ends = match &self.scanner {
            Scanner::Json(json) => json.scan(chunk, selector, tokens, batch),
            Scanner::Rows(scanner) => scanner.scan(chunk, &selector.options, rows),
            Scanner::Lines(lines) => lines.scan(chunk, selector, batch),
            Scanner::Npy(npy) => npy.scan(chunk, selector, batch),
            Scanner::Log => all_grids::scan(chunk, selector, batch),
            Scanner::Whole => last_grid::scan(chunk, selector, batch),
        };
    }

    /// How many pieces the source has, if it is read by those and not in blocks of bytes.
    pub fn pieces(&self) -> Option<usize> {
        match &self.plan.layout {
            #[cfg(feature = "parquet")]
            Layout::Parquet(columns) => Some(columns.file.pieces()),
            _ => None,
        }
    }

    /// Reads one of the [`pieces`](Self::pieces), in place of cutting and scanning.
    pub fn read_piece(&self, index: usize, block: &mut Block) {
        block.batch.clear();
        let read = match &self.plan.layout {
            #[cfg(feature = "parquet")]
            Layout::Parquet(columns) => columns.read_piece(index, &self.selector, &mut block.batch),
            _ => Ok(()),
        };
        let is_last = self.pieces() <= Some(index + 1);
        block.buffer.end = (read.is_err() || is_last).then_some(read);
    }

    pub fn assembler(&self) -> Assembler<'_> {
        let stage = match &self.plan.layout {
            Layout::Json(layout) if layout.is_by_line => Stage::Scanned,
            Layout::Json(layout) => Stage::Json(json::Document::new(*layout, &self.selector)),
            Layout::Rows(layout) => {
                Stage::Rows(Box::new(rows::Assembler::new(layout, &self.selector)))
            }
            Layout::Npy(layout) => Stage::Npy(npy::Scanner(layout)),
            _ => Stage::Scanned,
        };
        let Selector { selection, options, .. } = self.selector;
        Assembler {
            stage,
            long_table: selection
                .has(Role::Plot)
                .then(|| LongTable::new(selection, options.alphabet)),
            lines: self.plan.lines_before,
            items: 0,
            promised: self.plan.count,
            has_ended: false,
        }
    }
}

/// Sees the scanned blocks in order, and holds what spans them.
pub struct Assembler<'a> {
    stage: Stage<'a>,
    long_table: Option<LongTable<'a>>,
    lines: u64,
    items: u64,
    promised: Option<u64>,
    has_ended: bool,
}

enum Stage<'a> {
    Json(json::Document<'a>),
    Rows(Box<rows::Assembler<'a>>),
    /// The scan has read the records, with lines counted from the chunk's start.
    Scanned,
    Npy(npy::Scanner<'a>),
}

impl Assembler<'_> {
    /// Whether no grids follow.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Completes the batch of the next block.
    pub fn add(&mut self, block: &mut Block) {
        let Block { batch, buffer, rows, tokens, line_ends } = block;
        if self.has_ended {
            return batch.clear();
        }
        let chunk = buffer.chunk();
        let chunk = Chunk { is_last: chunk.is_last && batch.failure.is_none(), ..chunk };
        match &mut self.stage {
            Stage::Json(document) => document.add(chunk, self.lines, tokens, batch),
            Stage::Rows(assembler) => assembler.add(chunk, self.lines, rows, batch),
            Stage::Scanned => batch.line_base = self.lines,
            Stage::Npy(npy) => batch.failure = npy.wrong_length(chunk).map(Into::into),
        }
        if let Some(table) = &mut self.long_table {
            table.add(batch);
            // A source that breaks off has no whole grids.
            if buffer.end == Some(Ok(())) && batch.failure.is_none() {
                table.finish(batch);
            }
        }
        self.lines += *line_ends;
        self.items += batch.len() as u64;
        // Only an exact count shows that the number was not itself a record, cut short.
        if let Some(promised) = self.promised.filter(|&count| chunk.is_last && count != self.items)
        {
            batch.failure.get_or_insert_with(|| wrong_count(promised, self.items));
        }
        self.has_ended = buffer.end.is_some() || batch.failure.is_some();
        batch.failure =
            batch.failure.take().or(buffer.end.take().and_then(Result::err).map(Into::into));
    }
}
