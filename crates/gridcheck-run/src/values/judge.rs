//! A rule set, and the ways to read a piece of a batch under it.

use std::sync::Arc;

use gridcheck::{Checker, UpTo};
use gridcheck_read::{
    Batch, Cells, FieldReader, Grid, Message, Purpose, RegionMap, SMALLEST_EVIDENT_ORDER, Value,
};

use super::numbers;
use super::piece::{Piece, clue_set};
use crate::policy::{Policy, Regions};
use crate::request::{Apart, Request, Rules, conflicts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Question {
    /// Is each grid valid, and if not, why?
    Check,
    /// How many solutions has each puzzle, and which?
    Search,
    /// Are so many squares valid and mutually orthogonal?
    Orthogonal(usize),
}

/// Which orders the strings and flat lists of a batch may have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    /// The order of most items.
    pub usual: Option<usize>,
    /// An answer may have another order, as long as it is evidently a grid.
    pub is_lenient: bool,
}

#[derive(Clone)]
pub struct Judge {
    policy: Arc<Policy>,
    purpose: Purpose,
}

impl Judge {
    /// The maps and the clues that are `apart` are given later, for all grids or with each.
    pub fn new(mut rules: Rules, question: Question, apart: Apart) -> Result<Self, Message> {
        let is_search = question == Question::Search;
        if is_search {
            conflicts::refuse_verdicts(&rules)?;
            rules.unique = true;
        }
        let orthogonal = if let Question::Orthogonal(size) = question { Some(size) } else { None };
        let request = Request { rules, orthogonal, ..Request::default() };
        let policy = Policy::new(request, apart)?;
        let purpose = if is_search { Purpose::Puzzles } else { Purpose::Alone };
        Ok(Self { policy: policy.into(), purpose })
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// The same rules for grids that are compared at this level, and not checked.
    /// Any shared map and clues are given after this.
    pub fn comparing(&self, up_to: UpTo) -> Result<Self, Message> {
        Ok(Self { policy: self.policy.comparing(up_to)?.into(), purpose: Purpose::Puzzles })
    }

    /// The same rules with one map of regions for all grids.
    pub fn with_map(&self, map: RegionMap) -> Self {
        let mut policy = Policy::clone(&self.policy);
        policy.regions = Regions::Shared(map.into());
        Self { policy: policy.into(), ..*self }
    }

    /// The same rules with one set of clues for all grids.
    pub fn with_clues(&self, clues: &Value) -> Result<Self, Message> {
        let mut policy = Policy::clone(&self.policy);
        policy.clues = clue_set(clues)?;
        Ok(Self { policy: policy.into(), ..*self })
    }

    /// Fails if the rules cannot apply to grids of this order, which makes the call a wrong one.
    pub fn expect_order(&self, order: usize) -> Result<(), Message> {
        // Where an order is asked for, a grid of another is simply invalid.
        if self.policy.rules().order.is_some_and(|asked| asked.get() != order) {
            return Ok(());
        }
        let checker = Checker::new(self.policy.for_square(order, false))?;
        checker.with_clues(&self.policy.clues)?;
        match checker.count_solutions::<u8>(&[], 0) {
            Err(error @ gridcheck::Error::SearchOrder { .. }) if self.policy.searches() => {
                Err(error.into())
            }
            _ => Ok(()),
        }
    }

    /// Reads one grid. Fails if the rules cannot apply to it.
    pub fn read_one(&self, grid: Value, givens: Option<Value>) -> Result<Piece, Message> {
        let (is_text, has_givens) = (matches!(grid, Value::String(_)), givens.is_some());
        let piece = self.read_values(&[(grid, givens)], Orders::default());
        let Some(grid) = piece.grids().pop().flatten() else { return Ok(piece) };
        let is_word = is_text && self.may_be_word(&grid);
        // A reply's grid may have any order.
        let may_be_anything = !has_givens && (is_word || self.policy.rules().extract);
        if let Some(order) = grid.order().filter(|_| !may_be_anything) {
            self.expect_order(order)?;
        }
        Ok(piece)
    }

    /// Each item is a grid, with its puzzle if it has one. A malformed one is an item like any other.
    pub fn read_values(&self, items: &[(Value, Option<Value>)], orders: Orders) -> Piece {
        let (reader, mut batch) = (self.reader(orders), Batch::default());
        items.iter().for_each(|(grid, puzzle)| reader.push(grid, puzzle.as_ref(), &mut batch));
        self.piece(batch, items.iter().any(|(_, puzzle)| puzzle.is_some()))
    }

    /// The same for texts, with a fast path for packed grids.
    pub fn read_texts(&self, grids: &[&[u8]], givens: Option<&[&[u8]]>, orders: Orders) -> Piece {
        let (reader, mut batch) = (self.reader(orders), Batch::default());
        reader.push_texts(grids, givens.unwrap_or_default(), &mut batch);
        self.piece(batch, givens.is_some())
    }

    /// The same for the cells of squares of one order, one square after another.
    pub fn read_cells(&self, cells: &Cells, givens: Option<&Cells>, order: usize) -> Piece {
        self.piece(numbers::batch(&self.policy.alphabet, cells, givens, order), givens.is_some())
    }

    /// A checker that takes whole numbers as they are, if the rules, symbols and blanks allow one.
    pub fn checker_for_numbers(&self, order: usize, has_givens: bool) -> Option<Checker> {
        numbers::checker(&self.policy, order, has_givens)
    }

    /// A short text may have a square length by chance, unless it is plainly a puzzle to solve.
    pub(super) fn may_be_word(&self, grid: &Grid) -> bool {
        let order = grid.widths.len();
        let is_in_range = grid.cells.codes.iter().all(|&code| order >= code.into());
        let is_puzzle = self.purpose == Purpose::Puzzles && is_in_range;
        order < SMALLEST_EVIDENT_ORDER && !is_puzzle
    }

    fn piece(&self, batch: Batch, has_puzzles: bool) -> Piece {
        Piece::new(batch, self.policy.clone(), has_puzzles)
    }

    fn reader(&self, Orders { usual, is_lenient }: Orders) -> FieldReader<'_> {
        let smallest_other = if is_lenient { SMALLEST_EVIDENT_ORDER } else { usize::MAX };
        FieldReader::new(self.policy.options(self.purpose), usual, smallest_other)
    }
}
