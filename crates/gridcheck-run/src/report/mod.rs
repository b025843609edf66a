//! What a run has found. The command, Python, JavaScript and the page only show these values.

mod description;
mod grid;
mod groups;
mod hints;
mod tally;

use gridcheck_read::Message;
use serde::Serialize;

use crate::policy::Policy;

pub use grid::{Judgement, Position};
pub use groups::{Group, GroupTable, SortedGroups};
pub(crate) use tally::Tally;
pub use tally::{Judged, Totals};

/// The end of a run. Each grid's verdict has been passed on before, so that none need be kept.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub totals: Totals,
    /// The rules that were applied, in words.
    pub rules: String,
    /// Settings that were probably left out.
    pub hints: Vec<Message>,
    /// The verdicts counted by the keys of the request, if it has any.
    pub groups: Option<GroupTable>,
}

impl Report {
    pub(crate) fn new(mut tally: Tally, policy: &Policy) -> Self {
        Self {
            totals: tally.totals,
            groups: tally.take_groups(policy),
            rules: description::describe_rules(policy, &tally.orders, tally.has_signs),
            hints: tally.hints.finish(policy, &tally.orders),
        }
    }
}
