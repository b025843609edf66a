//! The search for any units, as an exact cover: each cell needs one symbol, and each
//! symbol one place in each unit. A *need* keeps the choices that could still meet it.
//!
//! It branches on the need with the fewest choices for the dead ends it has caused, and
//! restarts now and then, so that one bad early guess does not spend the whole budget.

use super::budget::{Budget, Spent};
use super::found::Found;
use super::solver::{Solver, Turn};
use crate::units::Geometry;

const FIRST_RESTART: u64 = 200;

/// A symbol in a cell, both from 0.
#[derive(Clone, Copy)]
struct Choice {
    cell: u16,
    symbol: u8,
}

/// What one cell has to do with the rest of the grid.
#[derive(Clone, Default)]
struct Links {
    /// For each of its units of N cells: the need for symbol 0 there, and the cell's place in it.
    units: Vec<(u16, u8)>,
    /// The cells with which it forms a unit of two.
    partners: Vec<u16>,
}

/// All that searches under one set of rules have in common.
#[derive(Clone)]
pub(crate) struct Graph {
    order: usize,
    units: Vec<u16>,
    links: Vec<Links>,
}

impl Graph {
    pub fn new(geometry: &Geometry) -> Self {
        let (order, area, table) = (geometry.order, geometry.area(), geometry.table());
        let mut links = vec![Links::default(); area];
        for (unit, cells) in table.whole.chunks_exact(order).enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                links[usize::from(cell)].units.push(((area + unit * order) as u16, place as u8));
            }
        }
        for &[a, b] in table.pairs.as_chunks().0 {
            links[usize::from(a)].partners.push(b);
            links[usize::from(b)].partners.push(a);
        }
        Self { order, units: table.whole, links }
    }
}

pub(super) struct Cover<'a> {
    order: usize,
    units: &'a [u16],
    links: &'a [Links],
    /// A bit for each choice left: the cells' needs first, then `order` for each unit.
    needs: Vec<u64>,
    /// One more than the dead ends that each need has caused.
    weights: Vec<u32>,
    removed: Vec<Choice>,
    /// Needs with one choice left, which has yet to be taken.
    forced: Vec<u16>,
    steps: u64,
    /// Each open guess, with the length of `removed` before it.
    guesses: Vec<(Choice, usize)>,
    /// False at a dead end.
    is_alive: bool,
    /// The dead ends since the last restart, and how many lead to the next.
    dead_ends: u64,
    patience: u64,
}

impl Solver for Cover<'_> {
    fn run(&mut self, until: u64, found: &mut Found, budget: &mut Budget) -> Result<Turn, Spent> {
        while budget.used < until {
            budget.spend(std::mem::take(&mut self.steps) + 1)?;
            if self.is_alive {
                if let Some(choice) = self.guess(found.solutions.first()) {
                    self.guesses.push((choice, self.removed.len()));
                    self.is_alive = self.take(choice) && self.propagate();
                    continue;
                }
                let cells = self.needs[..self.links.len()].iter();
                self.steps +=
                    found.add(cells.map(|need| need.trailing_zeros() as u8 + 1).collect());
            }
            let last_guess = self.guesses.last().filter(|_| !found.is_enough());
            let Some(&(choice, mark)) = last_guess else { return Ok(Turn::Done) };
            if self.dead_ends == self.patience && !found.is_tally {
                self.restart();
                continue;
            }
            self.dead_ends += 1;
            self.guesses.pop();
            self.undo(mark);
            self.is_alive = self.remove(choice) && self.propagate();
        }
        Ok(Turn::Paused)
    }
}

impl<'a> Cover<'a> {
    /// In `codes`, 0 is a blank.
    pub fn new(&Graph { order, ref units, ref links }: &'a Graph, codes: &[u8]) -> Self {
        let area = links.len();
        let needs = vec![u64::MAX >> (64 - order); area + units.len()];
        let mut cover = Self {
            order,
            units,
            links,
            weights: vec![1; needs.len()],
            needs,
            removed: Vec::with_capacity(area * order),
            forced: Vec::with_capacity(area),
            steps: 0,
            guesses: Vec::new(),
            is_alive: true,
            dead_ends: 0,
            patience: FIRST_RESTART,
        };
        let mut givens = codes.iter().enumerate().filter(|&(_, &code)| code != 0);
        let are_consistent = givens.all(|(cell, code)| {
            let given = Choice { cell: cell as u16, symbol: code - 1 };
            cover.needs[cell] >> given.symbol & 1 == 1 && cover.take(given)
        });
        cover.is_alive = are_consistent && cover.propagate();
        cover
    }

    fn restart(&mut self) {
        self.undo(self.guesses[0].1);
        self.guesses.clear();
        (self.is_alive, self.dead_ends) = (true, 0);
        self.patience = self.patience.saturating_add(self.patience / 2);
    }

    /// The choice to try next, or `None` if every need is met.
    fn guess(&mut self, known: Option<&Vec<u8>>) -> Option<Choice> {
        self.steps += self.needs.len() as u64 / 8;
        let mut best = (0, 1u64, 0u64);
        for (need, (&choices, &weight)) in self.needs.iter().zip(&self.weights).enumerate() {
            // A need has at least two choices here, so most are ruled out without counting.
            let weight = if choices & (choices - 1) == 0 { 0 } else { u64::from(weight) };
            if 2 * best.2 < weight * best.1 {
                let count = u64::from(choices.count_ones());
                if count * best.2 < weight * best.1 {
                    best = (need, count, weight);
                }
            }
        }
        let (need, _, weight) = best;
        let choices = || bits(self.needs[need]).map(|bit| self.choice(need, bit));
        // A second solution most often lies near the first.
        let familiar = |choice: &Choice| {
            known.is_some_and(|codes| codes[usize::from(choice.cell)] == choice.symbol + 1)
        };
        // Failing that, the choice with the fewest rivals leaves the most room.
        let rivals = |&choice: &Choice| -> u32 {
            self.met_by(choice).map(|(need, _)| self.needs[need].count_ones()).sum()
        };
        (weight > 0).then(|| choices().find(familiar).or_else(|| choices().min_by_key(rivals)))?
    }

    #[inline(always)]
    fn choice(&self, need: usize, bit: u8) -> Choice {
        let Some(in_units) = need.checked_sub(self.links.len()) else {
            return Choice { cell: need as u16, symbol: bit };
        };
        let symbol = (in_units as u32 % self.order as u32) as usize;
        Choice { cell: self.units[in_units - symbol + usize::from(bit)], symbol: symbol as u8 }
    }

    /// Each need that a choice meets, and the choice's bit there.
    #[inline(always)]
    fn met_by(&self, choice: Choice) -> impl Iterator<Item = (usize, u64)> + use<'a> {
        let in_units =
            self.links[usize::from(choice.cell)].units.iter().map(move |&(first, place)| {
                (usize::from(first) + usize::from(choice.symbol), 1 << place)
            });
        std::iter::once((usize::from(choice.cell), 1 << choice.symbol)).chain(in_units)
    }

    /// Removes every rival of a choice. False at a dead end.
    fn take(&mut self, choice: Choice) -> bool {
        let mut partners = self.links[usize::from(choice.cell)].partners.iter();
        self.met_by(choice).all(|(need, own)| {
            bits(self.needs[need] & !own).all(|rival| self.remove(self.choice(need, rival)))
        }) && partners.all(|&cell| {
            self.needs[usize::from(cell)] >> choice.symbol & 1 == 0
                || self.remove(Choice { cell, ..choice })
        })
    }

    #[inline(always)]
    fn remove(&mut self, choice: Choice) -> bool {
        self.steps += 1;
        self.removed.push(choice);
        let mut alive = true;
        self.met_by(choice).for_each(|(need, bit)| {
            let left = self.needs[need] & !bit;
            self.needs[need] = left;
            if left == 0 {
                self.weights[need] = self.weights[need].saturating_add(1);
                alive = false;
            } else if left & (left - 1) == 0 {
                self.forced.push(need as u16);
            }
        });
        alive
    }

    fn propagate(&mut self) -> bool {
        while let Some(need) = self.forced.pop().map(usize::from) {
            if !self.take(self.choice(need, self.needs[need].trailing_zeros() as u8)) {
                return false;
            }
        }
        true
    }

    fn undo(&mut self, mark: usize) {
        self.forced.clear();
        for index in mark..self.removed.len() {
            self.met_by(self.removed[index]).for_each(|(need, bit)| self.needs[need] |= bit);
        }
        self.removed.truncate(mark);
    }
}

fn bits(mut word: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as u8);
        word &= word.wrapping_sub(1);
        lowest
    })
}
