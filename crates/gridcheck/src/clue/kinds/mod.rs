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

use super::definition::Kind;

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
