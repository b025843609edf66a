//! `arrow r1c1 r1c2 r1c3`: the first cell is the sum of the others.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::Model;

pub(super) const KIND: Kind =
    Kind { name: "arrow", numbers: 0..=0, cells: 2..=Clue::MAX_CELLS, judge, constrain };

fn judge(_: &Clue, values: Values) -> Verdict {
    let Some(mut values) = values.full() else { return Ok(()) };
    let (circle, shaft) = (values.next(), values.sum::<i128>());
    match circle {
        Some(circle) if circle != shaft => {
            Err(format!("the first cell is {circle}, and the others add up to {shaft}"))
        }
        Some(_) | None => Ok(()),
    }
}

fn constrain(_: &Clue, cells: Vec<usize>, model: &mut Model) {
    let (circle, shaft) = cells.split_at(1);
    model.sum(shaft, circle, 0);
}
