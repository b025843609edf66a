//! `xsum 15 r1c1-r1c9`: the first cell is X, and the first X cells add up to 15.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "xsum",
    numbers: 1..=1,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Automaton,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let Some(first) = values.get(0) else { return Ok(()) };
    if !(1..=values.len() as i128).contains(&first.value) {
        return Err(format!("{first} is not from 1 to {}, the number of cells", values.len()));
    }
    match (first.value, values.slice(0..first.value as usize).total()) {
        (_, total) if total.can_be(clue.number()) => Ok(()),
        (1, _) => Err("the first cell is 1, so it is the whole sum".into()),
        (count, total) => Err(format!("the first {count} cells add up to {total}")),
    }
}

fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    let counts = 1..=clue.cells.len() as i128;
    Automaton::new([0, clue.number()], move |[to_add, rest], cell| {
        if cell.index == 0 {
            if !counts.contains(&cell.value) {
                return false;
            }
            *to_add = cell.value;
        }
        if *to_add > 0 {
            *to_add -= 1;
            *rest -= cell.value;
        }
        symbols.can_add_up(*to_add as usize, *rest)
    })
}

fn constrain<'a>(clue: &'a Clue, _: Vec<usize>, model: &mut Model<'a>) {
    model.follow(clue);
}
