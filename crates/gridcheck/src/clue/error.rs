//! Why a clue cannot be used.

use std::fmt;

use super::definition::Clue;
use super::values::Place;

/// The characters of a clue that an error keeps.
const QUOTED_CHARS: usize = 200;

/// A clue that cannot be read, or does not fit its grid.
///
/// ```
/// let error = "sum 2 r1c1 r1c1".parse::<gridcheck::Clue>().unwrap_err();
/// assert_eq!(error.text(), "sum 2 r1c1 r1c1");
/// assert_eq!(error.kind().to_string(), "r1c1 is named twice");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClueError {
    kind: ClueErrorKind,
    text: String,
}

/// The cause of a [`ClueError`]. It prints as a phrase that holds none of the input's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClueErrorKind {
    /// One clue was asked for, and the text has none or several.
    NotOne,
    /// The first word names no kind of clue.
    UnknownKind,
    /// Something before the cells is not a whole number.
    BadNumber,
    /// Something is not a cell or a run, or its row or column is 0 or past `u32::MAX`.
    BadCell,
    /// The ends of a run share no row, column or diagonal.
    BentRun,
    /// The kind takes more numbers, or fewer.
    #[non_exhaustive]
    NumberCount {
        /// The numbers in the clue.
        found: usize,
        /// The fewest that its kind takes.
        least: usize,
        /// The most.
        most: usize,
    },
    /// The kind takes more cells, or fewer.
    #[non_exhaustive]
    CellCount {
        /// The cells in the clue.
        found: usize,
        /// The fewest that its kind takes.
        least: usize,
        /// The most.
        most: usize,
    },
    /// An `equal` has fewer than two groups or an empty one, or another kind has an `=`.
    BadGroups,
    /// No clue follows a `not`, or an `or` lacks one on either side.
    MissingPart,
    /// A cell is named twice.
    #[non_exhaustive]
    RepeatedCell {
        /// Its row and column, from 0.
        cell: (usize, usize),
    },
    /// A cell lies outside the grid.
    #[non_exhaustive]
    Outside {
        /// Its row and column, from 0.
        cell: (usize, usize),
        /// The order of the grid.
        order: usize,
    },
    /// The clue is past [`Clue::MAX_CELLS`], [`Clue::MAX_NUMBERS`] or [`Clue::MAX_DIGITS`].
    TooLong,
    /// With this clue, the list is past [`Clue::MAX_COUNT`] or [`Clue::MAX_TOTAL_CELLS`].
    TooMany,
}

impl ClueError {
    pub(super) fn new(kind: ClueErrorKind, text: &str) -> Self {
        let text = match text.char_indices().nth(QUOTED_CHARS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        Self { kind, text }
    }

    /// The cause.
    pub fn kind(&self) -> ClueErrorKind {
        self.kind
    }

    /// The clue at fault, cut short with `…` after 200 characters. It is not escaped, so it may
    /// hold control characters.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for ClueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bad clue {:?}: {}", self.text, self.kind)
    }
}

impl std::error::Error for ClueError {}

impl fmt::Display for ClueErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotOne => f.write_str("the text must hold exactly one clue"),
            Self::UnknownKind => write!(f, "its kind must be one of {}", Clue::KINDS.join(", ")),
            Self::BadNumber => f.write_str("its numbers must be whole numbers, such as 12"),
            Self::BadCell => f.write_str(
                "its cells must come last, written as r2c3 or r1c1-r1c4 and counted from 1",
            ),
            Self::BentRun => f.write_str("a run must follow a row, a column or a diagonal"),
            Self::NumberCount { found, least, most } => {
                write_count(f, "number", found, least, most)
            }
            Self::CellCount { found, least, most } => write_count(f, "cell", found, least, most),
            Self::BadGroups => f.write_str(
                "equal, and no other kind, takes two groups of cells or more with = between them",
            ),
            Self::MissingPart => f.write_str(
                "\"not\" needs a kind of clue after it, and \"or\" needs a clue on each side",
            ),
            Self::RepeatedCell { cell } => write!(f, "{} is named twice", Place(cell)),
            Self::Outside { cell, order } => {
                write!(f, "{} is outside a grid of order {order}", Place(cell))
            }
            Self::TooLong => write!(
                f,
                "it is past the limit of {} cells, {} numbers, or {} digits in a number",
                Clue::MAX_CELLS,
                Clue::MAX_NUMBERS,
                Clue::MAX_DIGITS
            ),
            Self::TooMany => write!(
                f,
                "the grid is past the limit of {} clues, or {} cells in all its clues",
                Clue::MAX_COUNT,
                Clue::MAX_TOTAL_CELLS
            ),
        }
    }
}

fn write_count(
    f: &mut fmt::Formatter<'_>,
    noun: &str,
    found: usize,
    least: usize,
    most: usize,
) -> fmt::Result {
    let (bound, wanted) = if least == most {
        ("", least)
    } else if found < least {
        ("at least ", least)
    } else {
        ("at most ", most)
    };
    let plural = if wanted == 1 { "" } else { "s" };
    write!(f, "it takes {bound}{wanted} {noun}{plural}, not {found}")
}
