//! `among 1 3 5 r1c1 r2c2`: each cell is one of the numbers.

use crate::Number;
use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::Model;

pub(super) const KIND: Kind = Kind {
    name: "among",
    numbers: 1..=Clue::MAX_NUMBERS,
    cells: 1..=Clue::MAX_CELLS,
    judge,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let mut listed = Vec::from_iter(clue.numbers.iter().map(Number::clamped));
    listed.sort_unstable();
    let is_listed = |value| listed.binary_search(&value).is_ok();
    match values.filled().find(|cell| !is_listed(cell.value)) {
        Some(cell) => Err(format!("{cell} is none of these")),
        None => Ok(()),
    }
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    let symbols = model.symbols();
    let listed = clue.numbers.iter().fold(0, |set, number| set | symbols.only(number.clamped()));
    model.allow(&cells, listed);
}
