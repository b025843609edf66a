//! `among 1 3 5 r1c1 r2c2`: each cell is one of the numbers.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "among",
    numbers: 1..=Clue::MAX_NUMBERS,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let listed = clue.sorted_numbers();
    let is_listed = |value| listed.binary_search(&value).is_ok();
    if let Some(cell) = values.filled().find(|cell| !is_listed(cell.value)) {
        return Err(format!("{cell} is none of these"));
    }
    let has_symbol = listed.iter().any(|&number| values.symbols.contains(number));
    if has_symbol { Ok(()) } else { Err("none of these is a symbol".into()) }
}

fn automaton(clue: &Clue, _: Symbols) -> Automaton {
    let listed = clue.sorted_numbers();
    Automaton::new([], move |[], cell| listed.binary_search(&cell.value).is_ok())
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    let symbols = model.symbols();
    let listed = clue.numbers.iter().fold(0, |set, number| set | symbols.only(number.clamped()));
    model.allow(&cells, listed);
}
