//! `distinct r1c1 r2c2 r3c3`: no value repeats.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::Model;

pub(super) const KIND: Kind =
    Kind { name: "distinct", numbers: 0..=0, cells: 1..=Clue::MAX_CELLS, judge, constrain };

fn judge(_: &Clue, values: Values) -> Verdict {
    values.expect_no_repeat()
}

fn constrain(_: &Clue, cells: Vec<usize>, model: &mut Model) {
    model.distinct(&cells);
}
