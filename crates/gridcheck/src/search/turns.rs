//! Shares one budget between a search that backtracks and the solver that learns.
//!
//! Each is far quicker than the other on some puzzles, and nothing shows for sure which.

use super::budget::{Budget, Spent};
use super::found::Found;
use super::learning::Learner;
use super::solver::{Solver, Turn};

/// The backtracker's first turn, which is enough for all but the hardest puzzles.
const FIRST_STEPS: u64 = 2_000_000;
/// About what the clauses cost for each symbol of each cell. The first turn is no shorter than
/// that, so that an easy large puzzle does not wait for them.
const STEPS_PER_CANDIDATE: u64 = 100;

/// `learner` makes the solver that learns, unless the puzzle is too large for it.
pub(super) fn take<'a>(
    order: usize,
    backtracker: &mut impl Solver,
    learner: impl FnOnce(&mut Budget) -> Result<Option<Learner<'a>>, Spent>,
    found: &mut Found,
    budget: &mut Budget,
) -> Result<(), Spent> {
    let start = budget.used;
    let mut round = FIRST_STEPS.max(STEPS_PER_CANDIDATE * (order as u64).pow(3));
    if backtracker.run(budget.after(round), found, budget)? == Turn::Done {
        return Ok(());
    }
    let Some(mut learner) = learner(budget)? else { return backtracker.finish(found, budget) };
    let mut backtracked = round;
    loop {
        let steps_left = backtracked as f64 * (1.0 / backtracker.progress() - 1.0);
        let is_near_end = steps_left < 2.0 * (budget.used - start) as f64;
        // The solver that learns is mostly the quicker one, but not at arithmetic.
        let share = match (is_near_end, learner.is_mostly_arithmetic()) {
            (true, _) => round / 10,
            (false, true) => round / 4,
            (false, false) => round / 3 * 2,
        };
        backtracked += round - share;
        if learner.run(budget.after(share), found, budget)? == Turn::Done
            || backtracker.run(budget.after(round - share), found, budget)? == Turn::Done
        {
            return Ok(());
        }
        // A pause undoes the learner's guesses, so the rounds must grow for it to be sure to end.
        round = round.saturating_add(round / 4);
    }
}
