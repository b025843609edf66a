//! `cage 12 r1c1 r1c2 r2c1`: the cells add up to 12, and none repeats.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "cage",
    numbers: 1..=1,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::AutomatonInAnyOrder,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    values.expect_no_repeat()?;
    values.expect_total(clue.number())
}

/// The state is the values so far. The lowest and the highest unused ones bound what is to come.
fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    let total = clue.number();
    Automaton::with_list(Vec::new(), move |used, cell| {
        if !cell.join(used) {
            return false;
        }
        let unused = symbols.values().filter(|value| used.binary_search(value).is_err());
        let least: i128 = unused.clone().take(cell.left).sum();
        let most: i128 = unused.rev().take(cell.left).sum();
        (least..=most).contains(&(total - used.iter().sum::<i128>()))
    })
    .with_effort(2 * clue.cells.len())
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    model.distinct(&cells);
    model.sum(&cells, &[], clue.number());
}
