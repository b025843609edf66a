//! One row a line. Lines are classified and read in parallel, then stacked into grids in order.

mod classify;
mod detect;
mod edges;
mod headings;
mod open;
mod stack;

use std::collections::HashSet;

pub use detect::{detect, of_long_line};
use fearless_simd::{Simd, dispatch};
use gridcheck_common::{BLANK, Cells, MAX_ORDER, Mark};

use super::batch::Batch;
use super::numbers::Numbers;
use super::passed::Passed;
use super::reader::{Assembler, Chunk, Piece, Reader};
use super::split::{Separator, Splitter};
use super::translate::Translator;
use super::{Options, order_limit, text};

#[derive(Debug)]
pub struct Layout {
    splitter: Splitter,
    /// One character a cell.
    packed: bool,
    /// The usual number of cells in a row, without labels and padding.
    width: usize,
    /// Empty columns on the left.
    indent: usize,
    row_labels: bool,
    /// The line of column labels, without empty fields.
    header: Option<Vec<String>>,
    /// Words that the sample uses as cells, though the alphabet does not say so.
    words: HashSet<String>,
}

impl Layout {
    pub fn describe(&self) -> String {
        let cells = match self.packed {
            true => "one character a cell".into(),
            false => format!("split by {}", self.splitter.describe()),
        };
        let labels = if self.row_labels { ", after a label that is passed over" } else { "" };
        format!("rows, {cells}{labels}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Row,
    /// As long as a row, but mostly words: a header, or a badly damaged row.
    Wordy,
    /// A lone count or size, or a row of one cell.
    Number,
    Text,
    Header,
    /// Nothing but separators: padding, or a row of blanks.
    Empty,
    Aside(Passed),
}

/// A line of a chunk. Its cells, if its kind has any, end at `cells_end` in the piece.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    kind: Kind,
    start: usize,
    cells_end: Mark,
}

pub struct Rows<'a> {
    layout: &'a Layout,
    options: Options<'a>,
    numbers: Option<Numbers>,
    translator: Option<Translator>,
}

impl<'a> Rows<'a> {
    pub fn new(layout: &'a Layout, options: Options<'a>) -> Self {
        let Layout { splitter, packed, width, .. } = *layout;
        let plain = options.fast_paths && !layout.row_labels && layout.indent == 0 && width > 1;
        let numbers = match splitter.separator {
            _ if !plain || packed => None,
            Separator::Spaces => Numbers::new(options.alphabet, None),
            Separator::Byte(byte) => Numbers::new(options.alphabet, Some(byte)),
            Separator::Bars => None,
        };
        let translator = Translator::new(options.alphabet, width)
            .filter(|_| plain && packed && options.alphabet.is_numeric());
        Self { layout, options, numbers, translator }
    }

    #[inline(always)]
    fn scan_on<S: Simd>(&self, simd: S, chunk: Chunk, piece: &mut Piece, batch: &mut Batch) -> u64 {
        let (bytes, cells) = (chunk.bytes, &mut piece.cells);
        let mut start = 0;
        while start < bytes.len() {
            let mark = cells.mark();
            let (kind, next) = match self.fast_row(simd, bytes, start, cells) {
                Some(next) => (Kind::Row, next),
                None if bytes[start] == b'\n' => (Kind::Aside(Passed::Blank), start + 1),
                None => {
                    cells.truncate(mark);
                    let (end, next) = text::line_at(bytes, start);
                    match self.layout.read_line(
                        &text::decode(&bytes[start..end]),
                        &self.options,
                        cells,
                    ) {
                        Some(kind) => (kind, next),
                        None => {
                            batch.failure = Some(text::TOKEN_LIMIT.into());
                            break;
                        }
                    }
                }
            };
            if cells.codes.len() - mark.codes > MAX_ORDER {
                batch.failure = Some(order_limit());
                break;
            }
            piece.lines.push(Line { kind, start, cells_end: cells.mark() });
            start = next;
        }
        piece.lines.len() as u64
    }

    /// Reads a clean row, and returns the start of the next line.
    #[inline(always)]
    fn fast_row<S: Simd>(
        &self,
        simd: S,
        bytes: &[u8],
        start: usize,
        cells: &mut Cells,
    ) -> Option<usize> {
        let first = cells.codes.len();
        let end = match (&self.translator, self.numbers) {
            (Some(translator), _) => {
                let row = bytes.get(start..start + self.layout.width)?;
                translator.extend(row, &mut cells.codes).then_some(())?;
                start + row.len()
            }
            (None, numbers) => numbers?.read(simd, bytes, start, &mut cells.codes)?,
        };
        let row = &cells.codes[first..];
        let may_be_header = || self.layout.header.is_some() && row[0] == BLANK;
        text::after_line_end(bytes, end).filter(|_| row.len() > 1 && !may_be_header())
    }
}

impl Reader for Rows<'_> {
    fn cut(&self, bytes: &[u8]) -> usize {
        text::whole_lines(bytes)
    }

    fn scan(&self, chunk: Chunk, piece: &mut Piece, batch: &mut Batch) -> u64 {
        dispatch!(self.options.level, simd => self.scan_on(simd, chunk, piece, batch))
    }

    fn assembler(&self) -> Box<dyn Assembler + '_> {
        Box::new(stack::Stacker::new(self.layout, self.options))
    }
}
