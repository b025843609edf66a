//! Small pruners that serve several kinds of clue.

use super::board::{Board, DeadEnd, Outcome};
use crate::search::condition::Condition;
use crate::search::set::{self, Symbols};

/// In cells that hold every symbol once, a symbol with one place left goes there.
pub(super) fn prune_unit(board: &mut Board, cells: &[usize]) -> Outcome {
    let (mut once, mut twice, mut solved) = (0, 0, 0);
    for &cell in cells {
        let candidates = board.get(cell);
        twice |= once & candidates;
        once |= candidates;
        solved |= if set::is_single(candidates) { candidates } else { 0 };
    }
    if once != set::first(cells.len()) {
        return Err(DeadEnd);
    }
    let hidden = once & !twice & !solved;
    if hidden == 0 {
        return Ok(());
    }
    for &cell in cells {
        match board.get(cell) & hidden {
            0 => {}
            symbol if set::is_single(symbol) => board.keep(cell, symbol)?,
            _ => return Err(DeadEnd),
        }
    }
    Ok(())
}

/// Keeps the candidates of two cells that have a partner in the other.
pub(super) fn prune_pair(
    board: &mut Board,
    [one, other]: [usize; 2],
    partners: impl Fn(u64) -> u64,
) -> Outcome {
    board.keep(one, partners(board.get(other)))?;
    board.keep(other, partners(board.get(one)))?;
    board.settle();
    let (ones, others) = (board.get(one), board.get(other));
    // A symbol is in one of the two if no pair is left without it.
    let is_needed = |&symbol: &u64| partners(ones & !symbol) & others & !symbol == 0;
    let shared = set::ranks(ones & others).map(|rank| 1 << rank);
    let needed = shared.filter(is_needed).sum();
    board.charge((ones & others).count_ones() as usize);
    board.require(&[one, other], needed)
}

/// Once a clue has at most one open cell, keeps the candidates with which it holds.
pub(super) fn prune_last_cell(
    board: &mut Board,
    clue: &dyn Condition,
    cells: &[usize],
    symbols: Symbols,
) -> Outcome {
    /// A judge may do long arithmetic, and words each fault that it finds.
    const STEPS_PER_CELL: usize = 16;
    let mut open = cells.iter().copied().filter(|&cell| !set::is_single(board.get(cell)));
    let last = open.next().unwrap_or(cells[0]);
    if open.any(|cell| cell != last) {
        return Ok(());
    }
    for rank in set::ranks(board.get(last)) {
        board.charge(STEPS_PER_CELL * cells.len());
        let rank_of = |cell| if cell == last { rank } else { set::lowest(board.get(cell)) };
        let values = Vec::from_iter(cells.iter().map(|&cell| Some(symbols.value(rank_of(cell)))));
        if !clue.holds(&values, symbols) {
            board.keep(last, !(1 << rank))?;
        }
    }
    Ok(())
}
