//! What is said of one grid. A line of the command's JSON is a [`Position`] and a [`Judgement`].

use gridcheck_read::Message;
use serde::Serialize;

use crate::judge::{Case, Kind, Outcome, SymbolRows, Verdict, Violation};
use crate::policy::Policy;

/// Where a grid lies in its source. A source that cannot be read has none of these.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Position {
    /// The number of the grid, from 1.
    pub index: Option<u64>,
    pub line: Option<u64>,
    pub order: Option<usize>,
}

/// A verdict with its reasons. The command words the message, and streams the violations.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Judgement<M = Message, V = Vec<Violation>> {
    pub verdict: Verdict,
    /// The first rule that is broken, or else `valid`, `undecided` or `unreadable`.
    pub kind: Kind,
    /// The cause of an ERROR.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<M>,
    /// The one solution of a puzzle that must have exactly one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<SymbolRows>,
    /// There are more violations than are listed.
    pub truncated: bool,
    pub violations: V,
}

impl Judgement {
    /// All but the violations, which the caller lists as far as it wants them.
    pub fn new(outcome: &Outcome, kind: Kind, case: &Case, policy: &Policy) -> Self {
        let solution = outcome.solution().map(|codes| case.symbol_rows(codes, &policy.alphabet));
        Self { solution, ..Self::without_grid(outcome, kind) }
    }

    pub fn without_grid(outcome: &Outcome, kind: Kind) -> Self {
        let (verdict, message) = (outcome.verdict(), outcome.error());
        Self { verdict, kind, message, solution: None, truncated: false, violations: Vec::new() }
    }
}
