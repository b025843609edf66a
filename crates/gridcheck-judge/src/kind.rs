//! One word for a verdict: the first rule that a grid breaks.

use gridcheck::Solutions;
use gridcheck_read::{Batch, Item};

use crate::case::{Case, Outcome};
use crate::policy::Checkers;

/// The rules are in the order in which they count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Valid,
    NoGrid,
    Shape,
    Symbol,
    Given,
    Blank,
    Duplicate,
    NoSolution,
    SeveralSolutions,
    Undecided,
    Unreadable,
}

impl Kind {
    /// By the number of each kind.
    pub const NAMES: [&str; 11] = [
        "valid",
        "no-grid",
        "shape",
        "symbol",
        "given",
        "blank",
        "duplicate",
        "no-solution",
        "several-solutions",
        "undecided",
        "unreadable",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn of(batch: &Batch, item: Item, outcome: &Outcome, checkers: &mut Checkers) -> Self {
        let policy = checkers.policy;
        let solutions = match outcome {
            Outcome::Valid => return Self::Valid,
            Outcome::Error(_) if outcome.is_undecided() => return Self::Undecided,
            Outcome::Error(_) => return Self::Unreadable,
            Outcome::Invalid(solutions) => solutions,
        };
        if let Item::Square(run) = item
            && policy.alphabet.is_fixed()
            && solutions.is_none()
            && policy.required_order().is_none_or(|order| order == run.order)
            && checkers.get(run.order, false).is_ok()
        {
            let (cells, givens) = batch.bytes(run);
            return Self::of_cells(
                cells,
                givens,
                run.order,
                policy.allows_blanks(givens.is_some()),
            )
            .unwrap_or(Self::Duplicate);
        }
        let Ok(case) = batch.pair(item).map(|pair| Case::new(pair, &policy.alphabet)) else {
            return Self::Unreadable;
        };
        let Some(checker) = case.checker(checkers) else {
            return if case.grid.widths.is_empty() { Self::NoGrid } else { Self::Shape };
        };
        let (cells, givens) =
            (&case.grid.cells.codes, case.givens.as_ref().map(|givens| &givens.cells.codes[..]));
        Self::of_cells(cells, givens, checker.order(), policy.allows_blanks(givens.is_some()))
            .unwrap_or(match solutions {
                Some(Solutions::Several(..)) => Self::SeveralSolutions,
                Some(_) if checker.is_valid(cells) => Self::NoSolution,
                _ => Self::Duplicate,
            })
    }

    /// The first of the rules on single cells that is broken.
    #[inline]
    fn of_cells<T: Copy + Ord + Default + Into<usize>>(
        cells: &[T],
        givens: Option<&[T]>,
        order: usize,
        allows_blanks: bool,
    ) -> Option<Self> {
        let blank = T::default();
        let largest = cells.iter().fold(blank, |largest, &cell| largest.max(cell));
        let pairs = givens.unwrap_or_default().iter().zip(cells);
        if largest.into() > order {
            Some(Self::Symbol)
        } else if pairs.fold(false, |any, (&given, &cell)| any | (given != blank) & (given != cell))
        {
            Some(Self::Given)
        } else {
            (!allows_blanks && cells.iter().fold(false, |any, &cell| any | (cell == blank)))
                .then_some(Self::Blank)
        }
    }
}
