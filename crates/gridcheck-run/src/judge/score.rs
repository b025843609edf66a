//! The reward for a wrong answer to a puzzle, which is the share of it that is solved.

use std::sync::Arc;

use gridcheck::Solutions;
use gridcheck_read::clues::Clues;
use gridcheck_read::{BLANK, Code, RegionMap};

use super::case::Case;
use super::checkers::Checkers;

/// Keeps the last puzzle's solution, since training draws several replies to each prompt.
#[derive(Default)]
pub struct Scorer {
    puzzle: Vec<Code>,
    regions: Option<Arc<RegionMap>>,
    clues: Clues,
    /// `None` unless it has exactly one.
    solution: Option<Vec<i128>>,
}

impl Scorer {
    /// For an invalid answer, the share of the open cells that agree with the puzzle's one solution.
    /// A long search gives 0 once `go_on` returns false.
    pub fn share_solved(
        &mut self,
        case: &Case,
        checkers: &mut Checkers,
        go_on: impl FnMut() -> bool,
    ) -> f64 {
        let (cells, puzzle) = (&case.grid.cells.codes, &case.puzzle().cells.codes);
        let keeps_givens = case.grid.widths == case.puzzle().widths
            && cells.iter().zip(puzzle).all(|(cell, given)| cell == given || *given == BLANK);
        let (policy, steps) = (checkers.policy, checkers.policy.max_steps());
        let Some(checker) = case.checker(checkers).filter(|_| keeps_givens) else { return 0.0 };
        let Ok(checker) = case.with_clues(checker, policy) else { return 0.0 };
        if self.puzzle != *puzzle || self.regions != case.regions || self.clues != case.clues {
            let solution = match checker.count_solutions_while(puzzle, steps, go_on) {
                Ok(Solutions::One(solution)) => Some(solution),
                _ => None,
            };
            let (regions, clues) = (case.regions.clone(), case.clues.clone());
            *self = Self { puzzle: puzzle.clone(), regions, clues, solution };
        }
        let Some(solution) = &self.solution else { return 0.0 };
        let open = || (0..cells.len()).filter(|&at| puzzle[at] == BLANK);
        let right = open().filter(|&at| i128::from(cells[at]) == solution[at]).count();
        // Only a valid answer gets 1. This one has failed a rule about its puzzle, such as `minimal`.
        if right == open().count() { 0.0 } else { right as f64 / open().count() as f64 }
    }
}
