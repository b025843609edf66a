//! `difference 1 r1c1 r1c2`: the two cells differ by 1, in either order.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::{Model, set};

pub(super) const KIND: Kind =
    Kind { name: "difference", numbers: 1..=1, cells: 2..=2, judge, constrain };

fn judge(clue: &Clue, values: Values) -> Verdict {
    match values.neighbours().map(|(one, other)| (one.value - other.value).abs()).next() {
        Some(gap) if gap != clue.number() => Err(format!("the cells differ by {gap}")),
        Some(_) | None => Ok(()),
    }
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    let Ok(gap @ 0..) = i32::try_from(clue.number()) else { return model.contradict() };
    model.pair(cells[0], cells[1], move |ranks| set::shift(ranks, gap) | set::shift(ranks, -gap));
}
