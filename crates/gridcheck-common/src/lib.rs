//! What the `gridcheck` command and the Python package share: the value of a written
//! cell, the user's choice of rules, and violations in words.
//!
//! **Internal.** This crate has no stable API. Depend on `gridcheck` instead.

#![doc(hidden)]

mod alphabet;
mod case;
mod cells;
mod finding;
mod labels;
pub mod number;
pub mod packed;
mod policy;
mod quote;

pub use alphabet::{Alphabet, Symbols};
pub use case::{Case, Outcome};
pub use cells::{BLANK, Cells, Code, Grid, MAX_ORDER, Mark, WORD, Words, commonest, square_root};
pub use finding::Finding;
pub use labels::rank_letters;
pub use policy::{Boxes, Checkers, Policy};
pub use quote::{counted, is_unprintable, printable, quote};
