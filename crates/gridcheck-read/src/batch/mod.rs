//! What the reader hands on: grids and errors in input order, and what was skipped among them.

mod items;
mod skipped;

pub(crate) use items::narrow;
pub use items::{Batch, Item, MAX_RUN_ORDER, Pair, Part, Run};
pub(crate) use skipped::wrong_count;
pub use skipped::{Reason, Skipped};
