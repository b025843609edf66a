//! The search with clues. Each cell keeps a set of candidates, which *pruners* cut down.
//!
//! It knows no kind of clue: each states what it rules out to a [`Model`]. It branches on the
//! cell with the fewest candidates for the dead ends it has been part of, and restarts now and then.

mod board;
mod combinations;
mod condition;
mod derived;
mod fillings;
mod local;
mod model;
mod network;
mod peers;
pub(crate) mod set;
mod sum;

pub(crate) use board::{Board, DeadEnd, Outcome};
pub(crate) use condition::Condition;
pub(crate) use model::Model;
pub(crate) use network::Network;
pub(crate) use set::Symbols;

use super::budget::{Budget, Spent};
use super::found::Found;

/// The dead ends before the first restart. A few bad early guesses can trap a search for long.
const FIRST_PATIENCE: u64 = 100;
/// Each restart waits this many times longer, so most of the work goes into the last search.
const PATIENCE_GROWTH: u64 = 4;

/// A symbol tried in a cell, and the point to undo the board to if that fails.
struct Guess {
    cell: usize,
    symbol: u64,
    mark: usize,
}

struct Solver<'a> {
    network: &'a Network<'a>,
    board: Board<'a>,
    /// How much each cell has had to do with dead ends.
    weights: Vec<f32>,
}

/// Adds solutions to `found` until it has enough, or has all. In `codes`, 0 is a blank.
pub(super) fn solve(
    network: &Network,
    codes: &[u8],
    found: &mut Found,
    budget: &mut Budget,
) -> Result<(), Spent> {
    let given = |code: u8| code.checked_sub(1).map_or(u64::MAX, |rank| 1 << rank);
    let cells = network.candidates.iter().zip(codes);
    let candidates = Vec::from_iter(cells.map(|(allowed, &code)| allowed & given(code)));
    if candidates.contains(&0) {
        return Ok(());
    }
    let board = Board::new(&network.links, candidates);
    let mut solver = Solver { network, board, weights: vec![0.0; codes.len()] };
    // Before any dead end is known, the cells with many short clues are the best to guess at.
    network.pruners.iter().for_each(|pruner| solver.share_weight(&pruner.cells));
    let mut patience = FIRST_PATIENCE;
    while !solver.search(patience, found, budget)? {
        patience = patience.saturating_mul(PATIENCE_GROWTH);
    }
    Ok(())
}

impl Solver<'_> {
    /// Searches depth first. False if it met more than `patience` dead ends and started over.
    fn search(
        &mut self,
        mut patience: u64,
        found: &mut Found,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        let network = self.network;
        let run = |index, board: &mut Board| network.run(index, board);
        let mut guesses: Vec<Guess> = Vec::new();
        let mut outcome = Ok(());
        let mut last_guessed = None;
        loop {
            if outcome.is_err() || self.board.propagate(budget, run)?.is_err() {
                self.share_weight(last_guessed.as_slice());
                if let Some(index) = self.board.culprit() {
                    self.share_weight(&network.pruners[index].cells);
                }
            } else if let Some(cell) = self.choose_cell() {
                let symbol = self.choose_symbol(cell, found.solutions.first());
                guesses.push(Guess { cell, symbol, mark: self.board.mark() });
                outcome = self.board.keep(cell, symbol);
                last_guessed = Some(cell);
                continue;
            } else {
                self.record(found);
            }
            if found.is_enough() {
                return Ok(true);
            }
            if let (0, Some(first)) = (patience, guesses.first()) {
                self.board.undo(first.mark);
                return Ok(false);
            }
            let Some(Guess { cell, symbol, mark }) = guesses.pop() else { return Ok(true) };
            patience -= 1;
            self.board.undo(mark);
            last_guessed = Some(cell);
            outcome = self.board.keep(cell, !symbol);
        }
    }

    /// Divides one unit of weight among the cells.
    fn share_weight(&mut self, cells: &[usize]) {
        self.board.charge(cells.len() / 8);
        let share = 1.0 / cells.len() as f32;
        cells.iter().for_each(|&cell| self.weights[cell] += share);
    }

    /// The cell to guess at, or `None` if all are solved.
    fn choose_cell(&mut self) -> Option<usize> {
        self.board.charge(self.weights.len() / 8);
        let (mut best, mut best_score) = (None, f32::MIN);
        for (cell, &candidates) in self.board.candidates().iter().enumerate() {
            if set::is_single(candidates) {
                continue;
            }
            let score = self.weights[cell] / candidates.count_ones().pow(2) as f32;
            if score > best_score {
                (best, best_score) = (Some(cell), score);
            }
        }
        best
    }

    fn choose_symbol(&self, cell: usize, known: Option<&Vec<u8>>) -> u64 {
        let candidates = self.board.get(cell);
        // A second solution most often lies near the first.
        let familiar = known.map(|codes| 1 << (codes[cell] - 1) & candidates);
        familiar.filter(|&symbol| symbol != 0).unwrap_or(1 << set::lowest(candidates))
    }

    /// Keeps a full board as a solution, if the clues' own judges accept it.
    fn record(&mut self, found: &mut Found) {
        let Network { clues, symbols, .. } = self.network;
        let codes = self.board.candidates().iter().map(|&symbol| set::lowest(symbol) as u8 + 1);
        let codes = Vec::from_iter(codes);
        let value = |&(row, column): &(usize, usize)| {
            Some(symbols.value(usize::from(codes[row * symbols.order + column]) - 1))
        };
        let mut values = Vec::new();
        let holds = clues.iter().all(|clue| {
            self.board.charge(clue.cells().len());
            values.clear();
            values.extend(clue.cells().iter().map(value));
            clue.holds(&values)
        });
        // A restart can lead to the same solution again.
        if holds && !found.solutions.contains(&codes) {
            found.solutions.push(codes);
        }
    }
}
