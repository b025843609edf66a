//! The search with clues. Each cell keeps a set of candidates, which *pruners* cut down.
//!
//! It knows no kind of clue: each states what it rules out to a [`Model`]. It branches on the
//! cell with the fewest candidates for the dead ends it has been part of, and restarts now and then.

mod board;
mod combinations;
mod derived;
mod fillings;
mod local;
mod model;
mod peers;
pub(crate) mod set;
mod sum;

pub(crate) use board::{Board, DeadEnd, Outcome};
pub(crate) use model::{Model, Network};
pub(crate) use set::Symbols;

use super::{Budget, Found, Spent};
use model::tune;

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
    bump: f32,
    nodes: u64,
    t: [usize; 5],
}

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
    let mut weights = vec![0.0; codes.len()];
    for p in &network.pruners {
        for &c in &p.cells {
            weights[c] += if tune("INIT", 1) == 1 {
                1.0 / p.cells.len() as f32
            } else {
                1.0 / (p.cells.len() * p.cells.len()) as f32 * tune("INIT", 1) as f32
            };
        }
    }
    let t = [tune("WG", 1), tune("WC", 1), tune("DECAY", 0), tune("POW", 1), tune("LAST", 0)];
    let mut solver =
        Solver { network, board: Board::new(network, candidates), weights, bump: 1.0, nodes: 0, t };
    let mut patience = tune("RESTART", 100) as u64;
    while !solver.search(patience, found, budget)? {
        patience = patience.saturating_mul(tune("GROW", 40) as u64) / 10;
    }
    if tune("SHOW", 0) > 0 {
        eprintln!("nodes {} steps {}", solver.nodes, budget.used);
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
        let mut guesses: Vec<Guess> = Vec::new();
        let mut outcome = Ok(());
        let mut last = None;
        loop {
            self.nodes += 1;
            if outcome.is_err() || self.board.propagate(budget)?.is_err() {
                self.blame(last);
            } else if let Some(cell) = last
                .filter(|&c| self.t[4] == 1 && !set::is_single(self.board.get(c)))
                .or_else(|| self.choose_cell())
            {
                let symbol = self.choose_symbol(cell, found.solutions.first());
                guesses.push(Guess { cell, symbol, mark: self.board.mark() });
                outcome = self.board.keep(cell, symbol);
                last = Some(cell);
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
            last = Some(cell);
            outcome = self.board.keep(cell, !symbol);
        }
    }

    fn blame(&mut self, guessed: Option<usize>) {
        if let Some(cell) = guessed {
            self.weights[cell] += self.bump * self.t[0] as f32;
        }
        let culprits = self.board.culprits();
        for &cell in culprits {
            self.weights[cell] += self.bump * self.t[1] as f32 / culprits.len() as f32;
        }
        self.bump *= 1.0 + self.t[2] as f32 / 10000.0;
        if self.bump > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / 1e20).max(1e-20));
            self.bump /= 1e20;
        }
    }

    /// The cell to guess at, or `None` if all are solved.
    fn choose_cell(&mut self) -> Option<usize> {
        self.board.charge(self.weights.len() / 8);
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, (&left, &weight)) in
            self.board.candidates().iter().zip(&self.weights).enumerate()
        {
            if !set::is_single(left) {
                let n = left.count_ones() as f32;
                let score = weight
                    / match self.t[3] {
                        1 => n,
                        2 => n * n,
                        _ => n - 1.0,
                    };
                if score > best_score {
                    (best, best_score) = (Some(cell), score);
                }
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
        let Network { clues, symbols, .. } = *self.network;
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
            clue.fault(&values).is_none()
        });
        // A restart can lead to the same solution again.
        if holds && !found.solutions.contains(&codes) {
            found.solutions.push(codes);
        }
    }
}
