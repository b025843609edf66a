//! Cells without repeats, whose symbols must be one of a few sets, as in a killer's cage.

use super::board::{Board, Outcome};
use crate::search::set;

/// The most sets that are worth going through at each change. Order 9 never has more than 12.
const MAX_SETS: usize = 64;

/// Each set of `count` ranks below `order` that add up to `total`, unless there are too many.
pub(super) fn with_total(order: usize, count: usize, total: i32) -> Option<Vec<u64>> {
    let mut sets = Vec::new();
    collect(order as i32, count as i32, total, 0, &mut sets);
    (sets.len() <= MAX_SETS).then_some(sets)
}

/// Adds `count` more ranks below `limit` to `chosen`, in each way that adds up to `total`.
fn collect(limit: i32, count: i32, total: i32, chosen: u64, sets: &mut Vec<u64>) {
    let least = count * (count - 1) / 2;
    let most = least + count * (limit - count);
    if sets.len() > MAX_SETS || !(least..=most).contains(&total) {
        return;
    }
    if count == 0 {
        return sets.push(chosen);
    }
    for rank in count - 1..limit {
        collect(rank, count - 1, total - rank, chosen | 1 << rank, sets);
    }
}

/// Keeps the symbols of the sets that are still possible, and requires those that all of them have.
pub(super) fn prune(board: &mut Board, cells: &[usize], sets: &[u64]) -> Outcome {
    let union = board.union(cells);
    let candidates = || cells.iter().map(|&cell| board.get(cell));
    let solved = candidates().filter(|&left| set::is_single(left)).fold(0, |all, left| all | left);
    let (mut sometimes, mut always) = (0, u64::MAX);
    for &symbols in sets {
        let is_available = symbols & !union == 0 && solved & !symbols == 0;
        if is_available && candidates().all(|left| left & symbols != 0) {
            sometimes |= symbols;
            always &= symbols;
        }
    }
    board.charge(sets.len() * cells.len() / 16);
    cells.iter().try_for_each(|&cell| board.keep(cell, sometimes))?;
    board.require(cells, always & !solved)
}
