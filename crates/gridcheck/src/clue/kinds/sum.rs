//! `sum 12 r1c1 r1c2 r2c1`: the cells add up to 12.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::Model;

pub(super) const KIND: Kind =
    Kind { name: "sum", numbers: 1..=1, cells: 1..=Clue::MAX_CELLS, judge, constrain };

fn judge(clue: &Clue, values: Values) -> Verdict {
    values.expect_total(clue.number())
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    model.sum(&cells, &[], clue.number());
}
