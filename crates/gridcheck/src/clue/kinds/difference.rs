//! `difference 1 r1c1 r1c2 r2c1`: one cell is 1 plus the sum of the others.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols, set};

pub(super) const KIND: Kind = Kind {
    name: "difference",
    numbers: 1..=1,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::AutomatonInAnyOrder,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let Some(mut full) = values.full() else { return Ok(()) };
    let (total, highest) = (values.total().least, full.clone().max().unwrap_or(0));
    let gap = |head: i128| head - (total - head);
    match values.len() {
        _ if full.any(|head| gap(head) == clue.number()) => Ok(()),
        2 => Err(format!("the cells differ by {}", gap(highest))),
        _ => Err(format!("the highest cell less the others is {}", gap(highest))),
    }
}

/// The state is the values that could be the one, and then the total.
fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    let gap = clue.number();
    // Where nothing is negative, only the highest cell can be the one.
    let is_highest = gap >= 0 && symbols.first >= 0;
    Automaton::with_list(vec![0], move |heads, cell| {
        let total = heads.pop().unwrap_or(0) + cell.value;
        cell.join(heads);
        if is_highest {
            heads.drain(..heads.len() - 1);
        }
        let can_hold = match cell.left {
            0 => heads.iter().any(|head| 2 * head - total == gap),
            _ => !is_highest || total + gap <= 2 * symbols.last(),
        };
        heads.push(total);
        can_hold
    })
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    let [one, other] = cells[..] else { return model.follow(clue) };
    let gap = clue.number().abs().min(64) as i32;
    model.teach(clue);
    model.pair(one, other, move |ranks| set::shift(ranks, gap) | set::shift(ranks, -gap));
}
