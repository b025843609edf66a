//! One reason why a grid is invalid.

use std::fmt;
use std::sync::Arc;

use crate::Unit;

/// The rule that a [`Violation`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The slice does not hold one whole grid.
    Shape,
    /// A cell holds something that is neither a symbol nor a blank.
    Symbol,
    /// A cell is blank, and the rules allow no blanks.
    Blank,
    /// A symbol repeats in a unit.
    Duplicate,
    /// An answer does not keep a given of its puzzle.
    Given,
}

/// A broken rule and its place. Positions and unit numbers count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub(crate) rule: Rule,
    pub(crate) cells: Vec<(usize, usize)>,
    pub(crate) unit: Option<(Unit, usize)>,
    pub(crate) symbol: Option<i128>,
    pub(crate) expected: Option<i128>,
    /// Shared by the duplicates of one unit, which could otherwise take O(N²) memory.
    pub(crate) missing: Option<Arc<[i128]>>,
}

impl Violation {
    pub(crate) fn new(rule: Rule, cells: Vec<(usize, usize)>) -> Self {
        Self { rule, cells, unit: None, symbol: None, expected: None, missing: None }
    }

    /// The rule that is broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The row and column of each cell at fault, in reading order. Empty for [`Rule::Shape`].
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// For a duplicate, the kind and number of its unit.
    pub fn unit(&self) -> Option<(Unit, usize)> {
        self.unit
    }

    /// The value in the cells, if there are any and it fits an `i128`.
    pub fn symbol(&self) -> Option<i128> {
        self.symbol
    }

    /// For a changed given, the puzzle's value, if it fits an `i128`.
    pub fn expected(&self) -> Option<i128> {
        self.expected
    }

    /// For a duplicate, the symbols that its unit lacks.
    pub fn missing(&self) -> &[i128] {
        self.missing.as_deref().unwrap_or_default()
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |value: Option<i128>| value.map_or("a huge value".into(), |v| v.to_string());
        let symbol = show(self.symbol);
        match (self.rule, self.unit) {
            (Rule::Shape, _) => return f.write_str("the cells do not make one grid of this order"),
            (Rule::Symbol, _) => write!(f, "{symbol} is not a symbol")?,
            (Rule::Blank, _) => f.write_str("a blank")?,
            (Rule::Given, _) => write!(f, "{symbol} replaces the given {}", show(self.expected))?,
            (Rule::Duplicate, Some((unit, n))) => write!(f, "{symbol} repeats in {unit} {n}")?,
            (Rule::Duplicate, None) => write!(f, "{symbol} repeats")?,
        }
        write!(f, " at {:?}", self.cells)
    }
}
