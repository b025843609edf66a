//! `renban r1c1 r1c2 r1c3`: the cells hold consecutive values, in any order.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::{Model, set};

pub(super) const KIND: Kind =
    Kind { name: "renban", numbers: 0..=0, cells: 1..=Clue::MAX_CELLS, judge, constrain };

fn judge(_: &Clue, values: Values) -> Verdict {
    values.expect_no_repeat()?;
    let Some(values) = values.full() else { return Ok(()) };
    let count = values.clone().count() as i128;
    match values.clone().min().zip(values.max()) {
        Some((low, high)) if high - low >= count => {
            Err(format!("the cells go from {low} to {high} with a gap"))
        }
        Some(_) | None => Ok(()),
    }
}

fn constrain(_: &Clue, cells: Vec<usize>, model: &mut Model) {
    let Some(last_start) = model.order().checked_sub(cells.len()) else {
        return model.contradict();
    };
    let runs = (0..=last_start).map(|start| set::first(cells.len()) << start);
    model.distinct(&cells);
    model.one_of(&cells, runs.collect());
}
