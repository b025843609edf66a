//! The builder for a rule set.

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
        let (boxes, blanks) = (Boxes::None, Vec::new());
        Self { order, boxes, diagonals: false, partial: false, first_symbol: 1, blanks }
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

    /// Allows blanks. Valid then means no repeats, not that a solution exists.
    ///
    /// 0 is a blank unless it is a symbol; [`blank`](Self::blank) names others.
    pub fn partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// The symbols count up from `first`, not from 1.
    pub fn first_symbol(self, first: i64) -> Self {
        Self { first_symbol: first, ..self }
    }

    /// One more value that stands for a blank, such as -1.
    pub fn blank(mut self, value: i64) -> Self {
        self.blanks.push(value);
        self
    }
}
