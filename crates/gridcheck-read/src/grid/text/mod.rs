//! Reads a text that is held whole, such as a field or a reply.
//!
//! Unlike a file's, its rows may share a line or run over several, as those of a nested list do.

mod edges;
mod literal;
mod row;
mod rows;
mod whole;

pub use edges::finished_grid;
pub use row::{Lead, Note, Row};
pub use rows::{Item, Rows};
pub use whole::{Form, TextGrid, is_rounded_grid, is_separator, side, text_grid};
