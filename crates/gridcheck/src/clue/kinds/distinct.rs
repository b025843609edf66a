//! `distinct r1c1 r2c2 r3c3`: no value repeats.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "distinct",
    numbers: 0..=0,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

fn judge(_: &Clue, values: Values) -> Verdict {
    values.expect_no_repeat()
}

fn automaton(_: &Clue, _: Symbols) -> Automaton {
    Automaton::with_list(Vec::new(), |used, cell| cell.join(used))
}

fn constrain(_: &Clue, cells: Vec<usize>, model: &mut Model) {
    model.distinct(&cells);
}
