//! Finds and counts the solutions of a puzzle, within a budget of steps.

mod automaton;
mod budget;
mod clued;
mod completion;
mod condition;
mod diagram;
mod found;
mod general;
mod learning;
mod nine;
mod pruning;
pub(crate) mod set;
mod solver;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use automaton::Automaton;
pub(crate) use budget::{Budget, Spent};
pub(crate) use completion::can_accept;
pub(crate) use condition::Condition;
pub(crate) use general::Graph;
pub(crate) use pruning::{Board, DeadEnd, Model, Outcome};
pub(crate) use set::Symbols;

use std::cell::OnceCell;

use crate::simd::Backend;
use crate::spec::Spec;
use crate::{Cell, Error};
use clued::{Clued, learner};
use found::Found;
use general::Cover;
use solver::Solver;

/// A set of symbols, or of places in a unit, is one `u64`.
pub(crate) const MAX_ORDER: usize = 64;

/// A budget that decides nearly all the puzzles that setters make, and is spent in about ten seconds.
pub const DEFAULT_MAX_STEPS: u64 = 600_000_000;

/// The search for 9×9 does not learn, and a few sparse puzzles trap it. After this many
/// steps they go to the general search, which learns from its dead ends.
const NINE_STEPS: u64 = 2_000_000;

/// A count keeps this many solutions, so that restarts and solvers do not count one twice.
const MAX_KEPT: u64 = 2048;

/// How many solutions a puzzle has. Each solution is a whole grid in row-major order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solutions {
    /// The puzzle cannot be completed.
    None,
    /// This is its only solution.
    One(Vec<i128>),
    /// Here are two that differ; there may be more.
    Several(Vec<i128>, Vec<i128>),
    /// The budget was spent first.
    Undecided,
}

/// The searches on one puzzle, which share a budget.
pub(crate) struct Search<'a> {
    spec: &'a Spec,
    graph: &'a Graph,
    backend: Backend,
    /// 1 to N for the symbols, and 0 for a blank. If a cell is neither, its index instead.
    codes: Result<Vec<u8>, usize>,
    /// Set if the puzzle has clues, of which `nine` and `general` know nothing.
    network: Option<Box<dyn Clued + 'a>>,
    budget: Budget<'a>,
}

impl<'a> Search<'a> {
    pub fn new<T: Cell>(
        (spec, graph, backend): (&'a Spec, &'a Graph, Backend),
        puzzle: &[T],
        max_steps: u64,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let code = |cell: T| spec.rank(cell).map_or(0, |rank| rank as u8 + 1);
        let codes: Vec<u8> = puzzle.iter().map(|&cell| code(cell)).collect();
        let count = |blank: T| puzzle.iter().filter(|&&cell| cell == blank).count();
        let blanks: usize = spec.blanks().map(count).sum();
        let is_sound = blanks == codes.iter().filter(|&&code| code == 0).count();
        let is_stray = |&cell: &T| spec.rank(cell).is_none() && !spec.is_blank(cell);
        let stray = if is_sound { None } else { puzzle.iter().position(is_stray) };
        Self {
            spec,
            graph,
            backend,
            codes: stray.map_or(Ok(codes), Err),
            network: None,
            budget: Budget::new(max_steps, go_on),
        }
    }

    /// Makes the search obey the clues that `add_clues` states. `first_value` is what the first
    /// symbol counts as.
    pub fn with_clues(mut self, first_value: i128, add_clues: impl FnOnce(&mut Model<'a>)) -> Self {
        let network = Model::build(&self.spec.geometry, first_value, add_clues, &mut self.budget);
        Self { network: Some(Box::new(network)), ..self }
    }

    pub fn count(mut self) -> Solutions {
        match self.solve(2).as_deref() {
            Err(Spent) => Solutions::Undecided,
            Ok([]) => Solutions::None,
            Ok([only]) => Solutions::One(self.symbols(only)),
            Ok([one, other, ..]) => Solutions::Several(self.symbols(one), self.symbols(other)),
        }
    }

    pub fn any_solution(mut self) -> Result<Option<Vec<i128>>, Spent> {
        Ok(self.solve(1)?.first().map(|codes| self.symbols(codes)))
    }

    /// Up to `limit` solutions.
    pub fn list(mut self, limit: usize) -> Result<Vec<Vec<i128>>, Error> {
        self.expect_symbols()?;
        let solutions = self.solve(limit as u64).map_err(|Spent| Error::Undecided)?;
        Ok(solutions.iter().map(|codes| self.symbols(codes)).collect())
    }

    /// The number of solutions, or `limit` if there are more.
    pub fn count_up_to(mut self, limit: u64) -> Result<u64, Error> {
        self.expect_symbols()?;
        let kept = self.solve(limit.min(MAX_KEPT)).map_err(|Spent| Error::Undecided)?.len() as u64;
        if kept < MAX_KEPT || kept == limit {
            return Ok(kept);
        }
        self.tally(limit).map_err(|Spent| Error::Undecided)
    }

    /// The cells without whose given the puzzle has exactly one solution.
    pub fn redundant_givens(mut self) -> Result<Vec<(usize, usize)>, Spent> {
        let (order, mut redundant) = (self.spec.order(), Vec::new());
        let puzzle = self.codes.clone().unwrap_or_default();
        for cell in (0..puzzle.len()).filter(|&cell| puzzle[cell] != 0) {
            let mut without = puzzle.clone();
            without[cell] = 0;
            self.codes = Ok(without);
            if self.solve(2)?.len() == 1 {
                redundant.push((cell / order, cell % order));
            }
        }
        Ok(redundant)
    }

    fn expect_symbols(&self) -> Result<(), Error> {
        let order = self.spec.order();
        match self.codes {
            Ok(_) => Ok(()),
            Err(index) => Err(Error::NotASymbol { cell: (index / order, index % order) }),
        }
    }

    fn solve(&mut self, wanted: u64) -> Result<Vec<Vec<u8>>, Spent> {
        let (mut found, budget) = (Found::list(wanted), &mut self.budget);
        let Some(codes) = self.codes.as_ref().ok().filter(|_| wanted > 0) else {
            return Ok(Vec::new());
        };
        let order = self.spec.order();
        if let Some(network) = &self.network {
            network.solve(order, codes, &mut found, budget)?;
            return Ok(found.solutions);
        }
        let limit = budget.limit;
        budget.limit = limit.min(budget.after(NINE_STEPS));
        let is_done = self.spec.geometry.is_classic_sudoku()
            && nine::solve(self.backend, codes, &mut found, budget).is_ok();
        budget.limit = limit;
        if is_done {
            return Ok(found.solutions);
        }
        let mut cover = Cover::new(self.graph, codes);
        // The solver that learns is too large for JavaScript's small module.
        if cfg!(gridcheck_lite) {
            cover.finish(&mut found, budget)?;
            return Ok(found.solutions);
        }
        // Without clues, only the solver that learns needs a network.
        let network = OnceCell::new();
        let learner = |budget: &mut Budget| {
            let build = || Model::build(&self.spec.geometry, 0, |_| {}, budget);
            learner(network.get_or_init(build), codes, budget)
        };
        turns::take(order, &mut cover, learner, &mut found, budget)?;
        Ok(found.solutions)
    }

    /// Counts in one pass of one solver, which meets no solution twice and so needs to keep none.
    fn tally(&mut self, limit: u64) -> Result<u64, Spent> {
        let (mut found, budget) = (Found::tally(limit), &mut self.budget);
        let Ok(codes) = &self.codes else { return Ok(0) };
        if let Some(network) = &self.network {
            network.tally(codes, &mut found, budget)?;
        } else if self.spec.geometry.is_classic_sudoku() {
            nine::solve(self.backend, codes, &mut found, budget)?;
        } else {
            Cover::new(self.graph, codes).finish(&mut found, budget)?;
        }
        Ok(found.count)
    }

    fn symbols(&self, codes: &[u8]) -> Vec<i128> {
        codes.iter().map(|&code| self.spec.symbol(usize::from(code) - 1)).collect()
    }
}
