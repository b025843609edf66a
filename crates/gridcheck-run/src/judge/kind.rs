//! One word for a verdict: the first rule that a grid breaks.

use gridcheck::{Rule, Solutions};
use gridcheck_read::{Batch, Item};
use serde::Serialize;

use super::case::Case;
use super::checkers::Checkers;
use super::outcome::{Evidence, Outcome};

/// The rules are in the order in which they count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Valid,
    NoGrid,
    #[default]
    Shape,
    Symbol,
    Given,
    Blank,
    Duplicate,
    Reduced,
    Idempotent,
    Group,
    Symmetric,
    Balanced,
    Orthogonal,
    Clue,
    HasSolution,
    NoSolution,
    SeveralSolutions,
    WrongEntry,
    Redundant,
    Repeat,
    Undecided,
    Unreadable,
}

impl Kind {
    /// In order, so that each has its number for its index.
    pub const ALL: [Self; Self::Unreadable as usize + 1] = {
        use Kind::*;
        [
            Valid,
            NoGrid,
            Shape,
            Symbol,
            Given,
            Blank,
            Duplicate,
            Reduced,
            Idempotent,
            Group,
            Symmetric,
            Balanced,
            Orthogonal,
            Clue,
            HasSolution,
            NoSolution,
            SeveralSolutions,
            WrongEntry,
            Redundant,
            Repeat,
            Undecided,
            Unreadable,
        ]
    };

    /// Such as `no-grid`, as in JSON.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }

    pub fn of(batch: &Batch, item: Item, outcome: &Outcome, checkers: &mut Checkers) -> Self {
        let policy = checkers.policy;
        let evidence = match outcome {
            Outcome::Valid(_) => return Self::Valid,
            Outcome::Undecided(_) => return Self::Undecided,
            Outcome::Error(_) => return Self::Unreadable,
            Outcome::Invalid(_) if outcome.repeat().is_some() => return Self::Repeat,
            Outcome::Invalid(evidence) => evidence.as_deref(),
        };
        // Most grids need no closer look: if no single cell is at fault, a symbol repeats.
        if let Item::Square(run) = item
            && policy.alphabet.is_fixed()
            && evidence.is_none()
            && !policy.has_further_rules()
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
        match batch.pair(item) {
            Ok(pair) => Self::of_case(&Case::new(pair, policy), evidence, checkers),
            Err(_) => Self::Unreadable,
        }
    }

    pub(crate) fn of_rule(rule: Rule) -> Self {
        match rule {
            Rule::Symbol => Self::Symbol,
            Rule::Given => Self::Given,
            Rule::Blank => Self::Blank,
            Rule::Duplicate => Self::Duplicate,
            Rule::Reduced => Self::Reduced,
            Rule::Idempotent => Self::Idempotent,
            Rule::Group => Self::Group,
            Rule::Symmetric => Self::Symmetric,
            Rule::Balanced => Self::Balanced,
            Rule::Orthogonal => Self::Orthogonal,
            Rule::Clue => Self::Clue,
            Rule::Shape => Self::Shape,
            // The library may gain a rule, which is then still a reason for INVALID.
            _ => Self::Shape,
        }
    }

    fn of_case(case: &Case, evidence: Option<&Evidence>, checkers: &mut Checkers) -> Self {
        if case.claims_no_solution
            && let Some(evidence) = evidence
        {
            return if evidence.refutation.is_some() {
                Self::HasSolution
            } else {
                Self::NoSolution
            };
        }
        let policy = checkers.policy;
        let allows_blanks = policy.allows_blanks(case.givens.is_some());
        let Some(checker) = case.checker(checkers).filter(|_| case.repeated_cells().is_empty())
        else {
            return if case.grid.widths.is_empty() { Self::NoGrid } else { Self::Shape };
        };
        let of_square = |square: &Case| {
            let cells = &square.grid.cells.codes;
            let givens = square.givens.as_ref().map(|givens| &givens.cells.codes[..]);
            Self::of_cells(cells, givens, checker.order(), allows_blanks).or_else(|| {
                Some(Self::of_rule(
                    square.with_clues(checker, policy).ok()?.violations(cells).next()?.rule(),
                ))
            })
        };
        if let Some(squares) = &case.squares {
            let has_only_pairs = squares[0].grid.cells.blanks() == case.grid.cells.blanks();
            let first = squares.iter().filter_map(of_square).min().unwrap_or(Self::Orthogonal);
            return if has_only_pairs { first } else { Self::Symbol };
        }
        of_square(case).unwrap_or(match evidence {
            Some(Evidence { clashes_with: Some(_), .. }) => Self::Orthogonal,
            Some(Evidence { solutions: Some(Solutions::Several(..)), .. }) => {
                Self::SeveralSolutions
            }
            Some(Evidence { wrong_entries, .. }) if !wrong_entries.is_empty() => Self::WrongEntry,
            Some(Evidence { redundant_givens, .. }) if !redundant_givens.is_empty() => {
                Self::Redundant
            }
            _ => Self::NoSolution,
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
