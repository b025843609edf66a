//! `modular 3 r1c1-r1c6`: cells that are fewer than 3 steps apart leave different remainders on
//! division by 3. With a number below 2, no two cells are that near.

use std::collections::BTreeMap;

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "modular",
    numbers: 1..=1,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Judge,
    automaton,
    constrain,
};

/// Any 3 cells in a row use up the remainders. So two cells leave the same remainder exactly if
/// they are a multiple of 3 steps apart, which is to say that they have the same *phase*.
fn judge(clue: &Clue, values: Values) -> Verdict {
    let modulus = clue.number().max(1);
    let (mut by_remainder, mut by_phase) = (BTreeMap::new(), BTreeMap::new());
    for index in 0..values.len() {
        let Some(cell) = values.get(index) else { continue };
        let (remainder, phase) = (cell.value.rem_euclid(modulus), index as i128 % modulus);
        if let Some((earlier, its_phase)) = by_remainder.insert(remainder, (cell, phase))
            && its_phase != phase
        {
            return Err(format!("{earlier} and {cell} leave the same remainder"));
        }
        if let Some((earlier, its_remainder)) = by_phase.insert(phase, (cell, remainder))
            && its_remainder != remainder
        {
            return Err(format!("{earlier} and {cell} would have to leave the same remainder"));
        }
    }
    if phases(clue) > values.symbols.order {
        return Err("it needs more remainders than there are symbols".into());
    }
    Ok(())
}

fn phases(clue: &Clue) -> usize {
    clue.number().clamp(1, clue.cells.len() as i128) as usize
}

/// The state is the remainders of the cells that are near the next one.
fn automaton(clue: &Clue, _: Symbols) -> Automaton {
    let (modulus, phases) = (clue.number().max(1), phases(clue));
    Automaton::with_list(Vec::new(), move |near, cell| {
        let remainder = cell.value.rem_euclid(modulus);
        let is_new = !near.contains(&remainder);
        near.push(remainder);
        if near.len() == phases {
            near.remove(0);
        }
        // The order only matters for the remainders that will leave before the line ends.
        let leaving = (near.len() + cell.left).saturating_sub(phases).min(near.len());
        near[leaving..].sort_unstable();
        is_new
    })
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    cells.chunks(phases(clue)).for_each(|near| model.distinct(near));
    model.follow(clue);
}
