//! `less r1c1 r1c2 r1c3`: each cell is less than the next.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols, set};

pub(in crate::clue) const KIND: Kind = Kind {
    name: "less",
    numbers: 0..=0,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

fn judge(_: &Clue, values: Values) -> Verdict {
    if let Some((cell, next)) = values.neighbours().find(|(cell, next)| cell.value >= next.value) {
        return Err(format!("{cell} is not less than {next}"));
    }
    // Each blank takes the lowest value that it can, which leaves the most room for the rest.
    let mut lowest = values.symbols.first;
    for index in 0..values.len() {
        match values.get(index) {
            Some(cell) if cell.value < lowest => {
                return Err(format!("{cell} is too low for the cells before it"));
            }
            Some(cell) => lowest = cell.value + 1,
            None if lowest > values.symbols.last() => {
                return Err("its last cells would pass the highest symbol".into());
            }
            None => lowest += 1,
        }
    }
    Ok(())
}

fn automaton(_: &Clue, _: Symbols) -> Automaton {
    Automaton::new([i128::MIN], |[last], cell| std::mem::replace(last, cell.value) < cell.value)
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    model.teach(clue);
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
