//! Judges what `gridcheck-read` has read by the rules that a user chose, and says why in words.
//!
//! **Internal.** This crate has no stable API. Depend on `gridcheck` instead.

mod case;
mod checkers;
mod clashes;
mod decide;
mod doubts;
mod elements;
mod faults;
mod finding;
mod hints;
mod kind;
mod labels;
mod outcome;
mod policy;
mod rules;
mod score;
mod sets;
mod verdicts;
mod wording;

pub use case::Case;
pub use checkers::Checkers;
pub use faults::{FaultFinder, Faults};
pub use finding::findings;
pub use hints::{Advice, Hints};
pub use kind::Kind;
pub use outcome::Outcome;
pub use policy::{Boxes, Policy, Regions, requirement};
pub use rules::describe_rules;
pub use score::{Scorer, puzzle_flaw};
pub use sets::Sets;
pub use verdicts::{Verdicts, judge_item};
pub use wording::Finding;
