//! The lines above a grid: its title, size and header. What cannot be one of these is an error.

use gridcheck_common::{Cells, quote};

use super::Kind;
use crate::input::batch::Batch;
use crate::input::passed::Passed;
use crate::input::text;

/// No grid has more headings: a title, a count, a size and a header.
const MOST: usize = 4;

/// A line that waits for a grid to be the heading of.
pub(super) struct Heading {
    pub line: u64,
    pub kind: Kind,
    pub text: String,
    /// Its cells, in case it is the grid's damaged first row.
    pub cells: Option<Cells>,
    /// What stands under a title in place of its grid.
    pub instead: Option<String>,
}

/// What stood above the first grid. Later grids may have no more.
struct Allowance {
    texts: usize,
    number: bool,
    title: Option<String>,
}

#[derive(Default)]
pub(super) struct Headings {
    waiting: Vec<Heading>,
    allowance: Option<Allowance>,
}

impl Headings {
    /// Whether there has been a grid, and no heading since.
    #[inline]
    pub fn are_settled(&self) -> bool {
        self.waiting.is_empty() && self.allowance.is_some()
    }

    /// Whether nothing at all came before the open grid.
    pub fn are_at_start(&self) -> bool {
        self.waiting.is_empty() && self.allowance.is_none()
    }

    pub fn allow_text(&self) -> bool {
        self.allowance.as_ref().is_none_or(|allowance| allowance.texts > 0)
    }

    pub fn allow_number(&self) -> bool {
        self.allowance.as_ref().is_some_and(|allowance| allowance.number) || self.has_number()
    }

    #[inline]
    pub fn may_end_in_row(&self) -> bool {
        self.waiting.last().is_some_and(|heading| heading.cells.is_some())
    }

    /// Takes back the heading on this line as a row, if it could be one.
    pub fn take_row(&mut self, line: u64) -> Option<Cells> {
        self.waiting.pop_if(|heading| heading.cells.is_some() && heading.line == line)?.cells
    }

    pub fn push(&mut self, heading: Heading, batch: &mut Batch) {
        let title = self.allowance.as_ref().and_then(|allowance| allowance.title.as_deref());
        let is_title = |heading: &Heading| {
            title.is_some_and(|title| same_but_for_numbers(title, &heading.text))
        };
        // "Grid 2" and then "No solution" are one failed record.
        if let Some(last) =
            self.waiting.last_mut().filter(|last| last.instead.is_none() && is_title(last))
            && heading.kind == Kind::Text
            && !is_title(&heading)
        {
            last.instead = Some(heading.text);
            return;
        }
        self.waiting.push(heading);
        self.reject_all_but(MOST, batch);
    }

    /// Makes an error of each heading before the last `kept`.
    pub fn reject_all_but(&mut self, kept: usize, batch: &mut Batch) {
        for Heading { line, text, instead, .. } in
            self.waiting.drain(..self.waiting.len().saturating_sub(kept))
        {
            let message = match instead {
                Some(instead) => {
                    format!("{} has no grid under it, but {}", quote(&text), quote(&instead))
                }
                None => format!("{} is neither a row nor the title of a grid", quote(&text)),
            };
            batch.push_error(line, message);
        }
    }

    /// Passes over the headings that a grid may have, and rejects those before them.
    pub fn settle(&mut self, batch: &mut Batch) {
        let (mut texts, mut numbers) = match &self.allowance {
            Some(allowance) => (allowance.texts, usize::from(allowance.number)),
            None => (1 + usize::from(self.may_end_in_row()), 2),
        };
        let mut headers = 1;
        let accepted = self.waiting.iter().rev().take_while(|heading| {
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
        self.reject_all_but(accepted.count(), batch);
        if self.allowance.is_none() {
            let texts = || {
                self.waiting
                    .iter()
                    .filter(|heading| matches!(heading.kind, Kind::Text | Kind::Wordy))
            };
            let title = texts().next().map(|heading| heading.text.clone());
            self.allowance =
                Some(Allowance { texts: texts().count(), number: self.has_number(), title });
        }
        batch.passed.extend(self.waiting.drain(..).map(|heading| match heading.kind {
            Kind::Number => (heading.line, Passed::Number),
            Kind::Text => (heading.line, Passed::Title),
            _ => (heading.line, Passed::Header),
        }));
    }

    fn has_number(&self) -> bool {
        self.waiting.iter().any(|heading| heading.kind == Kind::Number)
    }
}

fn same_but_for_numbers(a: &str, b: &str) -> bool {
    let letters = |text| str::chars(text).filter(|letter| !letter.is_ascii_digit());
    letters(a).eq(letters(b))
}
