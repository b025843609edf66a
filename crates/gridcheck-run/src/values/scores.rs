//! The reward for each item of a batch.

use gridcheck_read::{BLANK, Batch, Cells, Grid, Message, Pair, Setting, message};

use super::diagnosis::{cell_count, faults, has_grid};
use crate::judge::{
    Case, Checkers, Kind, Outcome, Verdicts, gather_clues, judge, puzzle_flaw, shares_solved,
};
use crate::policy::Policy;

/// With clues and no puzzles, an answer of any order could keep every clue.
pub fn expect_known_order(policy: &Policy) -> Result<(), Message> {
    if policy.has_clues() && policy.order().is_none() && !policy.has_regions() {
        return Err(message![
            "clues alone do not say how large the grid is; give ",
            Setting::Order,
            ", ",
            Setting::Box,
            " or ",
            Setting::Givens
        ]);
    }
    Ok(())
}

/// `first` is the index of the first item among all that the caller gave.
pub fn scores(
    batch: &Batch,
    first: usize,
    verdicts: &Verdicts,
    checkers: &mut Checkers,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<Vec<f64>, Message> {
    let (mut scores, mut finder) = (vec![0.0; batch.len()], None);
    let (mut wrong, mut wrong_cases) = (Vec::new(), Vec::new());
    for (index, item) in batch.items().enumerate() {
        let outcome = verdicts.outcome(index);
        if let Outcome::Valid(_) = outcome {
            scores[index] = 1.0;
            continue;
        }
        // A puzzle that cannot be read would give 0 to every reply, right ones too.
        let case = match batch.pair(item) {
            Ok(pair) => with_sound_puzzle(pair, checkers),
            Err(why) if batch.unreadable_puzzles.contains(&index) => Err(why.clone()),
            Err(_) => continue,
        };
        let case = case.map_err(|why| message![format!("item {}: ", first + index), why])?;
        match outcome {
            // The claim had no puzzle to be judged by, until the empty one was made.
            Outcome::Error(_) if case.claims_no_solution && case.givens.is_some() => {
                let is_right = matches!(judge(&case, checkers, &mut *go_on), Outcome::Valid(_));
                scores[index] = f64::from(is_right);
            }
            Outcome::Invalid(_) if case.givens.is_some() => {
                wrong.push(index);
                wrong_cases.push(case);
            }
            Outcome::Invalid(_) if has_grid(Kind::of(batch, item, outcome, checkers)) => {
                let mask = &mut vec![false; cell_count(item)];
                let faults = faults(batch, item, outcome, &mut finder, checkers, mask);
                scores[index] = faults.map_or(0.0, |faults| faults.score());
            }
            _ => {}
        }
    }
    let shares = shares_solved(&wrong_cases, checkers, go_on);
    wrong.into_iter().zip(shares).for_each(|(index, share)| scores[index] = share);
    Ok(scores)
}

/// Fails if no answer to the item's puzzle could be right.
fn with_sound_puzzle(pair: Pair, checkers: &mut Checkers) -> Result<Case, Message> {
    let policy = checkers.policy;
    if let Some(puzzle) = &pair.givens {
        puzzle_flaw(puzzle, policy).map_or(Ok(()), |flaw| Err(message!["the puzzle ", flaw]))?;
        gather_clues(&pair, policy)?;
    }
    let givens = pair.givens.clone().or_else(|| Some(empty_puzzle(&pair, policy)?.into()));
    let case = Case::new(Pair { givens, ..pair }, policy);
    if let Some(checker) = case.givens.as_ref().and(case.checker(checkers)) {
        case.with_clues(checker, policy)?;
    }
    Ok(case)
}

/// With clues and no puzzle, the puzzle is an empty grid. Otherwise a grid that ignores the clues
/// would score by the few cells that they touch.
fn empty_puzzle(pair: &Pair, policy: &Policy) -> Option<Grid> {
    let has_clues =
        !policy.clues.is_empty() || pair.clues.as_ref().is_some_and(|own| !own.is_empty());
    let map = pair.regions.as_deref().or(policy.shared_map());
    let order = policy.order().or(map.map(|map| map.labels.len())).filter(|_| has_clues)?;
    // An answer of another shape scores 0, so its puzzle need take no more room than it does.
    let is_needed = pair.claims_no_solution || pair.grid.order() == Some(order);
    let order = if is_needed { order } else { 0 };
    Some(Grid::square(Cells::from_codes(vec![BLANK; order * order]), order))
}
