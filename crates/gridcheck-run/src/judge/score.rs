//! The reward for a wrong answer to a puzzle, which is the share of it that is solved.

use std::hash::{DefaultHasher, Hash, Hasher};

use gridcheck_read::{BLANK, Code};

use super::case::Case;
use super::checkers::Checkers;

/// A puzzle with more solutions says too little about its cells to reward any.
const MOST_SOLUTIONS: usize = 1000;

/// For each invalid answer, the share of its open cells that agree with the nearest solution of its
/// puzzle. A long search gives 0 once `go_on` returns false.
///
/// Training draws several replies to each prompt, so each puzzle is solved once for them all.
pub fn shares_solved(
    cases: &[Case],
    checkers: &mut Checkers,
    go_on: &mut dyn FnMut() -> bool,
) -> Vec<f64> {
    let mut shares = vec![0.0; cases.len()];
    let mut left = Vec::from_iter((0..cases.len()).filter(|&index| keeps_givens(&cases[index])));
    left.sort_by_cached_key(|&index| puzzle_hash(&cases[index]));
    for answers in left.chunk_by(|&a, &b| have_one_puzzle(&cases[a], &cases[b])) {
        let solutions = solutions(&cases[answers[0]], checkers, go_on).unwrap_or_default();
        answers.iter().for_each(|&index| shares[index] = share(&cases[index], &solutions));
    }
    shares
}

fn keeps_givens(case: &Case) -> bool {
    let mut pairs = case.grid.cells.codes.iter().zip(&case.puzzle().cells.codes);
    case.grid.widths == case.puzzle().widths
        && pairs.all(|(cell, given)| cell == given || *given == BLANK)
}

/// It only brings the answers to one puzzle together. Killers differ in nothing but their clues.
fn puzzle_hash(case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.puzzle().cells.codes.hash(&mut hasher);
    for clue in case.clues.iter() {
        clue.cells().hash(&mut hasher);
        clue.numbers().iter().for_each(|number| number.to_i128().hash(&mut hasher));
    }
    case.regions.iter().for_each(|map| map.cells.hash(&mut hasher));
    hasher.finish()
}

fn have_one_puzzle(a: &Case, b: &Case) -> bool {
    a.puzzle().cells.codes == b.puzzle().cells.codes && a.regions == b.regions && a.clues == b.clues
}

/// `None` if there are too many, or the search is undecided.
fn solutions(
    case: &Case,
    checkers: &mut Checkers,
    go_on: &mut dyn FnMut() -> bool,
) -> Option<Vec<Vec<i128>>> {
    let policy = checkers.policy;
    let checker = case.with_clues(case.checker(checkers)?, policy).ok()?;
    let found = checker.solutions(
        &case.puzzle().cells.codes,
        MOST_SOLUTIONS + 1,
        policy.max_steps(),
        go_on,
    );
    found.ok().filter(|found| found.len() <= MOST_SOLUTIONS)
}

fn share(case: &Case, solutions: &[Vec<i128>]) -> f64 {
    let (cells, puzzle): (&[Code], _) = (&case.grid.cells.codes, &case.puzzle().cells.codes);
    let open = || (0..cells.len()).filter(|&at| puzzle[at] == BLANK);
    let agreeing =
        |solution: &Vec<i128>| open().filter(|&at| i128::from(cells[at]) == solution[at]).count();
    let right = solutions.iter().map(agreeing).max().unwrap_or(0);
    // Only a valid answer gets 1. This one has failed a rule about its puzzle, such as `minimal`.
    if right == open().count() { 0.0 } else { right as f64 / open().count() as f64 }
}
