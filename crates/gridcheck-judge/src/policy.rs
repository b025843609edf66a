//! The rules that a user chose, for grids of whatever order turns up.

use std::str::FromStr;

use gridcheck::{Checker, Error, Rules, Simd};
use gridcheck_read::{Alphabet, MAX_ORDER, Symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boxes {
    None,
    Squarest,
    Shape(usize, usize),
}

impl FromStr for Boxes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.parse::<u16>().ok().filter(|&side| side > 0).map(usize::from);
        let sides = text.split_once(['x', 'X', '×']).and_then(|(r, c)| Some((side(r)?, side(c)?)));
        let (rows, columns) = sides.ok_or("write rows, x and columns, such as 2x3")?;
        Ok(Self::Shape(rows, columns))
    }
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub alphabet: Alphabet,
    pub boxes: Boxes,
    pub diagonals: bool,
    pub partial: bool,
    pub unique: bool,
    /// Answers are found in free text. One of an order that cannot be right is wrong, not unreadable.
    pub extract: bool,
    pub max_steps: u64,
    pub order: Option<usize>,
    pub simd: Option<Simd>,
}

impl Policy {
    /// Fills in the order that the boxes imply, and refuses choices that contradict each other.
    pub fn settled(mut self) -> Result<Self, String> {
        if let Boxes::Shape(rows, columns) = self.boxes {
            self.order.get_or_insert(rows.saturating_mul(columns));
        }
        let Some(order) = self.order else { return Ok(self) };
        if order > MAX_ORDER {
            return Err(format!("order {order} is past the limit of {MAX_ORDER}"));
        }
        Checker::new(self.rules(order, false)).map_err(|error| error.to_string())?;
        match self.alphabet.symbols() {
            Symbols::Listed(labels) if labels.len() != order => {
                Err(format!("order {order} needs {order} symbols, not {}", labels.len()))
            }
            _ => Ok(self),
        }
    }

    /// The only order that can be valid, if there is one.
    #[inline]
    pub fn required_order(&self) -> Option<usize> {
        match self.alphabet.symbols() {
            Symbols::Listed(labels) => Some(labels.len()),
            _ => self.order,
        }
    }

    /// Whether a grid may have blanks. One that must be unique is a puzzle, unless it answers one.
    pub fn allows_blanks(&self, is_answer: bool) -> bool {
        self.partial || (self.unique && !is_answer)
    }

    /// The rules for codes of this order.
    pub fn rules(&self, order: usize, is_answer: bool) -> Rules {
        let rules = match self.boxes {
            Boxes::None => Rules::latin(order),
            Boxes::Squarest => Rules::sudoku(order),
            Boxes::Shape(rows, columns) => Rules::latin(order).boxes(rows, columns),
        };
        let rules = if self.diagonals { rules.diagonals() } else { rules };
        if self.allows_blanks(is_answer) { rules.partial() } else { rules }
    }
}

/// The checkers that one thread has needed so far.
pub struct Checkers<'a> {
    pub policy: &'a Policy,
    built: Vec<(bool, Checker)>,
}

impl<'a> Checkers<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, built: Vec::new() }
    }

    pub fn get(&mut self, order: usize, is_answer: bool) -> Result<&Checker, Error> {
        let known =
            self.built.iter().position(|(a, checker)| (*a, checker.order()) == (is_answer, order));
        if known.is_none() {
            let checker = Checker::new(self.policy.rules(order, is_answer))?;
            let simd = self.policy.simd.unwrap_or(checker.simd());
            self.built.push((is_answer, checker.with_simd(simd)));
        }
        Ok(&self.built[known.unwrap_or(self.built.len() - 1)].1)
    }
}
