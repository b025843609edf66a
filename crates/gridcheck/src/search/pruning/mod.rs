//! The search with clues. Each cell keeps a set of candidates, which *pruners* cut down.
//!
//! It knows no kind of clue: each states what it rules out to a [`Model`]. It branches on the
//! cell with the fewest candidates for the dead ends it has been part of, and restarts now and then.

mod board;
mod combinations;
mod combined;
mod derived;
mod fillings;
mod local;
mod model;
mod network;
mod paths;
mod peers;
mod sum;

pub(crate) use board::{Board, DeadEnd, Outcome};
pub(crate) use model::Model;
pub(super) use network::{Fact, Network};
pub(super) use sum::Equation;

use super::budget::{Budget, Spent};
use super::found::Found;
use super::set;
use super::solver::{Solver, Turn};

/// The dead ends before the first restart. A few bad early guesses can trap a search for long.
const FIRST_PATIENCE: u64 = 100;
/// Each restart waits this many times longer, so most of the work goes into the last search.
const PATIENCE_GROWTH: u64 = 4;
/// A search that has done this share of its work is not trapped, and a restart would waste that.
const WELL_UNDER_WAY: f64 = 0.05;

/// A symbol tried in a cell, and the point to undo the board to if that fails.
struct Guess {
    cell: usize,
    symbol: u64,
    mark: usize,
    /// The share of the whole search that lies in the cell's other candidates.
    others: f64,
}

pub(super) struct Backtracker<'a> {
    network: &'a Network<'a>,
    board: Board<'a>,
    /// How much each cell has had to do with dead ends.
    weights: Vec<f32>,
    guesses: Vec<Guess>,
    last_guessed: Option<usize>,
    /// What came of the last change to the board, before any pruner has seen it.
    outcome: Outcome,
    /// The dead ends since the last restart, and how many lead to the next.
    dead_ends: u64,
    patience: u64,
    /// The shares of the whole search that lie under this board, and that are done. They are
    /// estimates, which take each candidate of a cell to be as much work as any other.
    share: f64,
    done: f64,
}

impl Solver for Backtracker<'_> {
    fn run(&mut self, until: u64, found: &mut Found, budget: &mut Budget) -> Result<Turn, Spent> {
        while budget.used < until {
            if self.propagate(budget)?.is_err() {
                self.blame();
            } else if let Some(cell) = self.choose_cell() {
                self.guess(cell, self.choose_symbol(cell, found.solutions.first()));
                continue;
            } else {
                self.record(found);
            }
            let last_guess = self.guesses.pop().filter(|_| !found.is_enough());
            let Some(guess) = last_guess else { return Ok(Turn::Done) };
            self.take_back(guess);
            if self.dead_ends > self.patience && !found.is_tally {
                self.lose_patience();
            }
        }
        Ok(Turn::Paused)
    }

    fn progress(&self) -> f64 {
        self.done
    }
}

impl<'a> Backtracker<'a> {
    /// In `codes`, 0 is a blank.
    pub fn new(network: &'a Network<'a>, codes: &[u8]) -> Self {
        let given = |code: u8| code.checked_sub(1).map_or(u64::MAX, |rank| 1 << rank);
        let cells = network.candidates.iter().zip(codes);
        let candidates = Vec::from_iter(cells.map(|(allowed, &code)| allowed & given(code)));
        let mut solver = Self {
            network,
            outcome: if candidates.contains(&0) { Err(DeadEnd) } else { Ok(()) },
            board: Board::new(&network.links, candidates),
            weights: vec![0.0; codes.len()],
            guesses: Vec::new(),
            last_guessed: None,
            dead_ends: 0,
            patience: FIRST_PATIENCE,
            share: 1.0,
            done: 0.0,
        };
        // Before any dead end is known, the cells with many short clues are the best to guess at.
        network.pruners.iter().for_each(|pruner| solver.share_weight(&pruner.cells));
        solver
    }

    /// What the pruners leave in each cell before any guess. At a dead end, that is nothing.
    pub fn into_candidates(mut self, budget: &mut Budget) -> Result<Vec<u64>, Spent> {
        Ok(match self.propagate(budget)? {
            Ok(()) => self.board.candidates().to_vec(),
            Err(DeadEnd) => vec![0; self.weights.len()],
        })
    }

    fn propagate(&mut self, budget: &mut Budget) -> Result<Outcome, Spent> {
        if self.outcome.is_err() {
            return Ok(Err(DeadEnd));
        }
        let network = self.network;
        self.board.propagate(budget, |index, board| network.run(index, board))
    }

    fn narrow(&mut self, cell: usize, allowed: u64) {
        self.outcome = self.board.keep(cell, allowed);
        self.last_guessed = Some(cell);
    }

    fn guess(&mut self, cell: usize, symbol: u64) {
        let own = self.share / f64::from(self.board.get(cell).count_ones());
        let others = std::mem::replace(&mut self.share, own) - own;
        self.guesses.push(Guess { cell, symbol, mark: self.board.mark(), others });
        self.narrow(cell, symbol);
    }

    /// Goes on with the other candidates of a cell, once all that follows from a guess is done.
    fn take_back(&mut self, Guess { cell, symbol, mark, others }: Guess) {
        self.dead_ends += 1;
        self.done += std::mem::replace(&mut self.share, others);
        self.board.undo(mark);
        self.narrow(cell, !symbol);
    }

    /// Takes back every guess, unless the search is well under way.
    fn lose_patience(&mut self) {
        self.patience = self.patience.saturating_mul(PATIENCE_GROWTH);
        let Some(first) = self.guesses.first().filter(|_| self.done < WELL_UNDER_WAY) else {
            return;
        };
        self.board.undo(first.mark);
        self.guesses.clear();
        (self.outcome, self.last_guessed, self.dead_ends) = (Ok(()), None, 0);
        (self.share, self.done) = (1.0, 0.0);
    }

    /// Adds weight to the cells that had most to do with this dead end.
    fn blame(&mut self) {
        let (network, last_guessed) = (self.network, self.last_guessed);
        self.share_weight(last_guessed.as_slice());
        if let Some(index) = self.board.culprit() {
            self.share_weight(&network.pruners[index].cells);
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
        let codes = self.board.candidates().iter().map(|&symbol| set::lowest(symbol) as u8 + 1);
        let codes = Vec::from_iter(codes);
        self.board.charge(self.network.steps_to_judge as usize);
        if self.network.broken_clue(&codes).is_none() {
            self.board.charge(found.add(codes) as usize);
        }
    }
}
