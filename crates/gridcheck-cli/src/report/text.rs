//! The output for people. One grid is explained in full; several get a list and a summary.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use gridcheck_run::{Case, Checkers, GroupTable, Outcome, Policy, Totals, Verdict, violations};

use super::console::{Printer, SHOWN};
use super::flags::with_flags;
use super::groups::print_groups;
use super::picture::Picture;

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
        match outcome.error().as_ref().map(with_flags) {
            Some(why) => _ = writeln!(out, "{place}: {bad}ERROR{bad:#} in grid {number}: {why}"),
            None => {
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
        let mut violations = violations(case, outcome, &mut self.checkers, 1);
        for violation in violations.by_ref().take(if self.all { usize::MAX } else { limit }) {
            _ = writeln!(out, "  {}", violation.message);
            mark(&violation.cells);
            if out.has_failed() {
                return;
            }
        }
        if violations.next().is_some() {
            out.print(b"  and more; --all shows every violation\n");
        }
    }

    pub fn finish(&mut self, totals: Totals, groups: Option<GroupTable>, out: &mut Printer) {
        let Totals { grids, valid, invalid, unreadable, repeats, .. } = totals;
        let (good, bad) = (self.good, self.bad);
        match self.first.take() {
            Some(Failure { place, outcome, .. }) if outcome.verdict() == Verdict::Error => {
                let why = with_flags(&outcome.error().unwrap_or_default());
                out.tell(&format!("error: {place}: {why}"))
            }
            Some(Failure { case: Some(case), outcome, .. }) => {
                _ = writeln!(out, "{bad}INVALID{bad:#}");
                let mut picture = Picture::new(&case);
                self.reasons(&case, &outcome, SHOWN, out, |cells| picture.mark(cells));
                out.print(picture.draw(&mut self.checkers, bad).as_bytes());
            }
            _ if self.has_several => {
                let unlisted = grids - valid - self.listed;
                if !self.all && self.listed == SHOWN as u64 && unlisted > 0 {
                    _ = writeln!(out, "and {unlisted} more; --all shows every failure");
                }
                groups.into_iter().for_each(|groups| print_groups(groups, out));
                match repeats {
                    _ if !self.checkers.policy.finds_repeats() => {}
                    1 => out.print(b"1 grid is a repeat\n"),
                    _ => _ = writeln!(out, "{repeats} grids are repeats"),
                }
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
