//! `renban r1c1 r1c2 r1c3`: the cells hold consecutive values, in any order.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols, set};

pub(super) const KIND: Kind = Kind {
    name: "renban",
    numbers: 0..=0,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

fn judge(_: &Clue, values: Values) -> Verdict {
    values.expect_no_repeat()?;
    let filled = || values.filled().map(|cell| cell.value);
    match filled().min().zip(filled().max()) {
        Some((low, high)) if high - low >= values.len() as i128 => {
            Err(format!("the cells go from {low} to {high} with a gap"))
        }
        Some(_) | None => Ok(()),
    }
}

fn automaton(clue: &Clue, _: Symbols) -> Automaton {
    let count = clue.cells.len() as i128;
    Automaton::with_list(Vec::new(), move |used, cell| {
        cell.join(used) && used[used.len() - 1] - used[0] < count
    })
}

fn constrain(_: &Clue, cells: Vec<usize>, model: &mut Model) {
    let Some(last_start) = model.order().checked_sub(cells.len()) else {
        return model.contradict();
    };
    let runs = (0..=last_start).map(|start| set::first(cells.len()) << start);
    model.distinct(&cells);
    model.one_of(&cells, runs.collect());
}
