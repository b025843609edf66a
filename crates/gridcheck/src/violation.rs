//! One reason why a grid is invalid.

use std::fmt;
use std::sync::Arc;

use crate::{Clue, Unit};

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
    /// A symbol repeats in a unit, or is in a column of a tall rectangle too often.
    Duplicate,
    /// An answer does not keep a given of its puzzle.
    Given,
    /// A cell of the first row or column is out of order.
    Reduced,
    /// A cell of the main diagonal is out of order.
    Idempotent,
    /// (a·b)·c is not a·(b·c). The cells are those of a·b, (a·b)·c, b·c and a·(b·c), in this order.
    Group,
    /// A cell differs from its mirror image.
    Symmetric,
    /// One symbol follows another too often. The cells are each such pair in turn.
    Balanced,
    /// Two squares hold the same pair of symbols in two cells.
    Orthogonal,
    /// A [`Clue`] is broken. The cells are all those of the clue.
    Clue,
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
    /// A broken clue, and what its cells came to.
    pub(crate) broken: Option<Box<(Clue, String)>>,
}

impl Violation {
    pub(crate) fn new(rule: Rule, cells: Vec<(usize, usize)>) -> Self {
        Self { rule, cells, unit: None, symbol: None, expected: None, missing: None, broken: None }
    }

    pub(crate) fn of_clue(clue: &Clue, finding: String) -> Self {
        let mut cells = clue.cells().to_vec();
        cells.sort_unstable();
        cells.dedup();
        Self { broken: Some(Box::new((clue.clone(), finding))), ..Self::new(Rule::Clue, cells) }
    }

    /// The rule that is broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The row and column of each cell at fault, in reading order unless the [`Rule`] says
    /// otherwise. Empty for [`Rule::Shape`].
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// For a duplicate, the kind and number of its unit.
    pub fn unit(&self) -> Option<(Unit, usize)> {
        self.unit
    }

    /// The value in the first cell, if there is one and it fits an `i128`. `None` for a clue.
    pub fn symbol(&self) -> Option<i128> {
        self.symbol
    }

    /// For a changed given or a cell out of order, the right value, if it fits an `i128`.
    pub fn expected(&self) -> Option<i128> {
        self.expected
    }

    /// For a duplicate, the symbols that its unit should hold more often.
    pub fn missing(&self) -> &[i128] {
        self.missing.as_deref().unwrap_or_default()
    }

    /// For a broken clue, that clue.
    pub fn clue(&self) -> Option<&Clue> {
        self.broken.as_deref().map(|(clue, _)| clue)
    }

    /// For a broken clue, what its cells came to, such as `the cells add up to 13`. Like the
    /// clue's own text, the phrase names cells as `r2c3`, counting from 1.
    pub fn finding(&self) -> Option<&str> {
        self.broken.as_deref().map(|(_, finding)| finding.as_str())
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
            (Rule::Reduced | Rule::Idempotent, _) => {
                write!(f, "{symbol} stands in the place of {}", show(self.expected))?
            }
            (Rule::Group, _) => f.write_str("the product is not associative")?,
            (Rule::Symmetric, _) => f.write_str("the square differs from its transpose")?,
            (Rule::Balanced, _) => write!(f, "one symbol follows {symbol} too often")?,
            (Rule::Orthogonal, _) => f.write_str("a pair of symbols repeats")?,
            (Rule::Clue, _) => {
                let mut broken = self.broken.as_deref().into_iter();
                return broken.try_for_each(|(clue, finding)| write!(f, "{clue}: {finding}"));
            }
        }
        write!(f, " at {:?}", self.cells)
    }
}
