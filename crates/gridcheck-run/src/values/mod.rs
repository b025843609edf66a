//! Grids that a program holds as values of its own: strings, lists and arrays of numbers.
//!
//! A [`Plan`] says how to read a batch. A [`Judge`] reads each piece of it, and the [`Piece`] answers
//! the questions. The packages for Python and JavaScript only convert values.

mod diagnosis;
mod flat;
mod judge;
mod numbers;
mod piece;
mod plan;
mod repeats;
mod scores;
mod searches;

pub use diagnosis::Diagnosis;
pub use flat::{Scalar, expect_batch};
pub use judge::{Judge, Orders, Question};
pub use piece::{GoOn, Piece, region_map};
pub use plan::{BatchClues, Plan, usual_order};
pub use repeats::{find_repeats, parts_of_among};

pub use crate::repeats::Keys;
