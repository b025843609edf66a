//! `less r1c1 r1c2 r1c3`: each cell is less than the next.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::{Model, set};

pub(in crate::clue) const KIND: Kind =
    Kind { name: "less", numbers: 0..=0, cells: 2..=Clue::MAX_CELLS, judge, constrain };

fn judge(_: &Clue, values: Values) -> Verdict {
    match values.neighbours().find(|(cell, next)| cell.value >= next.value) {
        Some((cell, next)) => Err(format!("{cell} is not less than {next}")),
        None => Ok(()),
    }
}

fn constrain(_: &Clue, cells: Vec<usize>, model: &mut Model) {
    model.distinct(&cells);
    for pair in cells.windows(2) {
        let (low, high) = (pair[0], pair[1]);
        model.add(pair, move |board| {
            board.keep(high, set::above_lowest(board.get(low)))?;
            board.keep(low, set::below_highest(board.get(high)))?;
            board.settle();
            Ok(())
        });
    }
}
