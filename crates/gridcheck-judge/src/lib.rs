//! Judges what `gridcheck-read` has read by the rules that a user chose, and says why in words.
//!
//! **Internal.** This crate has no stable API. Depend on `gridcheck` instead.

mod case;
mod faults;
mod finding;
mod hints;
mod kind;
mod labels;
mod policy;
mod rules;
mod verdicts;

pub use case::{Case, Outcome};
pub use faults::{FaultFinder, Faults};
pub use finding::{Finding, findings};
pub use hints::Hints;
pub use kind::Kind;
pub use policy::{Boxes, Checkers, Policy};
pub use rules::describe_rules;
pub use verdicts::{Verdicts, judge_item};
