//! The output for people. One grid is explained in full; several get a list and a summary.

use anstyle::{AnsiColor, Style};
use gridcheck_common::{Case, Checkers, Outcome};

use super::{SHOWN, Totals, picture};

/// In a list of failures, so many violations stand for a grid without `--all`.
const LISTED: usize = 3;

pub struct Failure<'a> {
    /// `file:line`.
    pub place: String,
    pub number: u64,
    pub case: Option<&'a Case>,
    pub outcome: &'a Outcome,
}

pub struct Text {
    good: Style,
    bad: Style,
    all: bool,
    several_sources: bool,
    /// The list of failures, until it is certain that there are several grids.
    list: String,
    listed: u64,
    /// What to print if the first grid is the only one and has failed: its report, or its error.
    alone: Option<Result<String, String>>,
}

impl Text {
    pub fn new(colour: bool, all: bool, several_sources: bool) -> Self {
        let style = |hue: AnsiColor| if colour { hue.on_default().bold() } else { Style::new() };
        let (good, bad) = (style(AnsiColor::Green), style(AnsiColor::Red));
        Self { good, bad, all, several_sources, list: String::new(), listed: 0, alone: None }
    }

    pub fn add(
        &mut self,
        Failure { place, number, case, outcome }: Failure,
        is_first: bool,
        checkers: &mut Checkers,
    ) {
        let bad = self.bad;
        self.listed += 1;
        let (Some(case), Outcome::Invalid(_)) = (case, outcome) else {
            let message = if let Outcome::Error(message) = outcome { message } else { "" };
            self.list += &format!("{place}: {bad}ERROR{bad:#} in grid {number}: {message}\n");
            self.alone = is_first.then(|| Err(format!("{place}: {message}")));
            return;
        };
        let [listed, shown] = if self.all { [usize::MAX; 2] } else { [LISTED, SHOWN] };
        let findings = case.findings(
            outcome,
            checkers,
            1,
            if is_first { shown } else { listed }.saturating_add(1),
        );
        let reasons = |limit: usize| {
            let lines =
                findings.iter().take(limit).map(|finding| format!("  {}\n", finding.message));
            let more = (findings.len() > limit)
                .then(|| "  and more; --all shows every violation\n".into());
            lines.chain(more).collect::<String>()
        };
        self.list += &format!("{place}: {bad}INVALID{bad:#} grid {number}\n{}", reasons(listed));
        self.alone = is_first.then(|| {
            let picture =
                picture::draw(case, &findings[..findings.len().min(shown)], checkers, bad);
            Ok(format!("{bad}INVALID{bad:#}\n{}{picture}", reasons(shown)))
        });
    }

    /// What can be printed now that there have been this many grids.
    pub fn take_ready(&mut self, grids: u64) -> String {
        if grids > 1 || self.several_sources {
            std::mem::take(&mut self.list)
        } else {
            String::new()
        }
    }

    /// The rest of the output, and an error to tell instead if there was nothing else.
    pub fn finish(self, Totals { grids, valid, unreadable }: Totals) -> (String, Option<String>) {
        let good = self.good;
        if grids == 1 && !self.several_sources {
            return match self.alone {
                Some(Ok(report)) => (report, None),
                Some(Err(error)) => (String::new(), Some(error)),
                None if valid == 1 => (format!("{good}VALID{good:#}\n"), None),
                None => (String::new(), None),
            };
        }
        let mut out = self.list;
        let unlisted = grids - valid - self.listed;
        if !self.all && self.listed == SHOWN as u64 && unlisted > 0 {
            out += &format!("and {unlisted} more; --all shows every failure\n");
        }
        let invalid = grids - valid - unreadable;
        (
            out + &format!(
                "{grids} grids: {valid} valid, {invalid} invalid, {unreadable} unreadable\n"
            ),
            None,
        )
    }
}
