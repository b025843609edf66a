//! Squares in one flat array of numbers.

use std::sync::Arc;

use gridcheck::Checker;
use gridcheck_read::number::integer;
use gridcheck_read::{Alphabet, Batch, Cells, Grid, Mark, Symbols, WORD};

use crate::policy::{Policy, Regions};

pub fn checker(policy: &Policy, order: usize, has_givens: bool) -> Option<Checker> {
    let &Symbols::From(first) = policy.alphabet.symbols() else { return None };
    let lacks_map = matches!(policy.regions, Regions::PerGrid);
    if lacks_map || !policy.needs_only_checker(order) {
        return None;
    }
    let mut rules = policy.for_square(order, has_givens).first_symbol(first);
    for blank in &policy.rules().blank {
        rules = rules.blank(integer(blank)?.try_into().ok()?);
    }
    Checker::new(rules).ok()
}

pub fn batch(alphabet: &Alphabet, cells: &Cells, givens: Option<&Cells>, order: usize) -> Batch {
    let area = order * order;
    let (mut batch, count) = (Batch::default(), cells.codes.len() / area);
    batch.reserve(count, order, givens.is_some());
    // How many words the grids so far had, and how many their puzzles.
    let mut words = [0; 2];
    for range in (0..count).map(|index| index * area..(index + 1) * area) {
        let given_codes = givens.map(|givens| &givens.codes[range.clone()]);
        let mixes_blanks = |cells: &Cells| cells.mixes_blanks(range.clone());
        let is_plain =
            alphabet.suits_batches() && !mixes_blanks(cells) && !givens.is_some_and(mixes_blanks);
        if is_plain && batch.push_square(0, order, &cells.codes[range.clone()], given_codes) {
            continue;
        }
        let square = |all: &Cells, words: &mut usize| {
            let (start, mut cells) = (Mark { codes: range.start, words: *words }, Cells::default());
            *words += all.codes[range.clone()].iter().filter(|&&code| code == WORD).count();
            cells.extend(all, start, Mark { codes: range.end, words: *words });
            Arc::new(Grid::square(cells, order))
        };
        let puzzle = givens.map(|givens| square(givens, &mut words[1]));
        batch.push_grid(0, square(cells, &mut words[0]), puzzle.as_ref(), alphabet);
    }
    batch
}
