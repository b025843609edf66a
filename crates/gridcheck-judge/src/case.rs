//! One grid, with its puzzle if it has one, and the verdict on it.

use std::sync::{Arc, OnceLock};

use gridcheck::{Checker, Solutions};
use gridcheck_read::{Alphabet, BLANK, Code, Grid, Pair, Symbols, WORD};

use crate::labels;
use crate::policy::{Checkers, Policy};

#[derive(Clone, Debug)]
pub struct Case {
    pub grid: Arc<Grid>,
    pub givens: Option<Arc<Grid>>,
    /// The symbols by rank, where they are any labels.
    labels: Option<Vec<String>>,
    /// Where the words of the grid, and of the puzzle, lie among the codes.
    word_places: [OnceLock<Vec<usize>>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Valid,
    /// With what the search found, if that is the reason.
    Invalid(Option<Solutions>),
    Error(String),
}

const UNDECIDED: &str = "undecided";

impl Outcome {
    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::Error(why) if why.starts_with(UNDECIDED))
    }
}

impl Case {
    pub fn new(Pair { mut grid, mut givens }: Pair, alphabet: &Alphabet) -> Self {
        let order = grid.widths.len();
        // A puzzle of another shape is never compared, and may be shared by many answers.
        let puzzle = givens.as_mut().filter(|givens| givens.widths == grid.widths);
        let both =
            std::iter::once(&mut grid).chain(puzzle).map(|grid| &mut Arc::make_mut(grid).cells);
        let mut labels = None;
        match *alphabet.symbols() {
            Symbols::Any => labels = Some(labels::rank(order, &mut both.collect::<Vec<_>>())),
            // Negative symbols may stop short of 0, which is then a blank.
            Symbols::From(first) if first < 0 && first.unsigned_abs() >= order as u64 => {
                let zero = alphabet.code("0");
                let codes = both.flat_map(|cells| &mut cells.codes);
                codes.filter(|code| **code == zero).for_each(|code| *code = BLANK);
            }
            _ => {}
        }
        Self { grid, givens, labels, word_places: Default::default() }
    }

    /// The grid whose solutions are counted.
    pub fn puzzle(&self) -> &Grid {
        self.givens.as_ref().unwrap_or(&self.grid)
    }

    /// The only order that can be valid, if there is one.
    pub fn required_order(&self, policy: &Policy) -> Option<usize> {
        policy.required_order().or(self
            .givens
            .as_ref()
            .filter(|_| policy.extract)
            .and_then(|givens| givens.order()))
    }

    fn allowed_order(&self, policy: &Policy) -> Option<usize> {
        self.grid
            .order()
            .filter(|&order| self.required_order(policy).is_none_or(|required| required == order))
    }

    /// The checker for its grid, unless the grid has a shape that cannot be valid.
    pub fn checker<'c>(&self, checkers: &'c mut Checkers) -> Option<&'c Checker> {
        checkers.get(self.allowed_order(checkers.policy)?, self.givens.is_some()).ok()
    }

    /// A long search ends undecided once `go_on` returns false.
    pub fn judge(&self, checkers: &mut Checkers, go_on: impl FnMut() -> bool) -> Outcome {
        let policy = checkers.policy;
        let Some(order) = self.allowed_order(policy) else { return Outcome::Invalid(None) };
        match self.puzzle().order() {
            None => return Outcome::Error("the puzzle is not square".into()),
            Some(other) if other != order => {
                return Outcome::Error(format!(
                    "the answer has order {order} and its puzzle {other}"
                ));
            }
            Some(_) => {}
        }
        let checker = match checkers.get(order, self.givens.is_some()) {
            Ok(checker) => checker,
            Err(_) if policy.extract && self.givens.is_none() => return Outcome::Invalid(None),
            Err(error) => return Outcome::Error(error.to_string()),
        };
        let (cells, puzzle) = (&self.grid.cells.codes, &self.puzzle().cells.codes);
        let obeys = match self.givens {
            Some(_) => checker.is_valid_answer(cells, puzzle),
            // The search finds repeats too.
            None => policy.unique || checker.is_valid(cells),
        };
        if !obeys {
            return Outcome::Invalid(None);
        }
        if !policy.unique {
            return Outcome::Valid;
        }
        match checker.count_solutions_while(puzzle, policy.max_steps, go_on) {
            Ok(Solutions::One(_)) => Outcome::Valid,
            Ok(found @ (Solutions::None | Solutions::Several(..))) => Outcome::Invalid(Some(found)),
            Ok(_) => Outcome::Error(format!(
                "{UNDECIDED} after {} steps; raise --max-steps to search longer",
                policy.max_steps
            )),
            Err(error) => Outcome::Error(error.to_string()),
        }
    }

    /// How a symbol is written. A label that no cell names is `?` and its rank.
    pub fn symbol_text(&self, code: Code, alphabet: &Alphabet) -> String {
        match &self.labels {
            Some(labels) if code != BLANK => {
                labels.get(usize::from(code) - 1).cloned().unwrap_or_else(|| format!("?{code}"))
            }
            _ => alphabet.text(code),
        }
    }

    /// How the cell at `index` of the grid, or else of its puzzle, is written.
    pub fn cell_text(&self, index: usize, in_puzzle: bool, alphabet: &Alphabet) -> String {
        let cells = &if in_puzzle { self.puzzle() } else { &self.grid }.cells;
        if cells.codes[index] != WORD {
            return self.symbol_text(cells.codes[index], alphabet);
        }
        let places = self.word_places[usize::from(in_puzzle)]
            .get_or_init(|| (0..cells.codes.len()).filter(|&at| cells.codes[at] == WORD).collect());
        cells.words.get(places.partition_point(|&place| place < index)).into()
    }
}
