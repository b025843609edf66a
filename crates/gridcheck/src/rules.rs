//! The builder for a rule set.

use std::collections::HashMap;
use std::hash::Hash;

use crate::Requirement;

/// What makes a grid valid. [`Checker::new`](crate::Checker::new) checks that the rules fit together.
///
/// ```
/// use gridcheck::{Checker, Rules};
///
/// let checker = Checker::new(Rules::latin(2).first_symbol(0).partial().blank(-1))?;
/// assert!(checker.is_valid(&[0, -1, -1, 0]));
/// # Ok::<(), gridcheck::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(crate) order: usize,
    /// Set for a rectangle.
    pub(crate) rows: Option<usize>,
    /// The number of each cell's region. Regions count from 0 in order of first appearance.
    pub(crate) regions: Option<Vec<usize>>,
    /// The element that each row stands for, and each column.
    pub(crate) elements: Option<[Vec<usize>; 2]>,
    pub(crate) required: Vec<Requirement>,
    pub(crate) boxes: Boxes,
    pub(crate) diagonals: bool,
    pub(crate) partial: bool,
    pub(crate) first_symbol: i64,
    pub(crate) blanks: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boxes {
    None,
    Squarest,
    Shape(usize, usize),
}

impl Rules {
    /// Every row and every column holds exactly the numbers 1 to `order`.
    pub fn latin(order: usize) -> Self {
        Self {
            order,
            rows: None,
            regions: None,
            elements: None,
            required: Vec::new(),
            boxes: Boxes::None,
            diagonals: false,
            partial: false,
            first_symbol: 1,
            blanks: Vec::new(),
        }
    }

    /// So many rows, each with exactly the numbers 1 to `order`. In each column, the counts of
    /// any two symbols differ by one at most.
    ///
    /// A rectangle is full, and takes no other rule but [`Requirement::Balanced`].
    ///
    /// ```
    /// let checker = gridcheck::Checker::new(gridcheck::Rules::rectangle(2, 3))?;
    /// assert!(checker.is_valid(&[1, 2, 3, 2, 3, 1]));
    /// assert!(!checker.is_valid(&[1, 2, 3, 1, 3, 2]));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn rectangle(rows: usize, order: usize) -> Self {
        Self { rows: Some(rows), ..Self::latin(order) }
    }

    /// A Latin square with the most nearly square boxes, no taller than wide (2×3 at order 6).
    pub fn sudoku(order: usize) -> Self {
        Self { boxes: Boxes::Squarest, ..Self::latin(order) }
    }

    /// Boxes of this many rows and columns hold every symbol too.
    pub fn boxes(self, rows: usize, columns: usize) -> Self {
        Self { boxes: Boxes::Shape(rows, columns), ..self }
    }

    /// Both main diagonals hold every symbol too.
    pub fn diagonals(self) -> Self {
        Self { diagonals: true, ..self }
    }

    /// Jigsaw regions hold every symbol too, in place of boxes.
    ///
    /// `map` has a label for each cell in row-major order: N labels, with N cells each.
    ///
    /// ```
    /// use gridcheck::{Checker, Rules};
    ///
    /// let checker = Checker::new(Rules::latin(3).regions(b"aababbccc"))?;
    /// assert!(checker.is_valid(&[1, 2, 3, 3, 1, 2, 2, 3, 1]));
    /// assert!(!checker.is_valid(&[1, 2, 3, 2, 3, 1, 3, 1, 2]));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn regions<L: Eq + Hash>(self, map: &[L]) -> Self {
        let mut numbers = HashMap::new();
        let number = |label| {
            let next = numbers.len();
            *numbers.entry(label).or_insert(next)
        };
        Self { regions: Some(map.iter().map(number).collect()), ..self }
    }

    /// One more rule.
    ///
    /// ```
    /// use gridcheck::{Checker, Requirement, Rules};
    ///
    /// let checker = Checker::new(Rules::latin(3).require(Requirement::Symmetric))?;
    /// assert!(checker.is_valid(&[1, 2, 3, 2, 3, 1, 3, 1, 2]));
    /// assert!(!checker.is_valid(&[1, 2, 3, 3, 1, 2, 2, 3, 1]));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn require(mut self, requirement: Requirement) -> Self {
        if let Err(place) = self.required.binary_search(&requirement) {
            self.required.insert(place, requirement);
        }
        self
    }

    /// Which symbol each row and each column stands for under [`Requirement::Group`] and
    /// [`Requirement::Idempotent`], by its rank from 0. Without this, the k-th stands for the k-th.
    ///
    /// ```
    /// use gridcheck::{Checker, Requirement, Rules};
    ///
    /// let rules = Rules::latin(3).require(Requirement::Group);
    /// let rows_swapped = [1, 2, 3, 3, 1, 2, 2, 3, 1];
    /// assert!(!Checker::new(rules.clone())?.is_valid(&rows_swapped));
    /// assert!(Checker::new(rules.elements(&[0, 2, 1], &[0, 1, 2]))?.is_valid(&rows_swapped));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn elements(self, rows: &[usize], columns: &[usize]) -> Self {
        Self { elements: Some([rows.into(), columns.into()]), ..self }
    }

    /// Allows blanks. Valid then means no repeats, not that a solution exists.
    ///
    /// 0 is the blank, unless it is a symbol or [`blank`](Self::blank) names the blanks.
    pub fn partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// The symbols count up from `first`, not from 1.
    pub fn first_symbol(self, first: i64) -> Self {
        Self { first_symbol: first, ..self }
    }

    /// A value that stands for a blank, such as -1. Once one is named, 0 is a blank only if it is named too.
    pub fn blank(mut self, value: i64) -> Self {
        if !self.blanks.contains(&value) {
            self.blanks.push(value);
        }
        self
    }
}
