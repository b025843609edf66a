//! Counts and lists the solutions of a caller's puzzles.

use gridcheck::{Error, WithClues};
use gridcheck_read::{Batch, Code, Item, Message, message};

use crate::judge::{Case, Checkers, Outcome, SymbolRows, puzzle_flaw};

/// These stand in place of a count.
const UNDECIDED: i64 = -1;
const UNREADABLE: i64 = -2;

enum Failure {
    Undecided,
    /// It says nothing about the puzzle's solutions, so it is never taken for none.
    Unreadable(Message),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Undecided => Self::Undecided,
            error => Self::Unreadable(error.into()),
        }
    }
}

/// For each puzzle, its solutions up to the limit, or -1 if undecided, or -2 if it cannot be read.
pub fn counts(
    batch: &Batch,
    limit: u64,
    checkers: &mut Checkers,
    go_on: &mut dyn FnMut() -> bool,
) -> Vec<i64> {
    let (steps, mut counts) = (checkers.policy.max_steps(), Vec::with_capacity(batch.len()));
    for item in batch.items() {
        let count = |checker: WithClues, cells: &[Code]| {
            checker.count_up_to(cells, limit, steps, &mut *go_on)
        };
        counts.push(match search(batch, item, checkers, count) {
            Ok((count, _)) => count.try_into().unwrap_or(i64::MAX),
            Err(Failure::Undecided) => UNDECIDED,
            Err(Failure::Unreadable(_)) => UNREADABLE,
        });
        if !go_on() {
            break;
        }
    }
    counts
}

/// The solutions of the first puzzle, up to the limit.
pub fn solutions(
    batch: &Batch,
    limit: usize,
    checkers: &mut Checkers,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<Vec<SymbolRows>, Message> {
    let (policy, item) = (checkers.policy, batch.items().next().ok_or("there is no puzzle")?);
    let list = |checker: WithClues, cells: &[Code]| {
        checker.solutions(cells, limit, policy.max_steps(), go_on)
    };
    match search(batch, item, checkers, list) {
        Ok((found, case)) => {
            Ok(found.iter().map(|codes| case.symbol_rows(codes, &policy.alphabet)).collect())
        }
        Err(Failure::Undecided) => {
            Err(Outcome::Undecided(policy.max_steps()).error().unwrap_or_default())
        }
        Err(Failure::Unreadable(why)) => Err(why),
    }
}

/// Asks a question about one puzzle, if it is one.
fn search<T>(
    batch: &Batch,
    item: Item,
    checkers: &mut Checkers,
    ask: impl FnOnce(WithClues, &[Code]) -> Result<T, Error>,
) -> Result<(T, Case), Failure> {
    let policy = checkers.policy;
    let about_puzzle = |what: Message| Failure::Unreadable(message!["the puzzle ", what]);
    let pair = batch.pair(item).map_err(|why| Failure::Unreadable(why.clone()))?;
    puzzle_flaw(&pair.grid, policy).map_or(Ok(()), |flaw| Err(about_puzzle(flaw)))?;
    let case = Case::new(pair, policy);
    case.doubt.clone().map_or(Ok(()), |why| Err(Failure::Unreadable(why)))?;
    let size = case
        .allowed_size(policy)
        .ok_or_else(|| about_puzzle("is not of the order that was asked for".into()))?;
    let checker = case.with_clues(checkers.get_for(case.key(size))?, policy)?;
    let found = ask(checker, &case.grid.cells.codes)?;
    Ok((found, case))
}
