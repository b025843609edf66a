//! `between r1c1-r1c5`: each inner cell lies strictly between the two ends.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "between",
    numbers: 0..=0,
    cells: 3..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Automaton,
    automaton,
    constrain,
};

fn judge(_: &Clue, values: Values) -> Verdict {
    let last = values.len() - 1;
    let Some((one, other)) = values.get(0).zip(values.get(last)) else { return Ok(()) };
    let inside = one.value.min(other.value) + 1..one.value.max(other.value);
    match values.slice(1..last).filled().find(|cell| !inside.contains(&cell.value)) {
        Some(cell) => Err(format!("{cell} is not between {} and {}", one.value, other.value)),
        None => Ok(()),
    }
}

/// The inner cells must all lie to one side of the first, and the last beyond the furthest of them.
fn automaton(_: &Clue, _: Symbols) -> Automaton {
    Automaton::new([0, 0], |[first, furthest], cell| {
        if cell.index == 0 {
            *first = cell.value;
            return true;
        }
        let offset = cell.value - *first;
        let is_on_side = offset != 0 && offset.signum() != -furthest.signum();
        let is_beyond = offset.abs() > furthest.abs();
        if is_beyond {
            *furthest = offset;
        }
        is_on_side && (cell.left > 0 || is_beyond)
    })
}

fn constrain<'a>(clue: &'a Clue, _: Vec<usize>, model: &mut Model<'a>) {
    model.follow(clue);
}
