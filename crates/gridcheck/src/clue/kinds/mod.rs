//! The kinds of clue. A new kind is one module here, listed in [`KINDS`].

mod among;
mod arrow;
mod cage;
mod difference;
mod distinct;
pub(super) mod less;
mod product;
mod quotient;
mod renban;
mod skyscraper;
mod sum;
mod whisper;

use std::ops::RangeInclusive;

use super::Clue;
use super::values::{Values, Verdict};
use crate::search::Model;

pub(super) static KINDS: &[Kind] = &[
    cage::KIND,
    sum::KIND,
    product::KIND,
    difference::KIND,
    quotient::KIND,
    less::KIND,
    skyscraper::KIND,
    arrow::KIND,
    renban::KIND,
    whisper::KIND,
    distinct::KIND,
    among::KIND,
];

/// All that the library knows of one kind of clue.
pub(super) struct Kind {
    pub name: &'static str,
    /// How many numbers it takes.
    pub numbers: RangeInclusive<usize>,
    /// How many cells it takes.
    pub cells: RangeInclusive<usize>,
    /// The definition of the kind. Every verdict and every solution goes through it.
    pub judge: fn(&Clue, Values) -> Verdict,
    /// Tells a search what the clue rules out, given the row-major index of each cell.
    /// It may rule out too little, which only costs time, but never too much.
    pub constrain: for<'a> fn(&'a Clue, Vec<usize>, &mut Model<'a>),
}
