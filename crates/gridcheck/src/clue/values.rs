//! What a grid holds in the cells of one clue, with the tests that several kinds share.

use std::fmt;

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

/// The value in each cell of a clue, in the clue's order. A blank has none.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    cells: &'a [(usize, usize)],
    values: &'a [Option<i128>],
}

impl<'a> Values<'a> {
    pub fn new(cells: &'a [(usize, usize)], values: &'a [Option<i128>]) -> Self {
        Self { cells, values }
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

    pub fn expect_no_repeat(self) -> Verdict {
        match repeated(self.values.iter().flatten().copied()) {
            Some(value) => Err(format!("{value} repeats")),
            None => Ok(()),
        }
    }

    pub fn expect_total(self, wanted: i128) -> Verdict {
        match self.full().map(Iterator::sum::<i128>) {
            Some(total) if total != wanted => Err(format!("the cells add up to {total}")),
            Some(_) | None => Ok(()),
        }
    }

    fn get(self, index: usize) -> Option<Filled> {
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
