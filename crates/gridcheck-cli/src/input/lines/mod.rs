//! One grid a line, alone or among the fields of a record.

mod detect;
mod fast;
mod general;
mod record;
mod top;
mod trial;

use std::borrow::Cow;

pub use detect::detect;

use gridcheck_common::{counted, packed};

use super::batch::Batch;
use super::fields::{self, Choice};
use super::numbers::Numbers;
use super::passed::Passed;
use super::reader::{Assembler, Chunk, Piece, Reader};
use super::split::{Separator, Splitter, delimiter_name};
use super::translate::Translator;
use super::{Options, text};

#[derive(Debug)]
pub struct Layout {
    order: usize,
    shape: Shape,
    /// The number of records that a lone number above them promises.
    count: Option<u64>,
}

#[derive(Debug)]
enum Shape {
    /// N² cells, perhaps after a label.
    Split {
        splitter: Splitter,
        labelled: bool,
    },
    Fields(Fields),
}

#[derive(Debug)]
struct Fields {
    /// `None` if the line is one field.
    delimiter: Option<u8>,
    /// Quotes may hold line ends. They do not in a single column whose sample has no quotes.
    spans_lines: bool,
    /// The usual number of fields.
    width: usize,
    /// Empty if there is no header.
    names: Vec<String>,
    choice: Choice,
}

impl Fields {
    fn title(&self, index: usize) -> String {
        fields::title(self.names.get(index).map(String::as_str), index)
    }

    fn is_checked(&self, index: usize) -> bool {
        index == self.choice.grid || Some(index) == self.choice.givens
    }
}

impl Layout {
    pub fn has_fields(&self) -> bool {
        matches!(self.shape, Shape::Fields(_))
    }

    pub fn describe(&self) -> String {
        let order = self.order;
        match &self.shape {
            Shape::Split { splitter, labelled } => {
                let label = if *labelled { ", after a label that is passed over" } else { "" };
                format!(
                    "lines, each a grid of order {order} split by {}{label}",
                    splitter.describe()
                )
            }
            Shape::Fields(Fields { delimiter: None, .. }) => {
                format!("lines, each a packed grid of order {order}")
            }
            Shape::Fields(record @ Fields { delimiter: Some(byte), choice, .. }) => {
                let checked = fields::describe(
                    record.title(choice.grid),
                    choice.givens.map(|g| record.title(g)),
                );
                format!(
                    "records of order {order} split by {}, checking {checked}",
                    delimiter_name(*byte)
                )
            }
        }
    }
}

pub struct Lines<'a> {
    layout: &'a Layout,
    options: Options<'a>,
    translator: Option<Translator>,
    numbers: Option<Numbers>,
}

impl<'a> Lines<'a> {
    pub fn new(layout: &'a Layout, options: Options<'a>) -> Self {
        let (mut translator, mut numbers) = (None, None);
        match layout.shape {
            _ if !options.fast_paths => {}
            Shape::Fields(_) if layout.order <= packed::MAX_PACKED_ORDER => {
                translator = Translator::new(options.alphabet, layout.order);
            }
            Shape::Split { splitter, labelled: false } => {
                numbers = match splitter.separator {
                    Separator::Spaces => Numbers::new(options.alphabet, None),
                    Separator::Byte(byte) => Numbers::new(options.alphabet, Some(byte)),
                    Separator::Bars => None,
                };
            }
            _ => {}
        }
        Self { layout, options, translator, numbers }
    }
}

/// As [`text::aside`], but a line as long as a packed grid, with no space in it, is a record.
fn aside(line: &str, order: usize) -> Option<Passed> {
    let line = text::trim(line);
    text::aside(line)
        .filter(|_| line.is_empty() || line.chars().count() != order * order || line.contains(' '))
}

/// The cells of a split line, without its label or an empty last column.
fn unpadded<'a, 't>(tokens: &'a [Cow<'t, str>], area: usize, labelled: bool) -> &'a [Cow<'t, str>] {
    match tokens.get(usize::from(labelled)..).unwrap_or_default() {
        [cells @ .., last] if last.is_empty() && cells.len() == area => cells,
        cells => cells,
    }
}

impl Reader for Lines<'_> {
    fn cut(&self, bytes: &[u8]) -> usize {
        match &self.layout.shape {
            Shape::Fields(fields) if fields.spans_lines => {
                record::whole_records(bytes, fields.delimiter)
            }
            _ => text::whole_lines(bytes),
        }
    }

    fn scan(&self, chunk: Chunk, piece: &mut Piece, batch: &mut Batch) -> u64 {
        let (mut start, mut line) = (0, 1);
        while start < chunk.bytes.len() {
            let before = batch.len();
            start = self.fast(chunk.bytes, start, line, &mut piece.cells, batch);
            line += (batch.len() - before) as u64;
            if start < chunk.bytes.len() {
                let next = self.general(chunk, start, line, batch);
                line += text::lines(&chunk.bytes[start..next]).count() as u64;
                start = next;
            }
        }
        line - 1
    }

    fn assembler(&self) -> Box<dyn Assembler + '_> {
        Box::new(Counter { promised: self.layout.count, records: 0 })
    }
}

struct Counter {
    promised: Option<u64>,
    records: u64,
}

impl Assembler for Counter {
    fn add(&mut self, chunk: Chunk, lines_before: u64, _: &Piece, batch: &mut Batch) {
        batch.line_base = lines_before;
        self.records += batch.len() as u64;
        // Only an exact count shows that the number was not itself a record, cut short.
        if let Some(promised) =
            self.promised.filter(|&count| chunk.is_last && count != self.records)
        {
            let records = counted(self.records, "record");
            batch.failure = Some(format!(
                "the number {promised} at the top is not the count of the {records} under it"
            ));
        }
    }
}
