//! What can be wrong with a call. A wrong grid is a verdict, never an error.

use std::fmt;

use crate::ClueError;

/// Rules that cannot be met, or arguments that do not go together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The order is 0, or its square does not fit a `usize`.
    #[non_exhaustive]
    Order {
        /// The order asked for.
        order: usize,
    },
    /// Sudoku was asked for at order 1 or a prime order.
    #[non_exhaustive]
    NoBoxes {
        /// The order asked for.
        order: usize,
    },
    /// The boxes do not hold one cell for each symbol.
    #[non_exhaustive]
    BoxShape {
        /// The order asked for.
        order: usize,
        /// The rows of a box.
        rows: usize,
        /// The columns of a box.
        columns: usize,
    },
    /// A value was named as a blank, and is a symbol too.
    #[non_exhaustive]
    BlankIsSymbol {
        /// The value.
        blank: i64,
    },
    /// A slice does not hold the number of grids that the call needs.
    #[non_exhaustive]
    Length {
        /// The cells in the slice.
        cells: usize,
        /// The grids it should hold.
        grids: usize,
        /// Their order.
        order: usize,
    },
    /// The order is too large to count solutions.
    #[non_exhaustive]
    SearchOrder {
        /// The order asked for.
        order: usize,
        /// The largest order that can be searched.
        limit: usize,
    },
    /// The order is too large for a key at a level that moves cells.
    #[non_exhaustive]
    KeyOrder {
        /// The order asked for.
        order: usize,
        /// The largest order whose cells can be moved.
        limit: usize,
    },
    /// A grid has no key, since one of its cells is neither a symbol nor a blank.
    #[non_exhaustive]
    StrayCell {
        /// The cell's row, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
    },
    /// Windows were asked for at an order that is not a square number.
    #[non_exhaustive]
    NoWindows {
        /// The order asked for.
        order: usize,
    },
    /// The map of regions does not have N labels with N cells each.
    #[non_exhaustive]
    Regions {
        /// The order asked for.
        order: usize,
    },
    /// The rows, or the columns, do not stand for each symbol once.
    Elements,
    /// Two choices have no meaning together, such as a property of a full grid and a search.
    #[non_exhaustive]
    Conflict {
        /// One of them, in words.
        first: &'static str,
        /// The other.
        second: &'static str,
    },
    /// A puzzle holds something that is neither a symbol nor a blank.
    #[non_exhaustive]
    NotASymbol {
        /// Its row and column, from 0.
        cell: (usize, usize),
    },
    /// A search spent its budget, or was stopped, before it knew the answer.
    Undecided,
    /// A clue cannot be used, such as one with a cell outside the grid.
    Clue(ClueError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Order { order } => write!(f, "no grid can have order {order}"),
            Self::NoBoxes { order } => {
                write!(f, "order {order} has no Sudoku boxes, since it is 1 or a prime")
            }
            Self::BoxShape { order, rows, columns } => {
                write!(f, "boxes of {rows}x{columns} do not fit a grid of order {order}")
            }
            Self::BlankIsSymbol { blank } => write!(f, "{blank} is both a blank and a symbol"),
            Self::Length { cells, grids, order } => {
                write!(f, "{cells} cells are not {grids} grid(s) of order {order}")
            }
            Self::SearchOrder { order, limit } => {
                write!(f, "order {order} is past the limit of {limit} for counting solutions")
            }
            Self::KeyOrder { order, limit } => {
                write!(f, "order {order} is past the limit of {limit} for finding rearrangements")
            }
            Self::StrayCell { row, column } => {
                write!(f, "row {row}, column {column} holds neither a symbol nor a blank")
            }
            Self::NoWindows { order } => {
                write!(f, "order {order} has no windows, since it is not a square number")
            }
            Self::Regions { order } => {
                write!(f, "the map does not have {order} regions of {order} cells")
            }
            Self::Elements => {
                f.write_str("the rows, and the columns, must stand for each symbol once")
            }
            Self::Conflict { first, second } => write!(f, "{first} cannot go with {second}"),
            Self::NotASymbol { cell: (row, column) } => {
                write!(f, "r{}c{} is neither a symbol nor a blank", row + 1, column + 1)
            }
            Self::Undecided => f.write_str("the search ended undecided"),
            Self::Clue(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<ClueError> for Error {
    fn from(error: ClueError) -> Self {
        Self::Clue(error)
    }
}
