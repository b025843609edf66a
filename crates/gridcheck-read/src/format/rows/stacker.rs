//! Stacks rows into grids, and finds where each grid ends.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::classify::{LineKind, unindented};
use super::headings::{Headings, Waiting};
use super::layout::{Header, Rows};
use super::pending_grid::PendingGrid;
use super::scanned::{Line, Scanned, SquareRun};
use crate::batch::{Batch, Reason};
use crate::cell::address::column_letters;
use crate::cell::{Cells, Grid, Mark, Places};
use crate::field::Selector;
use crate::grid::margins::are_surely_cells;
use crate::grid::signs::Signs;
use crate::limits::{MAX_ORDER, MAX_ROW_TOKENS, ORDER_TOO_LARGE};
use crate::message::{Message, Setting, give, message};
use crate::record::{Record, Value};
use crate::source::chunk::Chunk;
use crate::text;

/// How much of a line of separators is kept to quote it.
const QUOTED: usize = 64;

pub struct Stacker<'a> {
    layout: &'a Rows,
    selector: &'a Selector<'a>,
    /// A grid of this width ends after as many rows, even with nothing under it.
    known_order: Option<usize>,
    pending: PendingGrid,
    headings: Headings<'a>,
    /// An empty line, or the like, has come since the last row or heading.
    is_after_gap: bool,
    /// The lines of nothing but separators since the last row.
    separator_lines: usize,
    /// Such lines that may yet turn out to be rows of blanks: their numbers, and enough to quote.
    undecided: VecDeque<(u64, Vec<u8>)>,
    /// The numbers of the rows that are in no finished grid, and their labels.
    row_lines: VecDeque<(u64, Option<String>)>,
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

/// The cells of one line, as a range of those of its chunk.
type Row<'c> = (&'c Cells, Mark, Mark);

/// How far the stacker has come in a chunk.
struct Cursor<'c> {
    bytes: &'c [u8],
    scanned: &'c Scanned,
    /// The number of the next line, and where its cells start.
    line: u64,
    cells: Mark,
}

impl<'a> Stacker<'a> {
    pub fn new(layout: &'a Rows, selector: &'a Selector<'a>) -> Self {
        let (pending, is_after_gap, separator_lines, undecided, row_lines, ledger) =
            Default::default();
        let known_order =
            selector.options.order.or((layout.header == Header::Always).then_some(layout.width));
        let known_order = known_order.filter(|_| !selector.options.rectangle);
        let headings = Headings::new(layout, selector.options.alphabet);
        Self {
            layout,
            selector,
            known_order,
            pending,
            headings,
            is_after_gap,
            separator_lines,
            undecided,
            row_lines,
            column_labels: Vec::new(),
            signs: Signs::default(),
            ledger,
        }
    }

    pub fn add(&mut self, chunk: Chunk, lines_before: u64, scanned: &Scanned, batch: &mut Batch) {
        let mut cursor =
            Cursor { bytes: chunk.bytes, scanned, line: lines_before + 1, cells: Mark::default() };
        let failure = self.add_all(&mut cursor, batch).err().or(scanned.failure.map(Into::into));
        batch.failure = failure.map(|why| message![format!("line {}: ", cursor.line), why]);
        let is_last = chunk.is_last && batch.failure.is_none();
        if is_last {
            self.finish(false, batch);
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
                self.is_after_gap = true;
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
                    self.is_after_gap = false;
                    (order, order as u64)
                }
                _ => {
                    let row = (all, start, line.cells_end());
                    self.line(line, number, row, &cursor.bytes[line.start as usize..], batch);
                    (1, line.count.into())
                }
            };
            if self.pending.rows() > MAX_ORDER {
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
        let is_fresh =
            self.pending.rows() == 0 && self.separator_lines == 0 && self.headings.are_idle();
        is_fresh
            && !self.signs.is_waiting()
            && options.fast_paths
            && options.alphabet.suits_batches()
            && options.sheet_column.is_none()
            && !options.keeps_labels
            && !self.has_guessed_labels()
            && self.layout.header != Header::Always
    }

    /// Whether each grid loses its first column only because the first grid had labels there.
    #[inline]
    fn has_guessed_labels(&self) -> bool {
        self.layout.has_row_labels && self.selector.options.row_labels.is_none()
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
    fn line(&mut self, line: &Line, number: u64, row: Row, bytes: &[u8], batch: &mut Batch) {
        match line.kind {
            LineKind::Row if self.lacks_header() => {
                self.heading(LineKind::Header, number, row, bytes, batch)
            }
            LineKind::Row => self.row(number, row, bytes, batch),
            LineKind::RowWithSigns => {
                self.signs.add_row(number, &first_line(bytes));
                self.row(number, row, bytes, batch)
            }
            LineKind::Signs => {
                self.signs.add_between(&first_line(bytes));
                self.ledger.in_grids += 1;
            }
            LineKind::Claim => {
                self.finish(true, batch);
                self.headings.settle(self.layout.width, batch);
                self.selector.select(
                    &Record { line: number, value: Value::Plain(first_line(bytes)) },
                    0,
                    batch,
                );
                self.ledger.in_grids += 1;
            }
            LineKind::Words | LineKind::Number if self.can_only_be_row(line.kind) => {
                self.row(number, row, bytes, batch)
            }
            LineKind::Words | LineKind::Number | LineKind::Text | LineKind::Header => {
                self.heading(line.kind, number, row, bytes, batch)
            }
            LineKind::Skipped(reason) => {
                if reason != Reason::Frame {
                    self.gap(batch);
                }
                batch.skipped.add(reason, number, line.count.into(), bytes);
            }
            LineKind::Separators => {
                self.gap(batch);
                self.separator_lines += 1;
                self.undecided.push_back((number, bytes[..bytes.len().min(QUOTED)].into()));
                self.skip_padding(number.saturating_sub(MAX_ORDER as u64), batch);
            }
        }
    }

    /// Whether the user has said that each grid has a header, and the next has none yet.
    #[inline]
    fn lacks_header(&mut self) -> bool {
        self.layout.header == Header::Always
            && self.pending.rows() == 0
            && !self.headings.claim_header()
    }

    /// Whether a line that could be a heading stands where only a row can.
    fn can_only_be_row(&self, kind: LineKind) -> bool {
        let height = if self.selector.options.rectangle { usize::MAX } else { self.pending.width };
        let is_inside = !self.is_after_gap && (1..height).contains(&self.pending.rows());
        let starts_stacked_grid = self.selector.options.order.is_some()
            && self.pending.rows() == 0
            && self.layout.header != Header::Always;
        match kind {
            LineKind::Number => is_inside && !self.headings.allow_number(),
            _ => is_inside || starts_stacked_grid && !self.headings.allow_text(),
        }
    }

    fn heading(
        &mut self,
        kind: LineKind,
        line: u64,
        (all, start, end): Row,
        bytes: &[u8],
        batch: &mut Batch,
    ) {
        let text = text::trim(&first_line(bytes)).into();
        let cells = (kind == LineKind::Words).then(|| {
            let mut cells = Cells::default();
            cells.extend(all, start, end);
            cells
        });
        self.finish(true, batch);
        self.separator_lines = 0;
        if kind == LineKind::Header {
            let most = if self.selector.options.keeps_labels { MAX_ROW_TOKENS } else { 0 };
            let labels = self.tokens(bytes, most).into_iter().filter(|label| !label.is_empty());
            self.column_labels = match self.layout.is_packed {
                true => String::from_iter(labels).chars().map(Into::into).collect(),
                false => labels.collect(),
            };
        }
        let has_gap_above = std::mem::take(&mut self.is_after_gap);
        let heading =
            Waiting { line, kind, text, cells, has_gap_above, has_gap_below: false, instead: None };
        self.headings.push(heading, batch);
    }

    #[inline]
    fn row(&mut self, line: u64, (cells, start, end): Row, bytes: &[u8], batch: &mut Batch) {
        if self.signs.is_waiting() {
            self.signs.add_row(line, &first_line(bytes));
        }
        self.signs.note_row(bytes);
        if self.is_after_gap
            && self.pending.rows() > 0
            && end.codes - start.codes != self.pending.width
        {
            self.finish(true, batch);
        }
        if std::mem::take(&mut self.is_after_gap) || self.pending.rows() == 0 {
            self.pending.start_section(line, std::mem::take(&mut self.separator_lines));
        }
        self.pending.push(cells, start, end);
        let label = self.layout.has_row_labels.then(|| self.tokens(bytes, 1).into_iter().next());
        self.row_lines.push_back((line, label.flatten()));
        if self.pending.rows() >= self.pending.width.min(self.known_order.unwrap_or(usize::MAX)) {
            self.end_if_complete(batch);
        }
    }

    /// Ends the pending grid if it has its known order, or if its last section has made it too tall.
    fn end_if_complete(&mut self, batch: &mut Batch) {
        let (pending, blanks_allowed) = (&mut self.pending, self.selector.options.blanks_allowed);
        let order = self
            .known_order
            .filter(|order| pending.grid.widths.last() == Some(order) || pending.width == *order);
        let is_stacked = order.is_some_and(|order| pending.rows() >= order);
        let is_plain =
            matches!(pending.sections[..], [only] if only.separator_lines == 0 || !blanks_allowed);
        if is_stacked && (is_plain || self.layout.header == Header::Always) {
            self.finish(true, batch);
        } else if !is_plain
            && pending.rows() > pending.width
            && (pending.sections.len() > 1 || is_stacked)
        {
            // In a stack, lines of separators are rows of blanks, and the grid goes on below them.
            let blank_rows: usize =
                pending.sections.iter().map(|section| section.separator_lines).sum();
            let has_gap =
                pending.sections.last().is_some_and(|section| section.separator_lines > 0);
            let keep = match is_stacked && has_gap && blanks_allowed {
                true => {
                    pending.width.saturating_sub(pending.rows_before_last_section() + blank_rows)
                }
                false => 0,
            };
            if keep == 0 && pending.sections.len() == 1 {
                return;
            }
            let rest = pending.split_off(keep);
            self.separator_lines = rest.sections[0].separator_lines;
            self.finish(true, batch);
            (self.pending, self.separator_lines) = (rest, 0);
            self.end_if_complete(batch);
        }
    }

    /// At an empty line or the like, a grid ends if it has rows enough.
    #[inline]
    fn gap(&mut self, batch: &mut Batch) {
        if self.pending.rows() == 0 {
            self.headings.note_gap();
        } else if self.selector.options.rectangle
            || self.pending.rows() + usize::from(self.headings.may_end_in_row())
                >= self.pending.width
        {
            self.finish(true, batch);
        }
        self.is_after_gap = true;
    }

    /// Skips the lines of separators before this line, which no grid has taken.
    fn skip_padding(&mut self, before: u64, batch: &mut Batch) {
        while let Some((line, bytes)) = self.undecided.pop_front_if(|(line, _)| *line < before) {
            batch.skipped.add(Reason::Padding, line, 1, &bytes);
        }
    }

    /// Ends the pending grid. `more_follows` if a line of separators after it may be a divider.
    fn finish(&mut self, more_follows: bool, batch: &mut Batch) {
        let Some(first) = self.pending.sections.first().copied() else { return };
        let mut line = first.line;
        self.ledger.in_grids += self.pending.rows() as u64;
        let (row_lines, labels): (Vec<_>, Vec<_>) =
            self.row_lines.drain(..self.pending.rows()).unzip();
        let (last_row, is_square) =
            (row_lines.last().copied().unwrap_or(line), !self.selector.options.rectangle);
        let dividers = [!self.headings.are_at_start(), more_follows];
        let filled =
            self.add_blank_rows([first.separator_lines, self.separator_lines], dividers, &mut line);
        if is_square
            && self.pending.rows() + 1 == self.pending.width
            && let Some(row) = self.headings.take_row(line - 1)
        {
            self.pending.prepend(&row);
            self.ledger.in_grids += 1;
            line -= 1;
        }
        self.headings.settle(self.pending.width, batch);
        // Rows of blanks may have been added under it.
        let last_line = last_row.max(line + self.pending.rows() as u64 - 1);
        let mut grid = self.pending.take();
        grid.places = self.addresses(&grid, line, &row_lines);
        self.signs.attach(&mut grid, &row_lines, self.layout.has_row_labels, last_row + 1);
        let edge = Vec::from_iter(labels.iter().flatten().map(String::as_str));
        let has_lost_cells = self.has_guessed_labels()
            && grid.width() == Some(self.layout.width)
            && are_surely_cells(&edge, self.selector.options.alphabet);
        if self.selector.options.keeps_labels {
            // The header may start with a corner.
            let across =
                &self.column_labels[self.column_labels.len().saturating_sub(self.layout.width)..];
            grid.places.get_or_insert_default().labels =
                [labels.into_iter().flatten().collect(), across.into()];
        }
        let value = match filled {
            Ok(()) if grid.widths == [1] && self.selector.options.order != Some(1) => {
                Value::Broken(message!["a lone cell is a grid only with ", Setting::Order.with(1)])
            }
            Ok(()) if has_lost_cells => Value::Broken(message![
                "its first column is no labels, as that of the first grid is; if it is after all, ",
                give(Setting::RowLabels.with("yes"))
            ]),
            Ok(()) => Value::Grid(grid.into()),
            Err(why) => Value::Broken(why.into()),
        };
        self.selector.select(&Record { line, value }, 0, batch);
        batch.end_item_at(last_line);
        self.skip_padding(line, batch);
    }

    /// The first tokens of the line that the bytes start with.
    fn tokens(&self, bytes: &[u8], most: usize) -> Vec<String> {
        let line = first_line(bytes);
        let tokens = self.layout.splitter.tokens(&line, self.layout.indent + most);
        unindented(self.layout, &tokens).iter().take(most).map(|token| token.to_string()).collect()
    }

    /// The rows and columns of a sheet that a grid lies in, from its first line and those of its rows.
    fn addresses(&self, grid: &Grid, first: u64, lines: &[u64]) -> Option<Box<Places>> {
        let Rows { indent, has_row_labels, is_packed, .. } = *self.layout;
        let left = self.selector.options.sheet_column.filter(|_| !is_packed)?;
        let left = left + indent + usize::from(has_row_labels);
        // Rows that were added fill the gaps between the others.
        let lines = match lines.len() == grid.widths.len() {
            true => lines.to_vec(),
            false => (first..).take(grid.widths.len()).collect(),
        };
        Some(Box::new(Places {
            rows: lines.iter().map(u64::to_string).collect(),
            columns: (left..left + grid.widths.iter().max()?).map(column_letters).collect(),
            are_addresses: true,
            ..Places::default()
        }))
    }

    /// Takes lines of separators for rows of blanks, if that makes the grid square.
    ///
    /// `ends` counts such lines above and below it, and `dividers` says if one of each may only part two grids.
    fn add_blank_rows(
        &mut self,
        ends: [usize; 2],
        dividers: [bool; 2],
        line: &mut u64,
    ) -> Result<(), &'static str> {
        let lacking = self.pending.width.saturating_sub(self.pending.rows());
        let need = lacking.checked_sub(self.pending.inner_separator_lines());
        let may_fill = lacking > 0 && !self.layout.is_packed && !self.selector.options.rectangle;
        let is_possible = |&need: &usize| may_fill && need <= ends[0] + ends[1];
        let Some(need) = need.filter(is_possible) else { return Ok(()) };
        let spare = [0, 1].map(|end| ends[end].saturating_sub(dividers[end].into()));
        let only_choice = |[above, below]: [usize; 2]| {
            let has_one_side = need == 0 || above == 0 || below == 0;
            (above + below == need || above + below > need && has_one_side).then(|| above.min(need))
        };
        let above = only_choice(spare).or(only_choice(ends)).ok_or(
            "the grid needs a row of blanks, which could be the empty line above it or the one below; \
             write its blanks as 0 or .",
        )?;
        self.pending.fill(above, need - above);
        self.separator_lines -= need - above;
        *line -= above as u64;
        let (rows, before) = (*line..*line + self.pending.rows() as u64, self.undecided.len());
        self.undecided.retain(|(line, _)| !rows.contains(line));
        self.ledger.in_grids += (before - self.undecided.len()) as u64;
        Ok(())
    }
}

fn first_line(bytes: &[u8]) -> Cow<'_, str> {
    text::decode(&bytes[..text::line_at(bytes, 0).0])
}
