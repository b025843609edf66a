//! The reward for each item of a batch.

use gridcheck_read::{Batch, Message, message};

use super::diagnosis::{cell_count, faults, has_grid};
use crate::judge::{Case, Checkers, Kind, Outcome, Scorer, Verdicts, puzzle_flaw};

/// `first` is the index of the first item among all that the caller gave.
pub fn scores(
    batch: &Batch,
    first: usize,
    verdicts: &Verdicts,
    checkers: &mut Checkers,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<Vec<f64>, Message> {
    let policy = checkers.policy;
    let (mut scorer, mut finder) = (Scorer::default(), None);
    let mut scores = Vec::with_capacity(batch.len());
    for (index, item) in batch.items().enumerate() {
        let outcome = verdicts.outcome(index);
        // A puzzle that cannot be read would give 0 to every reply, right ones too.
        let bad_puzzle = |why: Message| Err(message![format!("item {}: ", first + index), why]);
        if let Outcome::Valid(_) = outcome {
            scores.push(1.0);
            continue;
        }
        let pair = match batch.pair(item) {
            Ok(pair) => pair,
            Err(why) if batch.unreadable_puzzles.contains(&index) => {
                return bad_puzzle(why.clone());
            }
            Err(_) => {
                scores.push(0.0);
                continue;
            }
        };
        if let Some(flaw) = pair.givens.as_ref().and_then(|puzzle| puzzle_flaw(puzzle, policy)) {
            return bad_puzzle(message!["the puzzle ", flaw]);
        }
        let case = Case::new(pair, policy);
        if let Some(Err(why)) =
            case.givens.as_ref().and(case.checker(checkers)).map(|own| case.with_clues(own, policy))
        {
            return bad_puzzle(why.into());
        }
        scores.push(match outcome {
            Outcome::Invalid(_) if case.givens.is_some() => {
                scorer.share_solved(&case, checkers, &mut *go_on)
            }
            Outcome::Invalid(_) if has_grid(Kind::of(batch, item, outcome, checkers)) => {
                let mask = &mut vec![false; cell_count(item)];
                let faults = faults(batch, item, outcome, &mut finder, checkers, mask);
                faults.map_or(0.0, |faults| faults.score())
            }
            _ => 0.0,
        });
        if !go_on() {
            break;
        }
    }
    Ok(scores)
}
