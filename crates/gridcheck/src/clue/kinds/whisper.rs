//! `whisper 5 r1c1 r1c2 r1c3`: each cell differs from the next by 5 or more.
//!
//! A line that ends at its first cell is a loop.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols, set};

pub(super) const KIND: Kind = Kind {
    name: "whisper",
    numbers: 1..=1,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::ListOrLoop,
    judge,
    blanks: Blanks::Automaton,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    for (cell, next) in values.neighbours() {
        let gap = (cell.value - next.value).abs();
        if gap < clue.number() {
            return Err(format!("{cell} and {next} differ by {gap}"));
        }
    }
    Ok(())
}

fn automaton(clue: &Clue, _: Symbols) -> Automaton {
    let (gap, is_loop) = (clue.number(), clue.cells.first() == clue.cells.last());
    Automaton::new([0, 0], move |[first, last], cell| {
        let before = std::mem::replace(last, cell.value);
        if cell.index == 0 {
            *first = if is_loop { cell.value } else { 0 };
            return true;
        }
        let is_far_from = |other: i128| (cell.value - other).abs() >= gap;
        let closes_loop = is_loop && cell.left == 0;
        is_far_from(before) && (!closes_loop || is_far_from(*first))
    })
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    if clue.number() <= 0 {
        return;
    }
    model.teach(clue);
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
