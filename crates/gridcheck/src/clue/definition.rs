//! What a clue is, and what each kind of clue must provide.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use super::number::{self, Number};
use super::values::{Place, Values, Verdict};
use crate::search::{Automaton, Condition, Model, Symbols};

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
/// | `difference 1 …` | One is 1 plus the sum of the others |
/// | `quotient 2 …` | One is 2 times the product of the others |
/// | `less …` | Each is less than the next |
/// | `skyscraper 3 r1c1-r1c5` | Exactly 3 are greater than 0 and than all before them |
/// | `arrow …` | The first is the sum of the others |
/// | `renban …` | They are consecutive values, in any order |
/// | `whisper 5 …` | Each differs from the next by 5 or more. It may end at its first cell |
/// | `distinct …` | None repeats |
/// | `among 1 3 5 r1c1 r2c2` | Each is one of these |
/// | `equal r1c1 r1c2 = r2c1` | The groups have the same sum. They may share cells |
/// | `sandwich 12 …` | The lowest and the highest symbol occur once each, and the cells between them add up to 12 |
/// | `xsum 15 …` | The first cell is X, and the first X cells add up to 15 |
/// | `between …` | Each inner cell lies strictly between the two ends |
/// | `contains 1 1 5 …` | Each number occurs at least as often as it is listed |
/// | `modular 3 …` | Cells fewer than 3 steps apart leave different remainders on division by 3 |
/// | `not sum 5 r1c1 r1c2` | The clue after `not` does not hold |
/// | `sum 6 … or not less …` | At least one part holds |
///
/// With blanks, a clue is broken if no symbols in its blanks could satisfy it, leaving all other
/// rules aside. [`Checker::with_clues`](crate::Checker::with_clues) applies clues to grids.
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
    pub(super) form: Form,
    pub(super) numbers: Vec<Number>,
    pub(super) cells: Vec<(usize, usize)>,
    /// The stretches of `cells` that were written as runs, so that they print as runs.
    pub(super) runs: Vec<RangeInclusive<usize>>,
    /// The index in `cells` of each cell that follows an `=`.
    pub(super) group_starts: Vec<usize>,
}

#[derive(Clone)]
pub(super) enum Form {
    Plain(&'static Kind),
    /// Its part is plain.
    Not(Box<Clue>),
    /// Each part is plain, or a `not`.
    Or(Vec<Clue>),
}

pub(super) const NOT: &str = "not";
pub(super) const OR: &str = "or";

/// All that the library knows of one kind of clue.
pub(super) struct Kind {
    pub name: &'static str,
    /// How many numbers it takes.
    pub numbers: RangeInclusive<usize>,
    /// How many cells it takes.
    pub cells: RangeInclusive<usize>,
    pub layout: Layout,
    /// The definition of the kind. Every verdict and every solution goes through it. With blanks
    /// it may miss a fault, unless `blanks` says otherwise.
    pub judge: fn(&Clue, Values) -> Verdict,
    pub blanks: Blanks,
    /// The same definition, read one cell at a time. It gives the verdict with blanks, the meaning
    /// of `not` and `or` in a search, and the clauses of the solver that learns.
    pub automaton: fn(&Clue, Symbols) -> Automaton,
    /// Tells a search what the clue rules out, given the row-major index of each cell.
    /// It may rule out too little, which only costs time, but never too much.
    pub constrain: for<'a> fn(&'a Clue, Vec<usize>, &mut Model<'a>),
}

/// How the cells of a kind are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// No cell is named twice.
    List,
    /// The same, but three cells or more may end at the first again.
    ListOrLoop,
    /// Two lists or more, with `=` between them.
    Groups,
}

/// What says whether some symbols in the blanks could satisfy a clue.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blanks {
    /// `judge` finds every fault.
    Judge,
    Automaton,
    /// The automaton takes the cells in any order. It gets the filled ones first, so that it
    /// never tries a symbol that a later cell rules out.
    AutomatonInAnyOrder,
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

    pub(super) fn new(form: Form, cells: Vec<(usize, usize)>) -> Self {
        Self { form, numbers: Vec::new(), cells, runs: Vec::new(), group_starts: Vec::new() }
    }

    /// The name of its kind, in lower case, such as `cage`. It is one of [`Clue::KINDS`].
    pub fn kind(&self) -> &'static str {
        match self.form {
            Form::Plain(kind) => kind.name,
            Form::Not(_) => NOT,
            Form::Or(_) => OR,
        }
    }

    /// The numbers that stand before its cells. Those of `not` and `or` are in their parts.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The row and column of each cell, from 0, in the clue's order. Runs are written out.
    /// A cell is listed each time that it is named, as by a loop, by `equal` or by `or`.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// The cells of each group of an `equal`. Any other clue has all its cells in one group.
    ///
    /// ```
    /// let clue: gridcheck::Clue = "equal r1c1 r1c2 = r2c1".parse()?;
    /// assert_eq!(Vec::from_iter(clue.groups()), [&[(0, 0), (0, 1)][..], &[(1, 0)]]);
    /// # Ok::<(), gridcheck::ClueError>(())
    /// ```
    pub fn groups(&self) -> impl Iterator<Item = &[(usize, usize)]> {
        self.group_ranges().map(|range| &self.cells[range])
    }

    /// The clue after a `not`, or the clues that an `or` joins. Any other clue has none.
    ///
    /// ```
    /// let clue: gridcheck::Clue = "sum 3 r1c1 r1c2 or not less r1c1 r1c2".parse()?;
    /// assert_eq!([clue.kind(), clue.parts()[1].kind()], ["or", "not"]);
    /// assert_eq!(clue.parts()[1].parts()[0].to_string(), "less r1c1 r1c2");
    /// # Ok::<(), gridcheck::ClueError>(())
    /// ```
    pub fn parts(&self) -> &[Clue] {
        match &self.form {
            Form::Plain(_) => &[],
            Form::Not(part) => std::slice::from_ref(part),
            Form::Or(parts) => parts,
        }
    }

    /// Where each group lies in `cells`.
    pub(super) fn group_ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> + Clone {
        let starts = self.group_starts.iter().copied();
        let ends = starts.clone().chain([self.cells.len()]);
        [0].into_iter().chain(starts).zip(ends).map(|(start, end)| start..end)
    }

    /// Each cell once, in the order in which an automaton reads them.
    pub(super) fn cells_once(&self) -> Vec<(usize, usize)> {
        if matches!(self.form, Form::Plain(kind) if kind.layout == Layout::List) {
            return self.cells.clone();
        }
        let mut seen = BTreeSet::new();
        self.cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
    }

    /// The number of a kind that takes exactly one, as [`Number::clamped`] gives it.
    pub(super) fn number(&self) -> i128 {
        self.numbers[0].clamped()
    }

    /// Its numbers from the lowest up, as [`Number::clamped`] gives them.
    pub(super) fn sorted_numbers(&self) -> Vec<i128> {
        let mut numbers = Vec::from_iter(self.numbers.iter().map(Number::clamped));
        numbers.sort_unstable();
        numbers
    }

    /// Each part of an `or` with its own share of the values.
    pub(super) fn parts_with<'a>(
        &'a self,
        mut values: &'a [Option<i128>],
    ) -> impl Iterator<Item = (&'a Clue, &'a [Option<i128>])> {
        self.parts().iter().map(move |part| {
            let (own, later) = values.split_at(part.cells.len());
            values = later;
            (part, own)
        })
    }

    /// The verdict without a search. It is exact unless there are blanks.
    pub(super) fn judge(&self, values: &[Option<i128>], symbols: Symbols) -> Verdict {
        match &self.form {
            Form::Plain(kind) => (kind.judge)(self, Values::new(&self.cells, values, symbols)),
            Form::Not(_) if values.contains(&None) => Ok(()),
            Form::Not(part) => match part.judge(values, symbols) {
                Ok(()) => Err(format!("the {} clue holds", part.kind())),
                Err(_) => Ok(()),
            },
            Form::Or(_) => {
                let mut parts = self.parts_with(values);
                let holds = parts.any(|(part, own)| part.judge(own, symbols).is_ok());
                if holds { Ok(()) } else { Err("none of its parts holds".into()) }
            }
        }
    }

    /// Tells a search what the clue rules out.
    pub(crate) fn constrain<'a>(&'a self, model: &mut Model<'a>) {
        model.judge_solutions(self);
        match self.form {
            Form::Plain(kind) => {
                (kind.constrain)(self, model.symbols().indexes(&self.cells), model)
            }
            Form::Not(_) | Form::Or(_) => model.follow(self),
        }
    }
}

impl Condition for Clue {
    fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    fn holds(&self, values: &[Option<i128>], symbols: Symbols) -> bool {
        self.judge(values, symbols).is_ok()
    }

    fn automata(&self, symbols: Symbols) -> Vec<(Vec<(usize, usize)>, Automaton)> {
        match &self.form {
            Form::Plain(kind) => vec![(self.cells_once(), (kind.automaton)(self, symbols))],
            Form::Not(part) => {
                let automata = part.automata(symbols).into_iter();
                automata.map(|(cells, automaton)| (cells, automaton.opposite())).collect()
            }
            Form::Or(parts) => parts.iter().flat_map(|part| part.automata(symbols)).collect(),
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Plain(kind) => f.write_str(kind.name)?,
            Form::Not(part) => return write!(f, "{NOT} {part}"),
            Form::Or(parts) => {
                write!(f, "{}", parts[0])?;
                return parts[1..].iter().try_for_each(|part| write!(f, " {OR} {part}"));
            }
        }
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        let (mut index, mut runs) = (0, self.runs.iter().peekable());
        while let Some(&cell) = self.cells.get(index) {
            if self.group_starts.binary_search(&index).is_ok() {
                f.write_str(" =")?;
            }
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
        self.kind() == other.kind()
            && self.numbers == other.numbers
            && self.cells == other.cells
            && self.group_starts == other.group_starts
            && self.parts() == other.parts()
    }
}

impl Eq for Clue {}
