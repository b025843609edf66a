//! `sum 12 r1c1 r1c2 r2c1`: the cells add up to 12.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "sum",
    numbers: 1..=1,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    values.expect_total(clue.number())
}

fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    Automaton::new([clue.number()], move |[rest], cell| {
        *rest -= cell.value;
        symbols.can_add_up(cell.left, *rest)
    })
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    model.sum(&cells, &[], clue.number());
}
