//! The searches on a puzzle that has clues.

use super::budget::{Budget, Spent};
use super::found::Found;
use super::learning::Learner;
use super::pruning::{Backtracker, Network};
use super::solver::Solver;
use super::turns;

/// A search holds its clues behind this trait, so a program with no clues links none of their code.
pub(super) trait Clued {
    /// Lets the solvers take turns.
    fn solve(
        &self,
        order: usize,
        codes: &[u8],
        found: &mut Found,
        budget: &mut Budget,
    ) -> Result<(), Spent>;

    /// Uses one solver, which meets no solution twice.
    fn tally(&self, codes: &[u8], found: &mut Found, budget: &mut Budget) -> Result<(), Spent>;
}

impl Clued for Network<'_> {
    fn solve(
        &self,
        order: usize,
        codes: &[u8],
        found: &mut Found,
        budget: &mut Budget,
    ) -> Result<(), Spent> {
        let learner = |budget: &mut Budget| learner(self, codes, budget);
        turns::take(order, &mut Backtracker::new(self, codes), learner, found, budget)
    }

    fn tally(&self, codes: &[u8], found: &mut Found, budget: &mut Budget) -> Result<(), Spent> {
        Backtracker::new(self, codes).finish(found, budget)
    }
}

/// The solver that learns, which starts from what the pruners leave of the puzzle.
pub(super) fn learner<'a>(
    network: &'a Network<'a>,
    codes: &[u8],
    budget: &mut Budget,
) -> Result<Option<Learner<'a>>, Spent> {
    let candidates = Backtracker::new(network, codes).into_candidates(budget)?;
    Learner::new(network, &candidates, budget)
}
