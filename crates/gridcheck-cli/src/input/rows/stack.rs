//! Stacks rows into grids, and decides where each grid ends .

use std::collections::VecDeque;

use gridcheck_common::{Cells, MAX_ORDER, Mark};

use super::headings::{Heading, Headings};
use super::open::Open;
use super::{Kind, Layout, Line};
use crate::input::batch::Batch;
use crate::input::passed::Passed;
use crate::input::reader::{Assembler, Chunk, Piece};
use crate::input::{Options, order_limit, text};

pub(super) struct Stacker<'a> {
    layout: &'a Layout,
    options: Options<'a>,
    open: Open,
    headings: Headings,
    /// A blank line, or the like, has come since the last row.
    after_break: bool,
    /// The lines of nothing but separators since the last row.
    empties: usize,
    /// The lines of separators that may yet turn out to be rows.
    undecided: VecDeque<u64>,
}

impl Assembler for Stacker<'_> {
    fn add(&mut self, chunk: Chunk, lines_before: u64, piece: &Piece, batch: &mut Batch) {
        let mut start = Mark::default();
        let mut index = 0;
        while let Some(line) = piece.lines.get(index) {
            let number = lines_before + index as u64 + 1;
            if let Some(order) = self.plain_grid(&piece.lines[index..], start)
                && batch.push_plain(
                    number,
                    order,
                    &piece.cells.codes[start.codes..][..order * order],
                    None,
                )
            {
                index += order;
                start = piece.lines[index - 1].cells_end;
                continue;
            }
            index += 1;
            let row = (&piece.cells, std::mem::replace(&mut start, line.cells_end), line.cells_end);
            match line.kind {
                Kind::Row => self.row(number, row, batch),
                Kind::Wordy | Kind::Number if self.is_row_here(line.kind) => {
                    self.row(number, row, batch)
                }
                Kind::Aside(kind) => {
                    let bytes = &chunk.bytes[line.start..];
                    if kind != Passed::Frame || bytes.trim_ascii_start().starts_with(b"```") {
                        self.pause(batch);
                    }
                    batch.passed.extend((kind != Passed::Blank).then_some((number, kind)));
                }
                Kind::Empty => {
                    self.pause(batch);
                    self.empties += 1;
                    self.undecided.push_back(number);
                    self.pass_empties(number.saturating_sub(MAX_ORDER as u64), batch);
                }
                kind => {
                    let end = text::line_at(chunk.bytes, line.start).0;
                    let text = text::trim(&text::decode(&chunk.bytes[line.start..end])).into();
                    let mut cells = Cells::default();
                    cells.extend(row.0, row.1, row.2);
                    let cells = (kind == Kind::Wordy).then_some(cells);
                    self.finish(true, batch);
                    self.empties = 0;
                    self.headings
                        .push(Heading { line: number, kind, text, cells, instead: None }, batch);
                }
            }
            if self.open.rows() > MAX_ORDER {
                let advice = "if these are many grids with nothing between them, give --order";
                batch.failure = Some(format!("line {number}: {}; {advice}", order_limit()));
                return;
            }
        }
        if let Some(failure) = &mut batch.failure {
            *failure = format!("line {}: {failure}", lines_before + piece.lines.len() as u64 + 1);
        } else if chunk.is_last {
            self.finish(false, batch);
            self.headings.reject_all_but(0, batch);
            self.pass_empties(u64::MAX, batch);
        }
    }
}

impl<'a> Stacker<'a> {
    pub fn new(layout: &'a Layout, options: Options<'a>) -> Self {
        let (open, headings, undecided) = Default::default();
        Self { layout, options, open, headings, after_break: false, empties: 0, undecided }
    }

    /// The order of the grid that these lines start with, if it is square beyond doubt.
    #[inline]
    fn plain_grid(&self, lines: &[Line], start: Mark) -> Option<usize> {
        let is_fresh = self.open.rows() == 0 && self.empties == 0 && self.headings.are_settled();
        let order = lines[0].cells_end.codes - start.codes;
        if !is_fresh
            || order < 2
            || !self.options.fast_paths
            || !self.options.alphabet.suits_batches()
        {
            return None;
        }
        let is_row = |(line, rows): (&Line, usize)| {
            line.kind == Kind::Row && line.cells_end.codes == start.codes + rows * order
        };
        let ends = self.options.order == Some(order)
            || lines.get(order)?.kind == Kind::Aside(Passed::Blank);
        (ends && lines.get(..order)?.iter().zip(1..).all(is_row)).then_some(order)
    }

    /// Whether a line that could be a heading stands where only a row can.
    fn is_row_here(&self, kind: Kind) -> bool {
        let inside = !self.after_break && (1..self.open.width).contains(&self.open.rows());
        let starts_stacked_grid = self.options.order.is_some() && self.open.rows() == 0;
        match kind {
            Kind::Number => inside && !self.headings.allow_number(),
            _ => inside || starts_stacked_grid && !self.headings.allow_text(),
        }
    }

    #[inline]
    fn row(&mut self, line: u64, (cells, start, end): (&Cells, Mark, Mark), batch: &mut Batch) {
        if self.after_break && self.open.rows() > 0 && end.codes - start.codes != self.open.width {
            self.finish(true, batch);
        }
        if self.after_break || self.open.rows() == 0 {
            self.open.start_piece(line, std::mem::take(&mut self.empties));
            self.after_break = false;
        }
        self.open.push(cells, start, end);
        if self.open.rows() >= self.open.width.min(self.options.order.unwrap_or(usize::MAX)) {
            self.cut(batch);
        }
    }

    /// Ends the open grid if it has outgrown its pieces, or reached `--order`.
    fn cut(&mut self, batch: &mut Batch) {
        let open = &mut self.open;
        let order = self
            .options
            .order
            .filter(|order| open.grid.widths.last() == Some(order) || open.width == *order);
        let stacked = order.is_some_and(|order| open.rows() >= order);
        if open.pieces.len() == 1 && (open.pieces[0].empties == 0 || !self.options.blanks_allowed) {
            if stacked {
                self.finish(true, batch);
            }
        } else if open.rows() > open.width && (open.pieces.len() > 1 || stacked) {
            // In a stack, lines of separators are rows of blanks, and the grid goes on below them.
            let before = open.rows_before_last_piece()
                + open.pieces.iter().map(|p| p.empties).sum::<usize>();
            let has_gap = open.pieces.last().is_some_and(|piece| piece.empties > 0);
            let keep = if stacked && has_gap && self.options.blanks_allowed {
                open.width.saturating_sub(before)
            } else {
                0
            };
            if keep == 0 && open.pieces.len() == 1 {
                return;
            }
            let rest = open.split_off(keep);
            self.empties = rest.pieces[0].empties;
            self.finish(true, batch);
            (self.open, self.empties) = (rest, 0);
            self.cut(batch);
        }
    }

    /// At a blank line or the like, a grid ends if it has rows enough.
    #[inline]
    fn pause(&mut self, batch: &mut Batch) {
        if self.open.rows() + usize::from(self.headings.may_end_in_row()) >= self.open.width {
            self.finish(true, batch);
        }
        self.after_break = true;
    }

    /// Notes as padding the lines of separators before this line, which no grid has taken.
    fn pass_empties(&mut self, before: u64, batch: &mut Batch) {
        while let Some(line) = self.undecided.pop_front_if(|line| *line < before) {
            batch.passed.push((line, Passed::Padding));
        }
    }

    /// Ends the open grid. `more_follows` if a line of separators after it may be a divider.
    fn finish(&mut self, more_follows: bool, batch: &mut Batch) {
        let Some(first) = self.open.pieces.first().copied() else { return };
        let mut line = first.line;
        let divided = !self.headings.are_at_start();
        let filled = self.fill([first.empties, self.empties], [divided, more_follows], &mut line);
        if self.open.rows() + 1 == self.open.width
            && let Some(row) = self.headings.take_row(line - 1)
        {
            self.open.prepend(&row);
            line -= 1;
        }
        self.headings.settle(batch);
        match filled {
            Ok(()) if self.open.grid.widths == [1] && self.options.order != Some(1) => {
                batch.push_error(line, "a lone cell is a grid only with --order 1");
            }
            Ok(()) => batch.push_grid(line, &mut self.open.grid, None, self.options.alphabet),
            Err(message) => batch.push_error(line, message),
        }
        self.pass_empties(line, batch);
        self.open.clear();
    }

    /// Takes lines of separators for rows of blanks, if that makes the grid square.
    fn fill(
        &mut self,
        ends: [usize; 2],
        dividers: [bool; 2],
        line: &mut u64,
    ) -> Result<(), &'static str> {
        let lacking = self.open.width.saturating_sub(self.open.rows());
        let inner = self.open.inner_empties();
        let need =
            lacking.checked_sub(inner).filter(|&need| lacking > 0 && need <= ends[0] + ends[1]);
        let Some(need) = need.filter(|_| !self.layout.packed) else { return Ok(()) };
        let spare = [0, 1].map(|end| ends[end].saturating_sub(dividers[end].into()));
        let choice = |[above, below]: [usize; 2]| {
            (above + below == need
                || above + below > need && (need == 0 || above == 0 || below == 0))
                .then(|| above.min(need))
        };
        let above = choice(spare).or(choice(ends)).ok_or(
            "the grid needs a row of blanks, which could be the empty line above it or the one below; \
             write its blanks as 0 or .",
        )?;
        self.open.fill(above, need - above);
        self.empties -= need - above;
        *line -= above as u64;
        let rows = *line..*line + self.open.rows() as u64;
        self.undecided.retain(|line| !rows.contains(line));
        Ok(())
    }
}
