//! What the solvers that can take turns have in common.

use super::budget::{Budget, Spent};
use super::found::Found;

/// How a solver's turn ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    /// There are enough solutions, or no more.
    Done,
    /// It will go on from here in its next turn.
    Paused,
}

pub(super) trait Solver {
    /// Adds solutions to `found`, and pauses once the budget has used `until` steps.
    fn run(&mut self, until: u64, found: &mut Found, budget: &mut Budget) -> Result<Turn, Spent>;

    /// A guess at the share of its whole work that it has done, or 0 if it cannot tell.
    fn progress(&self) -> f64 {
        0.0
    }

    /// Runs without a pause.
    fn finish(&mut self, found: &mut Found, budget: &mut Budget) -> Result<(), Spent> {
        while self.run(u64::MAX, found, budget)? == Turn::Paused {
            budget.spend(1)?;
        }
        Ok(())
    }
}
