//! Hands the lines of a file to the stacker in order, and accounts for every one of them.

use std::collections::VecDeque;
use std::ops::Range;

use super::bare::bare;
use super::classify::{LineKind, unindented};
use super::finished::{Finished, Note};
use super::headings::{Headings, Waiting};
use super::layout::{Header, Rows};
use super::scanned::{Line, Scanned, SquareRun};
use crate::batch::Batch;
use crate::cell::{Cells, Mark};
use crate::field::Selector;
use crate::grid::signs::{Drawing, Signs};
use crate::grid::stack::{RowCells, Shape, Stack, Stacker};
use crate::limits::{MAX_ORDER, MAX_ROW_TOKENS, ORDER_TOO_LARGE};
use crate::message::{Message, Reason, Setting, give, message};
use crate::record::{Record, Value};
use crate::source::chunk::Chunk;
use crate::text;

/// How much of a line of separators is kept to quote it.
const QUOTED: usize = 64;

pub struct Assembler<'a> {
    layout: &'a Rows,
    selector: &'a Selector<'a>,
    stacker: Stacker<Note>,
    headings: Headings<'a>,
    /// The lines of nothing but separators that may yet be rows of blanks: their numbers, and enough to quote.
    undecided: VecDeque<(u64, Vec<u8>)>,
    /// The labels in the last header, if they are kept.
    column_labels: Vec<String>,
    signs: Signs,
    ledger: Ledger,
}

/// A line may wait long for its fate, so each is counted in and counted out again.
#[derive(Default)]
struct Ledger {
    read: u64,
    in_grids: u64,
    skipped: u64,
    records: u64,
}

/// How far the assembler has come in a chunk.
struct Cursor<'c> {
    bytes: &'c [u8],
    scanned: &'c Scanned,
    /// The number of the next line, and where its cells start.
    line: u64,
    cells: Mark,
}

impl<'a> Assembler<'a> {
    pub fn new(layout: &'a Rows, selector: &'a Selector<'a>) -> Self {
        let (options, has_headers) = (&selector.options, layout.header == Header::Always);
        let shape = Shape {
            order: options
                .order
                .or(has_headers.then_some(layout.width))
                .filter(|_| !options.rectangle),
            is_rectangle: options.rectangle,
            has_blank_rows_in_stack: options.blanks_allowed,
            has_headers,
            is_packed: layout.is_packed,
        };
        Self {
            layout,
            selector,
            stacker: Stacker::new(shape),
            headings: Headings::new(layout, options.alphabet),
            undecided: VecDeque::new(),
            column_labels: Vec::new(),
            signs: Signs::default(),
            ledger: Ledger::default(),
        }
    }

    pub fn add(&mut self, chunk: Chunk, lines_before: u64, scanned: &Scanned, batch: &mut Batch) {
        let mut cursor =
            Cursor { bytes: chunk.bytes, scanned, line: lines_before + 1, cells: Mark::default() };
        let failure = self.add_all(&mut cursor, batch).err().or(scanned.failure.map(Into::into));
        batch.failure = failure.map(|why| message![format!("line {}: ", cursor.line), why]);
        let is_last = chunk.is_last && batch.failure.is_none();
        if is_last {
            self.stacker.end_of_input();
            self.add_finished(batch);
            if let Some(why) = self.signs.take_stray() {
                batch.push_error(cursor.line - 1, format!("the text below the last grid {why}"));
            }
            self.headings.reject_all_but(0, batch);
            self.skip_padding(u64::MAX, batch);
        }
        self.ledger.read += cursor.line - 1 - lines_before;
        self.ledger.skipped += batch.skipped.line_count();
        self.ledger.records += batch.len() as u64;
        if is_last {
            let Ledger { read, in_grids, skipped, records } = self.ledger;
            let settled = in_grids + skipped + self.headings.rejected_lines;
            batch.failure = (read != settled)
                .then(|| format!("{read} lines were read and {settled} accounted for; this is a bug in gridcheck").into())
                .or_else(|| self.headings.wrong_count(records));
        }
    }

    fn add_all(&mut self, cursor: &mut Cursor, batch: &mut Batch) -> Result<(), Message> {
        let (Scanned { lines, runs, .. }, mut done) = (cursor.scanned, 0);
        for run in runs {
            self.add_lines(&lines[done..run.lines_before], cursor, batch)?;
            self.add_run(run, cursor, batch)?;
            done = run.lines_before;
        }
        self.add_lines(&lines[done..], cursor, batch)
    }

    /// Takes squares line by line until nothing waits for them, and then the rest at once.
    fn add_run(
        &mut self,
        run: &SquareRun,
        cursor: &mut Cursor,
        batch: &mut Batch,
    ) -> Result<(), Message> {
        let (order, scanned) = (run.order, cursor.scanned);
        for square in 0..run.count {
            let (count, height) = (run.count - square, order as u64 + 1);
            let codes = &scanned.cells.codes[cursor.cells.codes..][..count * order * order];
            let lines = (0..count as u64).map(|index| cursor.line + index * height);
            if self.takes_plain_squares() && batch.push_squares(lines, order, codes) {
                batch.skipped.add(Reason::Empty, cursor.line + height - 1, count as u64, b"");
                self.ledger.in_grids += (count * order) as u64;
                self.stacker.pass_square(true);
                cursor.line += count as u64 * height;
                cursor.cells.codes += codes.len();
                break;
            }
            self.add_lines(&scanned.lines_of(run, square, cursor.cells), cursor, batch)?;
        }
        Ok(())
    }

    fn add_lines(
        &mut self,
        mut lines: &[Line],
        cursor: &mut Cursor,
        batch: &mut Batch,
    ) -> Result<(), Message> {
        while let Some(line) = lines.first() {
            let (all, start, number) = (&cursor.scanned.cells, cursor.cells, cursor.line);
            let codes = &all.codes[start.codes..];
            let has_one_blank =
                |order: &usize| !all.mixes_blanks(start.codes..start.codes + order * order);
            let (taken, count) = match self.plain_square(lines, start).filter(has_one_blank) {
                Some(order) if batch.push_square(number, order, &codes[..order * order], None) => {
                    self.ledger.in_grids += order as u64;
                    self.stacker.pass_square(false);
                    (order, order as u64)
                }
                _ => {
                    let row = (all, start, line.cells_end());
                    self.line(line, number, row, &cursor.bytes[line.start as usize..], batch);
                    (1, line.count.into())
                }
            };
            if self.stacker.notes().len() > MAX_ORDER {
                let lead = "; if these are many grids with nothing between them, ";
                return Err(message![ORDER_TOO_LARGE, lead, give(Setting::Order)]);
            }
            (cursor.cells, cursor.line) = (lines[taken - 1].cells_end(), number + count);
            lines = &lines[taken..];
        }
        Ok(())
    }

    /// Whether a square that comes next may go straight into the batch.
    #[inline]
    fn takes_plain_squares(&self) -> bool {
        let options = &self.selector.options;
        let is_idle =
            self.stacker.is_idle() && self.headings.are_idle() && !self.signs.is_waiting();
        let needs_places = options.sheet_column.is_some() || options.keeps_labels;
        let has_margins =
            self.layout.has_guessed_labels(options) || self.layout.header == Header::Always;
        is_idle
            && options.fast_paths
            && options.alphabet.suits_batches()
            && !needs_places
            && !has_margins
    }

    /// The fast path: the order of the grid that these lines start with, if it is square beyond doubt.
    #[inline]
    fn plain_square(&self, lines: &[Line], start: Mark) -> Option<usize> {
        let order = lines[0].cells_end().codes - start.codes;
        if order < 2 || !self.takes_plain_squares() {
            return None;
        }
        let is_row = |(line, rows): (&Line, usize)| {
            line.kind == LineKind::Row && line.cells_end().codes == start.codes + rows * order
        };
        let ends = self.selector.options.order == Some(order)
            || lines.get(order)?.kind == LineKind::Skipped(Reason::Empty);
        (ends && lines.get(..order)?.iter().zip(1..).all(is_row)).then_some(order)
    }

    /// Takes any one line. `bytes` start with it.
    #[inline]
    fn line(&mut self, line: &Line, number: u64, row: RowCells, bytes: &[u8], batch: &mut Batch) {
        match line.kind {
            LineKind::Row if self.lacks_header() => {
                self.heading(LineKind::Header, number, row, bytes, batch)
            }
            LineKind::Row | LineKind::RowWithSigns => self.row(line.kind, number, row, bytes),
            LineKind::Signs => {
                self.signs.add_between(&self.bare(bytes));
                self.ledger.in_grids += 1;
            }
            LineKind::Claim => self.claim(number, bytes, batch),
            LineKind::Words | LineKind::Number if self.can_only_be_row(line.kind) => {
                self.row(line.kind, number, row, bytes)
            }
            LineKind::Words
            | LineKind::Number
            | LineKind::Text
            | LineKind::Header
            | LineKind::Stray => self.heading(line.kind, number, row, bytes, batch),
            LineKind::Skipped(reason) => {
                if reason != Reason::Frame {
                    self.note_gap();
                    self.stacker.gap(self.headings.may_end_in_row());
                    self.add_finished(batch);
                }
                batch.skipped.add(reason, number, line.count.into(), bytes);
            }
            LineKind::Separators => {
                self.note_gap();
                self.stacker.separator_line(self.headings.may_end_in_row());
                self.undecided.push_back((number, bytes[..bytes.len().min(QUOTED)].into()));
                self.skip_padding(number.saturating_sub(MAX_ORDER as u64), batch);
            }
        }
        self.add_finished(batch);
    }

    /// Whether each grid has a header, and the next has none yet.
    #[inline]
    fn lacks_header(&mut self) -> bool {
        self.layout.header == Header::Always
            && self.stacker.notes().is_empty()
            && !self.headings.claim_header()
    }

    /// Whether a line that could be a heading stands where only a row can.
    fn can_only_be_row(&self, kind: LineKind) -> bool {
        let (options, rows) = (&self.selector.options, self.stacker.notes().len());
        let height = if options.rectangle { usize::MAX } else { self.stacker.width() };
        let is_inside = !self.stacker.is_after_gap() && (1..height).contains(&rows);
        let starts_stacked_grid =
            options.order.is_some() && rows == 0 && self.layout.header != Header::Always;
        match kind {
            LineKind::Number => is_inside && !self.headings.allow_number(),
            _ => is_inside || starts_stacked_grid && !self.headings.allow_text(),
        }
    }

    #[inline]
    fn note_gap(&mut self) {
        if self.stacker.notes().is_empty() {
            self.headings.note_gap();
        }
    }

    fn claim(&mut self, line: u64, bytes: &[u8], batch: &mut Batch) {
        self.stacker.words();
        self.add_finished(batch);
        self.headings.settle(self.layout.width, batch);
        self.selector.select(
            &Record { line, value: Value::Plain(self.bare(bytes).into()) },
            0,
            batch,
        );
        self.ledger.in_grids += 1;
    }

    fn heading(
        &mut self,
        kind: LineKind,
        line: u64,
        (all, start, end): RowCells,
        bytes: &[u8],
        batch: &mut Batch,
    ) {
        let text = text::trim(&self.bare(bytes)).into();
        let cells = (kind == LineKind::Words).then(|| {
            let mut cells = Cells::default();
            cells.extend(all, start, end);
            cells
        });
        let has_gap_above = self.stacker.is_after_gap();
        self.stacker.words();
        self.add_finished(batch);
        if kind == LineKind::Header {
            let most = if self.selector.options.keeps_labels { MAX_ROW_TOKENS } else { 0 };
            let labels = self.tokens(bytes, most).into_iter().filter(|label| !label.is_empty());
            self.column_labels = match self.layout.is_packed {
                true => String::from_iter(labels).chars().map(Into::into).collect(),
                false => labels.collect(),
            };
        }
        let heading =
            Waiting { line, kind, text, cells, has_gap_above, has_gap_below: false, instead: None };
        self.headings.push(heading, batch);
    }

    #[inline]
    fn row(&mut self, kind: LineKind, line: u64, cells: RowCells, bytes: &[u8]) {
        let has_signs = kind == LineKind::RowWithSigns || self.signs.is_waiting();
        let drawn = has_signs.then(|| self.bare(bytes)).map(|text| self.signs.drawn_row(&text));
        match self.layout.prefix {
            Some(_) => self.signs.note_row(self.bare(bytes).as_bytes()),
            None => self.signs.note_row(bytes),
        }
        let label = self.layout.has_row_labels.then(|| self.tokens(bytes, 1).into_iter().next());
        let drawing = Drawing::of(drawn.as_deref());
        self.stacker.row(cells, Note { line, label: label.flatten(), drawn }, drawing);
    }

    /// Skips the lines of separators before this line, which no grid has taken.
    fn skip_padding(&mut self, before: u64, batch: &mut Batch) {
        while let Some((line, bytes)) = self.undecided.pop_front_if(|(line, _)| *line < before) {
            batch.skipped.add(Reason::Padding, line, 1, &bytes);
        }
    }

    #[inline]
    fn add_finished(&mut self, batch: &mut Batch) {
        while let Some(stack) = self.stacker.take_finished() {
            self.add_grid(stack, batch);
        }
    }

    fn add_grid(&mut self, stack: Stack<Note>, batch: &mut Batch) {
        let Stack { mut grid, notes, width, blank_rows_above } = stack;
        let (layout, options) = (self.layout, &self.selector.options);
        let mut line = notes[0].line - blank_rows_above.unwrap_or(0) as u64;
        self.ledger.in_grids += notes.len() as u64;
        if grid.widths.len() > notes.len() {
            self.take_blank_rows(line..line + grid.widths.len() as u64);
        }
        // Words above a grid that lacks one row are its damaged first row, and no header.
        let lacks_one_row = !options.rectangle && grid.widths.len() + 1 == width;
        if lacks_one_row && let Some(first) = self.headings.take_row(line - 1) {
            let rest = std::mem::take(&mut grid);
            std::iter::once(first).chain(rest.rows()).for_each(|row| grid.push_row(&row));
            self.ledger.in_grids += 1;
            line -= 1;
        }
        self.headings.settle(width, batch);
        // Rows of blanks may have been added under it.
        let last_line = notes[notes.len() - 1].line.max(line + grid.widths.len() as u64 - 1);
        let finished = Finished {
            layout,
            options,
            notes: &notes,
            first_line: line,
            column_labels: &self.column_labels,
        };
        let value =
            blank_rows_above.map_or_else(|why| Value::Broken(why.into()), |_| finished.value(grid));
        self.selector.select(&Record { line, value }, 0, batch);
        batch.end_item_at(last_line);
        self.skip_padding(line, batch);
    }

    /// Counts the lines of separators among these as rows of a grid.
    fn take_blank_rows(&mut self, lines: Range<u64>) {
        let before = self.undecided.len();
        self.undecided.retain(|(line, _)| !lines.contains(line));
        self.ledger.in_grids += (before - self.undecided.len()) as u64;
    }

    /// The line that the bytes start with, without its markup and prefix.
    fn bare(&self, bytes: &[u8]) -> String {
        let line = text::decode(&bytes[..text::line_at(bytes, 0).0]);
        bare(&line, self.layout.prefix.as_ref(), self.selector.options.alphabet).text.into()
    }

    /// The first tokens of that line.
    fn tokens(&self, bytes: &[u8], most: usize) -> Vec<String> {
        let line = self.bare(bytes);
        let tokens = self.layout.splitter.tokens(&line, self.layout.indent + most);
        unindented(self.layout, &tokens).iter().take(most).map(|token| token.to_string()).collect()
    }
}
