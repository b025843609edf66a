//! Grids that a program holds as values of its own: strings, lists and arrays of numbers.
//!
//! A [`Judge`] reads a piece of a batch, and the [`Piece`] answers the questions about it. The
//! packages for Python and JavaScript convert their values, cut the pieces and pass on the answers.

mod diagnosis;
mod judge;
mod numbers;
mod piece;
mod repeats;
mod scores;
mod searches;

pub use diagnosis::Diagnosis;
pub use judge::{Judge, Orders, Question};
pub use piece::{GoOn, Piece};
pub use repeats::find_repeats;

pub use crate::repeats::Keys;
