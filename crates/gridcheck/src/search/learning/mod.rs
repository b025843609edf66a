//! The solver that learns a clause from each dead end, so that it never makes a mistake twice.
//! The puzzle becomes a formula, and the SAT solver `batsat` does the search.

mod encode;
mod formula;
mod meter;

use self::formula::{Answer, Formula};
use super::budget::{Budget, Spent};
use super::found::Found;
use super::pruning::Network;
use super::solver::{Solver, Turn};

/// With more candidates than this in its cells, a puzzle's clauses would take too much memory.
const MAX_CANDIDATES: u32 = 100_000;

pub(super) struct Learner<'a> {
    network: &'a Network<'a>,
    formula: Formula,
    /// How many of the solutions so far the formula rules out.
    excluded: usize,
}

impl<'a> Learner<'a> {
    /// `None` if the puzzle is too large. `candidates` is what each cell may hold.
    pub fn new(
        network: &'a Network<'a>,
        candidates: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<Self>, Spent> {
        if candidates.iter().map(|ranks| ranks.count_ones()).sum::<u32>() > MAX_CANDIDATES {
            return Ok(None);
        }
        let formula = encode::formula(network, candidates, budget)?;
        Ok(Some(Self { network, formula, excluded: 0 }))
    }

    /// Whether the clues take more variables than the rules do, as long sums and products will.
    pub fn is_mostly_arithmetic(&self) -> bool {
        self.formula.variables() > 2 * self.formula.variables_of_rules
    }

    /// Says that one of the cells must differ from this grid.
    fn exclude(&mut self, cells: impl IntoIterator<Item = usize>, codes: &[u8]) {
        let differs = |cell: usize| !self.formula.holds(cell, usize::from(codes[cell]) - 1);
        let clause = Vec::from_iter(cells.into_iter().map(differs));
        self.formula.add(clause);
    }
}

impl Solver for Learner<'_> {
    fn run(&mut self, until: u64, found: &mut Found, budget: &mut Budget) -> Result<Turn, Spent> {
        while !found.is_enough() {
            for codes in &found.solutions[self.excluded..] {
                self.exclude(0..codes.len(), codes);
            }
            self.excluded = found.solutions.len();
            let codes = match self.formula.solve(until, budget)? {
                Answer::Grid(codes) => codes,
                Answer::NoGrid => break,
                Answer::NotYet => return Ok(Turn::Paused),
            };
            budget.spend(self.network.steps_to_judge)?;
            match self.network.broken_clue(&codes) {
                Some(clue) => self.exclude(self.network.symbols.indexes(clue.cells()), &codes),
                None => budget.spend(found.add(codes))?,
            }
        }
        Ok(Turn::Done)
    }
}
