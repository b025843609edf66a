//! `contains 1 1 5 r1c1 r1c2 r2c1 r2c2`: each number occurs at least as often as it is listed.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "contains",
    numbers: 1..=Clue::MAX_NUMBERS,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    if let Some(number) = clue.numbers.iter().find(|own| !values.symbols.contains(own.clamped())) {
        return Err(format!("{number} is not a symbol"));
    }
    let mut missing = clue.sorted_numbers();
    values.filled().for_each(|cell| tick_off(&mut missing, cell.value));
    match values.blanks() {
        blanks if missing.len() <= blanks => Ok(()),
        0 => Err(format!("it is short of a {}", missing[0])),
        _ => Err(format!("it has too few blanks for the {} missing numbers", missing.len())),
    }
}

fn tick_off(missing: &mut Vec<i128>, value: i128) {
    if let Ok(index) = missing.binary_search(&value) {
        missing.remove(index);
    }
}

fn automaton(clue: &Clue, _: Symbols) -> Automaton {
    Automaton::with_list(clue.sorted_numbers(), |missing, cell| {
        tick_off(missing, cell.value);
        missing.len() <= cell.left
    })
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    let symbols = model.symbols();
    let listed = clue.numbers.iter().fold(0, |set, number| set | symbols.only(number.clamped()));
    model.follow(clue);
    model.add(&cells.clone(), move |board| board.require(&cells, listed));
}
