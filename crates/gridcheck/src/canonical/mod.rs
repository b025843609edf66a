//! Canonical keys: bytes that are equal exactly for grids that are the same in disguise.
//!
//! A key spells out its grid in full, so equal keys always mean the same grid. Hashes only choose
//! which of the grid's disguises is spelt out. They depend on nothing that a disguise changes, so
//! a collision can cost time, and never changes an answer.
//!
//! | Grid | Its disguise is chosen by |
//! | --- | --- |
//! | A 9×9 Sudoku puzzle | `nine`, unless that leaves a tie |
//! | Any other with only rows, columns and boxes | `search` on `lines` |
//! | Any with further units or with clues | `search` on `graph` |
//!
//! Users store keys. A change to a hash or to a choice changes them, and needs a new
//! [`Canonizer::VERSION`].

mod budget;
mod bytes;
mod canonizer;
mod clues;
mod colour;
mod cycles;
mod graph;
mod lines;
mod nine;
mod search;
mod up_to;

pub use canonizer::Canonizer;
pub use up_to::UpTo;
