//! Gives the fields of a record their roles, and guards those that have none.
//!
//! Every record of every format comes through `selector`, and leaves at least one item in the batch.

pub mod choose;
pub mod column;
mod extra;
mod find;
mod follow;
mod guard;
pub mod names;
pub mod plots;
mod selection;
mod selector;
pub mod survey;
mod unchecked;
pub mod unread;
pub mod values;

pub use selection::Selection;
pub use selector::Selector;
