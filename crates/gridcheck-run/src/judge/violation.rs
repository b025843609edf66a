//! One reason why a grid is invalid, as every front end shows it.

use serde::Serialize;

use super::kind::Kind;
use super::symbol_rows::SymbolRows;

pub(crate) type Place = (usize, usize);

/// A broken rule and its place.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Violation {
    pub rule: Kind,
    /// The number of the grid to which this one is not orthogonal, or which it repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<u64>,
    /// The source of the grid that this one repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_source: Option<String>,
    /// For a duplicate: `row`, `column`, `box`, `diagonal`, `region` and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// The number of that unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    /// What the cells hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbol: Option<String>,
    /// The given that was changed, or the symbol that belongs in the cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// The text of the clue that is broken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clue: Option<String>,
    /// The row and column of each cell at fault. There may be none.
    pub cells: Vec<(usize, usize)>,
    /// The same cells as a sheet names them, such as `B3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub addresses: Option<Vec<String>>,
    /// Two solutions that differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<[SymbolRows; 2]>,
    /// A solution of a puzzle that the answer says has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<SymbolRows>,
    pub message: String,
}

impl Violation {
    pub(crate) fn new(rule: Kind, cells: Vec<Place>, message: String) -> Self {
        Self { rule, cells, message, ..Self::default() }
    }

    /// The same violation with its cells and its unit counted from 1, not from 0.
    #[must_use]
    pub fn counted_from_one(mut self) -> Self {
        self.cells.iter_mut().for_each(|cell| *cell = (cell.0 + 1, cell.1 + 1));
        self.number = self.number.map(|number| number + 1);
        self
    }
}
