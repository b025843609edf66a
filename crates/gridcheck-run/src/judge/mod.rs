//! Comes to the verdict on each grid of a batch, and finds the reasons for it.

mod case;
mod checkers;
mod clashes;
mod clues;
mod decide;
mod doubts;
mod elements;
mod faults;
mod finding;
mod kind;
mod labels;
mod outcome;
mod repeat;
mod score;
mod sets;
mod symbol_rows;
mod verdicts;
mod violation;
mod wording;

pub use case::Case;
pub use checkers::Checkers;
pub(crate) use clues::gather as gather_clues;
pub(crate) use doubts::puzzle_flaw;
pub(crate) use faults::{FaultFinder, Faults};
pub use finding::violations;
pub use kind::Kind;
pub use outcome::{Outcome, Verdict};
pub(crate) use repeat::{Likeness, Repeat};
pub(crate) use score::shares_solved;
pub(crate) use sets::Sets;
pub use symbol_rows::SymbolRows;
pub use verdicts::Verdicts;
pub(crate) use verdicts::judge_item;
pub use violation::Violation;
pub(crate) use wording::list;
