//! `whisper 5 r1c1 r1c2 r1c3`: each cell differs from the next by 5 or more.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::{Model, set};

pub(super) const KIND: Kind =
    Kind { name: "whisper", numbers: 1..=1, cells: 2..=Clue::MAX_CELLS, judge, constrain };

fn judge(clue: &Clue, values: Values) -> Verdict {
    for (cell, next) in values.neighbours() {
        let gap = (cell.value - next.value).abs();
        if gap < clue.number() {
            return Err(format!("{cell} and {next} differ by {gap}"));
        }
    }
    Ok(())
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    if clue.number() <= 0 {
        return;
    }
    let gap = clue.number().min(64) as i32;
    for pair in cells.windows(2) {
        model.distinct(pair);
        model.pair(pair[0], pair[1], move |ranks| {
            let above = set::shift(set::above_lowest(ranks), gap - 1);
            let below = set::shift(set::below_highest(ranks), 1 - gap);
            above | below
        });
    }
}
