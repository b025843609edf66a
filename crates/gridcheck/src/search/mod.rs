//! Tells puzzles with no solution, one and several apart, within a budget of steps.

mod budget;
mod found;
mod general;
mod nine;
mod pruning;
#[cfg(test)]
mod tests;

pub(crate) use budget::Spent;
pub(crate) use general::Graph;
pub(crate) use pruning::{Board, Condition, DeadEnd, Model, Outcome, Symbols, set};

use crate::Cell;
use crate::simd::Backend;
use crate::spec::Spec;
use budget::Budget;
use found::Found;
use pruning::Network;

/// A set of symbols, or of places in a unit, is one `u64`.
pub(crate) const MAX_ORDER: usize = 64;

/// A budget that decides the hardest known 9×9 puzzles, and is spent within seconds.
pub const DEFAULT_MAX_STEPS: u64 = 100_000_000;

/// The search for 9×9 does not learn, and a few sparse puzzles trap it. After this many
/// steps they go to the general search, which learns from its dead ends.
const NINE_STEPS: u64 = 2_000_000;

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
    /// 1 to N for the symbols, and 0 for a blank. `None` if a cell is neither.
    codes: Option<Vec<u8>>,
    /// Set if the puzzle has clues, which only the search by pruning knows of.
    network: Option<Box<Network<'a>>>,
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
        Self {
            spec,
            graph,
            backend,
            codes: is_sound.then_some(codes),
            network: None,
            budget: Budget::new(max_steps, go_on),
        }
    }

    /// Makes the search obey the clues that `add_clues` states. `first_value` is what the first
    /// symbol counts as.
    pub fn with_clues(self, first_value: i128, add_clues: impl FnOnce(&mut Model<'a>)) -> Self {
        let network = Model::build(&self.spec.geometry, first_value, add_clues);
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

    /// The cells without whose given the puzzle has exactly one solution.
    pub fn redundant_givens(mut self) -> Result<Vec<(usize, usize)>, Spent> {
        let (order, mut redundant) = (self.spec.order(), Vec::new());
        let puzzle = self.codes.clone().unwrap_or_default();
        for cell in (0..puzzle.len()).filter(|&cell| puzzle[cell] != 0) {
            self.codes.insert(puzzle.clone())[cell] = 0;
            if self.solve(2)?.len() == 1 {
                redundant.push((cell / order, cell % order));
            }
        }
        Ok(redundant)
    }

    fn solve(&mut self, wanted: usize) -> Result<Vec<Vec<u8>>, Spent> {
        let (mut found, budget) = (Found { solutions: Vec::new(), wanted }, &mut self.budget);
        let Some(codes) = &self.codes else { return Ok(Vec::new()) };
        if let Some(network) = &self.network {
            pruning::solve(network, codes, &mut found, budget)?;
            return Ok(found.solutions);
        }
        let limit = budget.limit;
        budget.limit = limit.min(budget.used.saturating_add(NINE_STEPS));
        let is_done = self.spec.geometry.is_classic_sudoku()
            && nine::solve(self.backend, codes, &mut found, budget).is_ok();
        budget.limit = limit;
        if !is_done {
            general::solve(self.graph, codes, &mut found, budget)?;
        }
        Ok(found.solutions)
    }

    fn symbols(&self, codes: &[u8]) -> Vec<i128> {
        codes.iter().map(|&code| self.spec.symbol(usize::from(code) - 1)).collect()
    }
}
