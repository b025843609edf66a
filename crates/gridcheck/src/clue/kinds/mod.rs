//! The kinds of clue. A new kind is one module here, listed in [`KINDS`].

mod among;
mod arrow;
mod between;
mod cage;
mod contains;
mod difference;
mod distinct;
mod equal;
pub(super) mod less;
mod modular;
mod product;
mod quotient;
mod renban;
mod sandwich;
mod skyscraper;
mod sum;
mod whisper;
mod xsum;

use super::definition::{Kind, NOT, OR};

pub(super) const KINDS: &[Kind] = &[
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
    equal::KIND,
    sandwich::KIND,
    xsum::KIND,
    between::KIND,
    contains::KIND,
    modular::KIND,
];

/// The name of each kind, then `not` and `or`.
pub(super) const NAMES: [&str; KINDS.len() + 2] = {
    let mut names = [NOT; KINDS.len() + 2];
    let mut index = 0;
    while index < KINDS.len() {
        names[index] = KINDS[index].name;
        index += 1;
    }
    names[index + 1] = OR;
    names
};
