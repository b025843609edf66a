//! The reward for each item of a batch.

use gridcheck_read::{Batch, Grid, Message, Setting, message};

use super::diagnosis::{cell_count, faults, has_grid};
use crate::judge::{Case, Checkers, Kind, Outcome, Scorer, Verdicts};
use crate::policy::Policy;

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

/// Why no answer to a puzzle could be right, as the rest of a sentence about it.
fn puzzle_flaw(puzzle: &Grid, policy: &Policy) -> Option<Message> {
    let alphabet = &policy.alphabet;
    let order = if policy.rules().rectangle { puzzle.width() } else { puzzle.order() };
    let Some(order) = order else { return Some("is ragged or not square".into()) };
    if let Some(Err(why)) = puzzle.signs() {
        return Some(why.clone().into());
    }
    if alphabet.has_doubtful_zero(&puzzle.cells, order) {
        let lead = "has 0 and another blank; say which 0 is, with ";
        return Some(message![lead, Setting::Symbols, " or ", Setting::Blank]);
    }
    // Symbols below 0 get their codes only when a grid is judged.
    let has_codes = alphabet.is_fixed() || alphabet.is_any();
    (has_codes && !alphabet.fits(&puzzle.cells, order))
        .then(|| "has a cell that is neither a symbol nor a blank".into())
}
