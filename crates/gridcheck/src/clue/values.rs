//! What a grid holds in the cells of one clue, with the tests that several kinds share.

use std::fmt;
use std::ops::Range;

use crate::search::Symbols;

/// `Ok` if a clue holds so far, and otherwise a phrase that says what its cells came to.
pub(super) type Verdict = Result<(), String>;

/// A cell counted from 0, which prints as `r2c3`.
#[derive(Clone, Copy)]
pub(super) struct Place(pub (usize, usize));

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = self.0;
        write!(f, "r{}c{}", row as u128 + 1, column as u128 + 1)
    }
}

/// A filled cell, which prints as `5 at r2c3`.
#[derive(Clone, Copy)]
pub(super) struct Filled {
    pub value: i128,
    place: Place,
}

impl fmt::Display for Filled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.value, self.place)
    }
}

/// What some cells can add up to. Blanks can make every sum from the least to the most.
#[derive(Clone, Copy)]
pub(super) struct Total {
    pub least: i128,
    pub most: i128,
}

impl Total {
    pub fn can_be(self, wanted: i128) -> bool {
        (self.least..=self.most).contains(&wanted)
    }

    pub fn can_equal(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.least == self.most {
            true => write!(f, "{}", self.least),
            false => write!(f, "between {} and {}", self.least, self.most),
        }
    }
}

/// The value in each cell of a clue, in the clue's order. A blank has none.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    cells: &'a [(usize, usize)],
    values: &'a [Option<i128>],
    /// What a blank could hold.
    pub symbols: Symbols,
}

impl<'a> Values<'a> {
    pub fn new(cells: &'a [(usize, usize)], values: &'a [Option<i128>], symbols: Symbols) -> Self {
        Self { cells, values, symbols }
    }

    pub fn len(self) -> usize {
        self.cells.len()
    }

    pub fn blanks(self) -> usize {
        self.values.iter().filter(|value| value.is_none()).count()
    }

    /// Only the cells in this range.
    pub fn slice(self, range: Range<usize>) -> Self {
        Self { cells: &self.cells[range.clone()], values: &self.values[range], ..self }
    }

    pub fn total(self) -> Total {
        let (filled, blanks) = (self.values.iter().flatten().sum::<i128>(), self.blanks() as i128);
        let (first, last) = (self.symbols.first, self.symbols.last());
        Total { least: filled + blanks * first, most: filled + blanks * last }
    }

    /// All the values, unless a cell is blank.
    pub fn full(self) -> Option<impl Iterator<Item = i128> + Clone + 'a> {
        self.values.iter().all(Option::is_some).then(|| self.values.iter().flatten().copied())
    }

    pub fn filled(self) -> impl Iterator<Item = Filled> + 'a {
        (0..self.cells.len()).filter_map(move |index| self.get(index))
    }

    /// Each filled cell with the next one in the clue, if that is filled too.
    pub fn neighbours(self) -> impl Iterator<Item = (Filled, Filled)> + 'a {
        (1..self.cells.len()).filter_map(move |index| self.get(index - 1).zip(self.get(index)))
    }

    /// Whether the cells can all differ.
    pub fn expect_no_repeat(self) -> Verdict {
        match repeated(self.values.iter().flatten().copied()) {
            Some(value) => Err(format!("{value} repeats")),
            None if self.len() > self.symbols.order => Err("it has more cells than symbols".into()),
            None => Ok(()),
        }
    }

    pub fn expect_total(self, wanted: i128) -> Verdict {
        let total = self.total();
        if total.can_be(wanted) { Ok(()) } else { Err(format!("the cells add up to {total}")) }
    }

    pub fn get(self, index: usize) -> Option<Filled> {
        self.values[index].map(|value| Filled { value, place: Place(self.cells[index]) })
    }
}

/// Some item that comes twice.
pub(super) fn repeated<T: Ord + Copy>(mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
    /// Up to this many items, comparing every pair is quicker than sorting a copy.
    const FEW: usize = 16;
    if items.size_hint().1.is_some_and(|count| count <= FEW) {
        while let Some(item) = items.next() {
            if items.clone().any(|later| later == item) {
                return Some(item);
            }
        }
        return None;
    }
    let mut sorted = Vec::from_iter(items);
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}
