//! One grid a line, alone or among the fields of a record.

mod detect;
mod fast;
mod record;
mod top;
mod trial;

use std::borrow::Cow;

pub use detect::detect;
use gridcheck_common::number::is_rounded_grid;
use gridcheck_common::packed::{self, resembles_grid};
use gridcheck_common::{Cells, Grid, counted, quote};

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

/// A grid and its puzzle, or the reason why the record has none.
type Parsed = Result<(Cells, Option<Cells>), String>;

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

    /// Reads the record at `start` the general way, and returns the start of the next.
    fn general(&self, chunk: Chunk, start: usize, line: u64, batch: &mut Batch) -> usize {
        let (end, mut next) = text::line_at(chunk.bytes, start);
        let first_line = text::decode(&chunk.bytes[start..end]);
        let is_padding = |delimiter: u8| {
            first_line.bytes().all(|byte| byte == delimiter).then_some(Passed::Padding)
        };
        let padding = || {
            if let Shape::Fields(fields) = &self.layout.shape {
                is_padding(fields.delimiter?)
            } else {
                None
            }
        };
        let aside = aside(&first_line, self.layout.order).or_else(padding);
        let parsed = match &self.layout.shape {
            _ if aside == Some(Passed::Blank) => Err(String::new()),
            Shape::Split { splitter, labelled } => self.split(&first_line, *splitter, *labelled),
            Shape::Fields(layout) => match record::read(
                if layout.spans_lines { chunk.bytes } else { &chunk.bytes[..next] },
                start,
                layout.delimiter,
                true,
            ) {
                Some((extent, fields)) if !extent.is_damaged => {
                    next = extent.next;
                    let unfinished = chunk.is_last && extent.end == chunk.bytes.len();
                    self.fields(layout, &fields, unfinished)
                }
                _ => Err("a quote is not closed within the limit of 16 MiB for a field".into()),
            },
        };
        // A blank may be `#` or `-`, so what reads as a whole record is one.
        let is_record = parsed.is_ok() && !first_line.contains(' ');
        match (aside.filter(|_| !is_record), parsed) {
            (Some(kind), _) => batch.passed.push((line, kind)),
            (None, Err(message)) => batch.push_error(line, message),
            (None, Ok((cells, givens))) => {
                let square = |cells| Grid::square(cells, self.layout.order);
                batch.push_grid(
                    line,
                    &mut square(cells),
                    givens.map(square).as_mut(),
                    self.options.alphabet,
                );
            }
        }
        next
    }

    fn split(&self, line: &str, splitter: Splitter, labelled: bool) -> Parsed {
        let area = self.layout.order * self.layout.order;
        let tokens = splitter.tokens(line, area + 2);
        let cells = unpadded(&tokens, area, labelled);
        if tokens.iter().any(|token| token.len() > text::MAX_TOKEN) {
            return Err(text::TOKEN_LIMIT.into());
        }
        if splitter.bracketed && line.contains('[') != line.contains(']') {
            return Err("a bracket is not closed".into());
        }
        if cells.len() != area {
            let count =
                if cells.len() > area { "more cells".into() } else { counted(cells.len(), "cell") };
            return Err(format!("the line has {count}, not {area}: {}", quote(line)));
        }
        let mut grid = Cells::default();
        cells.iter().for_each(|token| self.options.alphabet.push(token, &mut grid));
        Ok((grid, None))
    }

    fn fields(&self, layout: &Fields, fields: &[Cow<str>], unfinished: bool) -> Parsed {
        let (order, alphabet) = (self.layout.order, self.options.alphabet);
        if fields.iter().any(|field| field.len() > text::MAX_TOKEN) {
            return Err(text::TOKEN_LIMIT.into());
        }
        let grid = |index: usize| {
            let name = || {
                layout
                    .delimiter
                    .map_or("the line".into(), |_| format!("field {}", layout.title(index)))
            };
            match fields.get(index).filter(|text| !text.is_empty()) {
                None => Err(format!("{} is missing or empty", name())),
                Some(text)
                    if text.len() != order * order && is_rounded_grid(text, order * order) =>
                {
                    Err(format!(
                        "{} was saved as a number, {}; save that column as text",
                        name(),
                        quote(text)
                    ))
                }
                Some(text) => packed::read(text, Some(order), alphabet)
                    .map(|flat| flat.cells)
                    .map_err(|why| format!("{} {why}: {}", name(), quote(text))),
            }
        };
        let parsed = (grid(layout.choice.grid)?, layout.choice.givens.map(grid).transpose()?);
        if unfinished && fields.len() < layout.names.len() {
            return Err(format!(
                "the input ends after {} of the record",
                counted(fields.len(), "field")
            ));
        }
        // A stray delimiter shifts the fields, and could put a stored solution in the answer's place.
        let has_extra = fields.iter().skip(layout.width).any(|field| !field.is_empty());
        let is_shifted = has_extra && layout.delimiter != Some(b' ') && !layout.names.is_empty();
        if is_shifted && layout.choice.by_user && layout.choice.grid > 0 {
            return Err(format!(
                "the record has {}, not {}",
                counted(fields.len(), "field"),
                layout.width
            ));
        }
        let is_suspect = |&index: &usize| {
            !layout.choice.by_user
                && !layout.is_checked(index)
                && resembles_grid(&fields[index], order, alphabet)
        };
        match (0..fields.len()).find(is_suspect) {
            Some(index) => Err(fields::unchecked_grid(&layout.title(index))),
            None => Ok(parsed),
        }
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
