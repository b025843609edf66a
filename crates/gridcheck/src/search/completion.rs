//! Whether the blanks of one clue can be filled, at any order.

use std::collections::HashSet;

use super::automaton::{Automaton, Reading, State};
use super::budget::{Budget, Spent};
use super::set::Symbols;

/// The most numbers that are kept of the dead ends. Past that, a dead end may be tried again.
const MAX_REMEMBERED: usize = 1 << 22;

/// Whether some symbols in the blanks make the automaton accept. It searches depth first, since
/// most clues have many fillings and the first is enough.
pub(crate) fn can_accept(
    automaton: &Automaton,
    values: &[Option<i128>],
    symbols: Symbols,
    budget: &mut Budget,
) -> Result<bool, Spent> {
    let choices = |index: usize| values[index].map_or(symbols.values(), |value| value..value + 1);
    // The state before each cell so far, and the values that the cell has yet to try.
    let mut path = vec![(automaton.start.clone(), choices(0))];
    let mut dead_ends: Vec<HashSet<State>> = vec![HashSet::new(); values.len()];
    let (mut next, mut remembered) = (State::new(), 0);
    while let Some(index) = path.len().checked_sub(1) {
        let (state, untried) = &mut path[index];
        budget.spend(automaton.steps(state))?;
        let Some(value) = untried.next() else {
            if remembered < MAX_REMEMBERED {
                remembered += state.len() + 4;
                dead_ends[index].insert(std::mem::take(state));
            }
            path.pop();
            continue;
        };
        let left = values.len() - index - 1;
        if !automaton.read(state, Reading { value, index, left }, &mut next) {
            continue;
        }
        if left == 0 {
            return Ok(true);
        }
        if !dead_ends[index + 1].contains(&next) {
            path.push((std::mem::take(&mut next), choices(index + 1)));
        }
    }
    Ok(false)
}
