//! Clues: conditions on the values of a few cells, such as a killer's cages.

mod error;
mod kinds;
mod number;
mod parse;
mod values;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub use error::{ClueError, ClueErrorKind};
pub use number::Number;

use crate::search::{Condition, Model};
use kinds::Kind;
use values::{Place, Values};

/// A condition on the values of some cells. It parses from, and prints as, one line of text:
/// its kind, its numbers, then its cells.
///
/// `r2c3` is row 2, column 3, counted from 1. `r1c1-r1c4` is the straight or diagonal run between
/// two cells, and `r1c1-r1c4-r3c4` goes on round a corner. Letter case and commas do not matter.
///
/// | Clue | Holds when |
/// | --- | --- |
/// | `cage 12 r1c1 r1c2 r2c1` | They add up to 12, and none repeats |
/// | `sum 12 …` | They add up to 12 |
/// | `product 24 …` | They multiply to 24 |
/// | `difference 1 r1c1 r1c2` | The two differ by 1, in either order |
/// | `quotient 2 r1c1 r1c2` | One is exactly twice the other |
/// | `less …` | Each is less than the next |
/// | `skyscraper 3 r1c1-r1c5` | Exactly 3 are greater than all before them |
/// | `arrow …` | The first is the sum of the others |
/// | `renban …` | They are consecutive values, in any order |
/// | `whisper 5 …` | Each differs from the next by 5 or more |
/// | `distinct …` | None repeats |
/// | `among 1 3 5 r1c1 r2c2` | Each is one of these |
///
/// With blanks, a clue is judged once its cells are filled. Repeats in `cage`, `renban` and
/// `distinct`, filled neighbours in `less` and `whisper`, and filled cells in `among` are judged
/// at once. [`Checker::with_clues`](crate::Checker::with_clues) applies clues to grids.
///
/// ```
/// let clue: gridcheck::Clue = "Cage 12, R1C1 - R1C3".parse()?;
/// assert_eq!(clue.kind(), "cage");
/// assert_eq!(clue.numbers()[0].to_i128(), Some(12));
/// assert_eq!(clue.cells(), [(0, 0), (0, 1), (0, 2)]);
/// assert_eq!(clue.to_string(), "cage 12 r1c1-r1c3");
/// # Ok::<(), gridcheck::ClueError>(())
/// ```
#[derive(Clone)]
pub struct Clue {
    kind: &'static Kind,
    numbers: Vec<Number>,
    cells: Vec<(usize, usize)>,
    /// The stretches of `cells` that were written as runs, so that they print as runs.
    runs: Vec<RangeInclusive<usize>>,
}

impl Clue {
    /// The most clues that one grid may have.
    pub const MAX_COUNT: usize = 65_536;
    /// The most cells that one clue may have: all those of a grid of order 64.
    pub const MAX_CELLS: usize = 4096;
    /// The most cells that the clues of one grid may have between them.
    pub const MAX_TOTAL_CELLS: usize = 1 << 20;
    /// The most numbers that one clue may have.
    pub const MAX_NUMBERS: usize = 1024;
    /// The most digits that a number may have.
    pub const MAX_DIGITS: usize = 1000;

    /// The clues of a text. Line ends and `;` separate them, and `#` starts a comment.
    ///
    /// ```
    /// let clues = gridcheck::Clue::parse_all("# top row\nless r1c1 r1c2; sum 5 r1c2 r1c3\n")?;
    /// assert_eq!(clues.len(), 2);
    /// # Ok::<(), gridcheck::ClueError>(())
    /// ```
    pub fn parse_all(text: &str) -> Result<Vec<Self>, ClueError> {
        Self::parse_list([text])
    }

    /// The clues of several texts, each read as by [`parse_all`](Self::parse_all). The limits
    /// apply to all of them together.
    pub fn parse_list(
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Self>, ClueError> {
        let (mut clues, mut tally) = (Vec::new(), Tally::default());
        for text in texts {
            for line in parse::split(text.as_ref()) {
                let clue = parse::clue(line).and_then(|clue| tally.add(&clue).map(|()| clue));
                clues.push(clue.map_err(|kind| ClueError::new(kind, line))?);
            }
        }
        Ok(clues)
    }

    /// The clue that one cell is less than another, as a futoshiki's sign says. Each is a row and
    /// a column from 0. It fails where its text would, such as for the same cell twice.
    ///
    /// ```
    /// assert_eq!(gridcheck::Clue::less((0, 1), (0, 0))?.to_string(), "less r1c2 r1c1");
    /// # Ok::<(), gridcheck::ClueError>(())
    /// ```
    pub fn less(low: (usize, usize), high: (usize, usize)) -> Result<Self, ClueError> {
        let (kind, cells) = (&kinds::less::KIND, vec![low, high]);
        let clue = Self { kind, numbers: Vec::new(), cells, runs: Vec::new() };
        let refuse = |kind| Err(ClueError::new(kind, &clue.to_string()));
        if low == high {
            return refuse(ClueErrorKind::RepeatedCell { cell: low });
        }
        if [low.0, low.1, high.0, high.1].iter().any(|&index| index >= u32::MAX as usize) {
            return refuse(ClueErrorKind::BadCell);
        }
        Ok(clue)
    }

    /// The name of its kind, in lower case, such as `cage`.
    pub fn kind(&self) -> &'static str {
        self.kind.name
    }

    /// The numbers that stand before its cells.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The row and column of each cell, from 0, in the clue's order. Runs are written out.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// What the cells came to, if that breaks the clue. `values` has `None` for a blank.
    pub(crate) fn fault(&self, values: &[Option<i128>]) -> Option<String> {
        (self.kind.judge)(self, Values::new(&self.cells, values)).err()
    }

    /// Tells a search what the clue rules out.
    pub(crate) fn constrain<'a>(&'a self, model: &mut Model<'a>) {
        model.judge_solutions(self);
        let order = model.order();
        let cells = self.cells.iter().map(|&(row, column)| row * order + column);
        (self.kind.constrain)(self, cells.collect(), model);
    }

    /// The number of a kind that takes exactly one, as [`Number::clamped`] gives it.
    fn number(&self) -> i128 {
        self.numbers[0].clamped()
    }
}

/// Checks that the clues are within the limits, and inside a grid of this order.
pub(crate) fn check_fit(clues: &[Clue], order: usize) -> Result<(), ClueError> {
    let mut tally = Tally::default();
    for clue in clues {
        let refuse = |kind| ClueError::new(kind, &clue.to_string());
        tally.add(clue).map_err(refuse)?;
        if let Some(&cell) = clue.cells.iter().find(|&&(row, column)| row.max(column) >= order) {
            return Err(refuse(ClueErrorKind::Outside { cell, order }));
        }
    }
    Ok(())
}

/// Counts the clues of one grid against the limits.
#[derive(Default)]
struct Tally {
    clues: usize,
    cells: usize,
}

impl Tally {
    fn add(&mut self, clue: &Clue) -> Result<(), ClueErrorKind> {
        self.clues += 1;
        self.cells += clue.cells.len();
        if self.clues > Clue::MAX_COUNT || self.cells > Clue::MAX_TOTAL_CELLS {
            return Err(ClueErrorKind::TooMany);
        }
        Ok(())
    }
}

impl Condition for Clue {
    fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    fn holds(&self, values: &[Option<i128>]) -> bool {
        self.fault(values).is_none()
    }
}

impl FromStr for Clue {
    type Err = ClueError;

    fn from_str(text: &str) -> Result<Self, ClueError> {
        let mut lines = parse::split(text);
        match (lines.next(), lines.next()) {
            (Some(line), None) => parse::clue(line).map_err(|kind| ClueError::new(kind, line)),
            (None, _) | (_, Some(_)) => Err(ClueError::new(ClueErrorKind::NotOne, text)),
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name)?;
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        let (mut index, mut runs) = (0, self.runs.iter().peekable());
        while let Some(&cell) = self.cells.get(index) {
            write!(f, " {}", Place(cell))?;
            while let Some(run) = runs.next_if(|run| *run.start() == index) {
                index = *run.end();
                write!(f, "-{}", Place(self.cells[index]))?;
            }
            index += 1;
        }
        Ok(())
    }
}

impl fmt::Debug for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clue({self})")
    }
}

/// A run equals its cells written out.
impl PartialEq for Clue {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.numbers == other.numbers && self.cells == other.cells
    }
}

impl Eq for Clue {}
