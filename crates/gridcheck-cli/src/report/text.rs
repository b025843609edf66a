//! The output for people. One grid is explained in full; several get a list and a summary.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use gridcheck_judge::{Case, Checkers, Outcome, Policy, findings};

use super::console::Printer;
use super::picture::Picture;
use super::tally::{SHOWN, Totals};

/// In a list of failures, so many violations stand for a grid without `--all`.
const LISTED: usize = 3;

pub struct Failure {
    /// `file:line`.
    pub place: String,
    pub number: u64,
    pub case: Option<Case>,
    pub outcome: Outcome,
}

pub struct Text<'a> {
    checkers: Checkers<'a>,
    good: Style,
    bad: Style,
    all: bool,
    has_several: bool,
    /// The first grid, if it has failed, until it is certain whether it is the only one.
    first: Option<Failure>,
    listed: u64,
}

impl<'a> Text<'a> {
    pub fn new(policy: &'a Policy, colour: bool, all: bool, has_several: bool) -> Self {
        let style = |hue: AnsiColor| if colour { hue.on_default().bold() } else { Style::new() };
        let (good, bad) = (style(AnsiColor::Green), style(AnsiColor::Red));
        Self {
            checkers: Checkers::new(policy),
            good,
            bad,
            all,
            has_several,
            first: None,
            listed: 0,
        }
    }

    pub fn expect_several(&mut self, out: &mut Printer) {
        self.has_several = true;
        if let Some(first) = self.first.take() {
            self.add(first, out);
        }
    }

    pub fn add(&mut self, failure: Failure, out: &mut Printer) {
        if !self.has_several {
            return self.first = Some(failure);
        }
        let (Failure { place, number, case, outcome }, bad) = (&failure, self.bad);
        self.listed += 1;
        match (case, outcome) {
            (_, Outcome::Error(message)) => {
                _ = writeln!(out, "{place}: {bad}ERROR{bad:#} in grid {number}: {message}")
            }
            (case, _) => {
                _ = writeln!(out, "{place}: {bad}INVALID{bad:#} grid {number}");
                case.iter().for_each(|case| self.reasons(case, outcome, LISTED, out, |_| ()));
            }
        }
    }

    /// Prints each violation as it is found, and passes its cells to `mark`.
    fn reasons(
        &mut self,
        case: &Case,
        outcome: &Outcome,
        limit: usize,
        out: &mut Printer,
        mut mark: impl FnMut(&[(usize, usize)]),
    ) {
        let mut findings = findings(case, outcome, &mut self.checkers, 1);
        for finding in findings.by_ref().take(if self.all { usize::MAX } else { limit }) {
            _ = writeln!(out, "  {}", finding.message);
            mark(&finding.cells);
            if out.has_failed() {
                return;
            }
        }
        if findings.next().is_some() {
            out.print(b"  and more; --all shows every violation\n");
        }
    }

    /// `above_summary` prints what goes between the failures and the summary line.
    pub fn finish(
        mut self,
        Totals { grids, valid, unreadable }: Totals,
        out: &mut Printer,
        above_summary: impl FnOnce(&mut Printer),
    ) {
        let (good, bad) = (self.good, self.bad);
        match self.first.take() {
            Some(Failure { place, outcome: Outcome::Error(message), .. }) => {
                out.tell(&format!("error: {place}: {message}"))
            }
            Some(Failure { case: Some(case), outcome, .. }) => {
                _ = writeln!(out, "{bad}INVALID{bad:#}");
                let mut picture = Picture::new(&case);
                self.reasons(&case, &outcome, SHOWN, out, |cells| picture.mark(cells));
                out.print(picture.draw(&mut self.checkers, bad).as_bytes());
            }
            _ if self.has_several => {
                let (unlisted, invalid) = (grids - valid - self.listed, grids - valid - unreadable);
                if !self.all && self.listed == SHOWN as u64 && unlisted > 0 {
                    _ = writeln!(out, "and {unlisted} more; --all shows every failure");
                }
                above_summary(out);
                _ = writeln!(
                    out,
                    "{grids} grids: {valid} valid, {invalid} invalid, {unreadable} unreadable"
                );
            }
            _ if valid == 1 => _ = writeln!(out, "{good}VALID{good:#}"),
            _ => {}
        }
    }
}
