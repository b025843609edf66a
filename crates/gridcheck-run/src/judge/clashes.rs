//! A grid against the earlier ones of its set of mutually orthogonal squares.

use std::ops::Range;
use std::sync::Arc;

use gridcheck::{Checker, Rule};
use gridcheck_read::Alphabet;

use super::case::Case;

/// The earlier grids of a set. Their clashes with a later one are found when they are asked for,
/// since K grids can have K²/2.
#[derive(Clone, Debug)]
pub struct Earlier {
    /// Grids of one source in a row, which later ones share. `None` for one that could not be read.
    pub(crate) cases: Arc<[Option<Arc<Case>>]>,
    /// The number of the first of those in its source, from 1.
    pub(crate) first_number: u64,
    /// Which of those are the earlier grids.
    pub(crate) range: Range<usize>,
}

/// An earlier grid of the same set, to which this one is not orthogonal.
pub struct Clash {
    /// Its number in the source, from 1.
    pub other: u64,
    /// Two cells with the same pair, and what that grid holds there. `None` if it is no square
    /// of symbols of this order.
    pub pair: Option<(Vec<(usize, usize)>, String)>,
}

impl Earlier {
    pub(crate) fn clashes<'a>(
        &'a self,
        case: &'a Case,
        checker: &'a Checker,
        alphabet: &'a Alphabet,
    ) -> impl Iterator<Item = Clash> {
        let (order, codes) = (checker.order(), &case.grid.cells.codes);
        // A cell that is no symbol has made this grid invalid already, and is in no pair.
        let is_full = codes.iter().all(|&code| (1..=order).contains(&code.into()));
        let clash = move |index: usize| {
            let other = self.first_number + index as u64;
            let earlier = self.cases[index].as_ref();
            let Some(earlier) = earlier.filter(|case| case.grid.order() == Some(order)) else {
                return Some(Clash { other, pair: None });
            };
            let violation = checker.orthogonal_violation(&earlier.grid.cells.codes, codes)?;
            let pair = (violation.rule() == Rule::Orthogonal).then(|| {
                let (row, column) = violation.cells()[0];
                let there = earlier.cell_text(row * order + column, false, alphabet);
                (violation.cells().to_vec(), there)
            });
            Some(Clash { other, pair })
        };
        self.range.clone().take_while(move |_| is_full).filter_map(clash)
    }
}
