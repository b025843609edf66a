//! Gives the fields of a record their roles, as the plan says.
//!
//! Every record of every format comes through here, and each leaves at least one item in the batch.

mod extra;
mod follow;
mod guard;
mod selector;

pub use selector::Selector;
