//! `arrow r1c1 r1c2 r1c3`: the first cell is the sum of the others.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "arrow",
    numbers: 0..=0,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

fn judge(_: &Clue, values: Values) -> Verdict {
    let (circle, shaft) = (values.slice(0..1).total(), values.slice(1..values.len()).total());
    if circle.can_equal(shaft) {
        return Ok(());
    }
    Err(format!("the first cell is {circle}, and the others add up to {shaft}"))
}

fn automaton(_: &Clue, symbols: Symbols) -> Automaton {
    Automaton::new([0], move |[rest], cell| {
        *rest += if cell.index == 0 { cell.value } else { -cell.value };
        symbols.can_add_up(cell.left, *rest)
    })
}

fn constrain(_: &Clue, cells: Vec<usize>, model: &mut Model) {
    let (circle, shaft) = cells.split_at(1);
    model.sum(shaft, circle, 0);
}
