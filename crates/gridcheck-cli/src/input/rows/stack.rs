//! Stacks rows into grids, and decides where each grid ends and what its title is.

use std::collections::VecDeque;

use gridcheck_common::{Cells, MAX_ORDER, Mark, quote};

use super::open::Open;
use super::{Kind, Layout, Line};
use crate::input::batch::Batch;
use crate::input::passed::Passed;
use crate::input::reader::{Assembler, Chunk, Piece};
use crate::input::{Options, order_limit, text};

/// A line that waits for a grid to be the heading of.
struct Heading {
    line: u64,
    kind: Kind,
    text: String,
    /// Its cells, in case it is the grid's damaged first row.
    cells: Option<Cells>,
    /// What stands under a title in place of its grid.
    instead: Option<String>,
}

/// What stood above the first grid. Later grids may have no more.
struct Allowance {
    texts: usize,
    number: bool,
    title: Option<String>,
}

pub(super) struct Stacker<'a> {
    layout: &'a Layout,
    options: Options<'a>,
    open: Open,
    headings: Vec<Heading>,
    allowance: Option<Allowance>,
    /// A blank line, or the like, has come since the last row.
    after_break: bool,
    /// The lines of nothing but separators since the last row.
    empties: usize,
    /// The lines of separators that may yet turn out to be rows.
    undecided: VecDeque<u64>,
}

/// No grid has more headings: a title, a count, a size and a header.
const MOST_HEADINGS: usize = 4;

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
                    self.heading(Heading { line: number, kind, text, cells, instead: None }, batch);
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
            self.reject(self.headings.len(), batch);
            self.pass_empties(u64::MAX, batch);
        }
    }
}

impl<'a> Stacker<'a> {
    pub fn new(layout: &'a Layout, options: Options<'a>) -> Self {
        let (open, headings, undecided) = Default::default();
        Self {
            layout,
            options,
            open,
            headings,
            allowance: None,
            after_break: false,
            empties: 0,
            undecided,
        }
    }

    /// The order of the grid at the start of these lines, if it is square and nothing about it is in doubt.
    #[inline]
    fn plain_grid(&self, lines: &[Line], start: Mark) -> Option<usize> {
        let is_fresh = self.open.rows() == 0
            && self.empties == 0
            && self.headings.is_empty()
            && self.allowance.is_some();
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
        let (texts, number) = self.allowance.as_ref().map_or((1, false), |a| (a.texts, a.number));
        let inside = !self.after_break && (1..self.open.width).contains(&self.open.rows());
        let has_number = number || self.headings.iter().any(|heading| heading.kind == Kind::Number);
        match kind {
            Kind::Number => inside && !has_number,
            _ => inside || self.options.order.is_some() && texts == 0 && self.open.rows() == 0,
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
        let first_row = self.headings.last().is_some_and(|heading| heading.cells.is_some());
        if self.open.rows() + usize::from(first_row) >= self.open.width {
            self.finish(true, batch);
        }
        self.after_break = true;
    }

    fn heading(&mut self, heading: Heading, batch: &mut Batch) {
        self.finish(true, batch);
        self.empties = 0;
        let title = self.allowance.as_ref().and_then(|allowance| allowance.title.as_deref());
        let is_title = |heading: &Heading| {
            title.is_some_and(|title| same_but_for_numbers(title, &heading.text))
        };
        // "Grid 2" and then "No solution" are one failed record.
        if let Some(last) =
            self.headings.last_mut().filter(|last| last.instead.is_none() && is_title(last))
            && heading.kind == Kind::Text
            && !is_title(&heading)
        {
            last.instead = Some(heading.text);
            return;
        }
        self.headings.push(heading);
        self.reject(self.headings.len().saturating_sub(MOST_HEADINGS), batch);
    }

    /// Makes an error of each of the first `count` headings.
    fn reject(&mut self, count: usize, batch: &mut Batch) {
        for Heading { line, text, instead, .. } in self.headings.drain(..count) {
            let message = match instead {
                Some(instead) => {
                    format!("{} has no grid under it, but {}", quote(&text), quote(&instead))
                }
                None => format!("{} is neither a row nor the title of a grid", quote(&text)),
            };
            batch.push_error(line, message);
        }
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
        let divided = self.allowance.is_some() || !self.headings.is_empty();
        let filled = self.fill([first.empties, self.empties], [divided, more_follows], &mut line);
        if self.open.rows() + 1 == self.open.width
            && let Some(heading) = self.headings.pop_if(|h| h.cells.is_some() && h.line + 1 == line)
        {
            self.open.prepend(&heading.cells.unwrap_or_default());
            line = heading.line;
        }
        if !self.headings.is_empty() || self.allowance.is_none() {
            self.settle_headings(batch);
        }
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

    /// Passes over the headings that this grid may have, and rejects those before them.
    fn settle_headings(&mut self, batch: &mut Batch) {
        let has_header = self.headings.last().is_some_and(|heading| heading.kind == Kind::Wordy);
        let (mut texts, mut numbers) = match &self.allowance {
            Some(allowance) => (allowance.texts, usize::from(allowance.number)),
            None => (1 + usize::from(has_header), 2),
        };
        let mut headers = 1;
        let accepted = self.headings.iter().rev().take_while(|heading| {
            let (left, sound) = match heading.kind {
                Kind::Header => (&mut headers, true),
                Kind::Number => (&mut numbers, text::count(&heading.text).is_some()),
                _ => {
                    (&mut texts, heading.instead.is_none() && !text::reports_failure(&heading.text))
                }
            };
            let accepted = sound && *left > 0;
            *left -= usize::from(accepted);
            accepted
        });
        let rejected = self.headings.len() - accepted.count();
        self.reject(rejected, batch);
        let texts = || {
            self.headings.iter().filter(|heading| matches!(heading.kind, Kind::Text | Kind::Wordy))
        };
        self.allowance.get_or_insert_with(|| Allowance {
            texts: texts().count(),
            number: self.headings.iter().any(|heading| heading.kind == Kind::Number),
            title: texts().next().map(|heading| heading.text.clone()),
        });
        batch.passed.extend(self.headings.drain(..).map(|heading| match heading.kind {
            Kind::Number => (heading.line, Passed::Number),
            Kind::Text => (heading.line, Passed::Title),
            _ => (heading.line, Passed::Header),
        }));
    }
}

fn same_but_for_numbers(a: &str, b: &str) -> bool {
    let letters = |text| str::chars(text).filter(|letter| !letter.is_ascii_digit());
    letters(a).eq(letters(b))
}
