//! Which clues bind a grid.

use gridcheck_read::clues::Clues;
use gridcheck_read::{Message, Pair, Setting, message};

use crate::policy::Policy;

/// Those for all grids, the record's own, and the signs of a drawn futoshiki.
pub fn gather(pair: &Pair, policy: &Policy) -> Result<Clues, Message> {
    // A puzzle's signs bind its answer, whose own signs are then only layout.
    let of_puzzle = pair.givens.as_ref().and_then(|puzzle| Some(("puzzle", puzzle.signs()?)));
    // A grid of the wrong shape is invalid, wherever its signs stand.
    let of_grid = || {
        Some((
            "grid",
            pair.grid
                .signs()
                .filter(|_| policy.rules().rectangle || pair.grid.order().is_some())?,
        ))
    };
    let signs = match of_puzzle.or_else(of_grid) {
        Some((name, Err(why))) => return Err(format!("the {name} {why}").into()),
        Some((name, _)) if policy.alphabet.symbols().first_value().is_none() => {
            let why = "has signs, which need numbers that count up; leave out or change ";
            return Err(message![format!("the {name} {why}"), Setting::Symbols]);
        }
        Some((_, Ok(signs))) => &signs[..],
        None => &[],
    };
    Ok(match &pair.clues {
        None if signs.is_empty() => policy.clues.clone(),
        Some(own) if signs.is_empty() && policy.clues.is_empty() => own.clone(),
        own => [&policy.clues[..], own.as_deref().unwrap_or_default(), signs].concat().into(),
    })
}
