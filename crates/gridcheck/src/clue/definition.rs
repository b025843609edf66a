//! What a clue is, and what each kind of clue must provide.

use std::fmt;
use std::ops::RangeInclusive;

use super::number::{self, Number};
use super::values::{Place, Values, Verdict};
use crate::search::{Condition, Model};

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
    pub(super) kind: &'static Kind,
    pub(super) numbers: Vec<Number>,
    pub(super) cells: Vec<(usize, usize)>,
    /// The stretches of `cells` that were written as runs, so that they print as runs.
    pub(super) runs: Vec<RangeInclusive<usize>>,
}

/// All that the library knows of one kind of clue.
pub(super) struct Kind {
    pub name: &'static str,
    /// How many numbers it takes.
    pub numbers: RangeInclusive<usize>,
    /// How many cells it takes.
    pub cells: RangeInclusive<usize>,
    /// The definition of the kind. Every verdict and every solution goes through it.
    pub judge: fn(&Clue, Values) -> Verdict,
    /// Tells a search what the clue rules out, given the row-major index of each cell.
    /// It may rule out too little, which only costs time, but never too much.
    pub constrain: for<'a> fn(&'a Clue, Vec<usize>, &mut Model<'a>),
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
    pub const MAX_DIGITS: usize = number::MAX_DIGITS;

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
    pub(super) fn number(&self) -> i128 {
        self.numbers[0].clamped()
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
