//! Which clues bind a grid.

use gridcheck_read::clues::Clues;
use gridcheck_read::reply::NO_PUZZLE;
use gridcheck_read::{Message, Pair, Setting, message};

use crate::policy::Policy;

/// Those for all grids, the record's own, and the signs of a drawn futoshiki.
pub fn gather(pair: &Pair, policy: &Policy) -> Result<Clues, Message> {
    // A puzzle's signs bind its answer, whose own signs are then only layout.
    let of_puzzle = pair.givens.as_ref().and_then(|puzzle| Some(("puzzle", puzzle.signs()?)));
    // A grid of the wrong shape is invalid, wherever its signs stand.
    let has_shape = policy.rules().rectangle || pair.grid.order().is_some();
    // A model must not set its own clues, nor spoil its record with a stray sign.
    let is_reply_to_puzzle = policy.rules().extract && pair.givens.is_some();
    let of_grid =
        || Some(("grid", pair.grid.signs().filter(|_| has_shape && !is_reply_to_puzzle)?));
    let signs = match of_puzzle.or_else(of_grid) {
        Some((name, Err(why))) => return Err(format!("the {name} {why}").into()),
        Some((name, _)) if policy.alphabet.symbols().first_value().is_none() => {
            let why = "has signs, which need numbers that count up; leave out or change ";
            return Err(message![format!("the {name} {why}"), Setting::Symbols]);
        }
        Some((_, Ok(signs))) => &signs[..],
        None => &[],
    };
    let clues: Clues = match &pair.clues {
        None if signs.is_empty() => policy.clues.clone(),
        Some(own) if signs.is_empty() && policy.clues.is_empty() => own.clone(),
        own => [&policy.clues[..], own.as_deref().unwrap_or_default(), signs].concat().into(),
    };
    let puzzle = pair.givens.as_ref().unwrap_or(&pair.grid);
    match clues.is_empty() && puzzle.places.as_ref().is_some_and(|places| places.needs_clues) {
        true => Err(message!["the prompt ", NO_PUZZLE]),
        false => Ok(clues),
    }
}
