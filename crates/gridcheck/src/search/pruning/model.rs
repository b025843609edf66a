//! The terms in which clues tell the search what they rule out.

use super::board::{Board, Outcome};
use super::condition::Condition;
use super::network::{Network, Pruner};
use super::peers::Peers;
use super::set::Symbols;
use super::sum::{Equation, Sum};
use super::{combinations, derived, local};
use crate::units::{Geometry, Unit};

/// A unit's pruner is quick for its size, so it runs as early as one of this many cells.
const UNIT_COST: usize = 2;
/// From this many cells on, a cage has too many fillings, so its sets of symbols are listed too.
const LARGE_CAGE: usize = 5;

/// What is known of a puzzle so far. Cells are row-major indexes.
pub(crate) struct Model<'a> {
    clues: Vec<&'a dyn Condition>,
    symbols: Symbols,
    candidates: Vec<u64>,
    peers: Peers,
    pruners: Vec<Pruner<'a>>,
    equations: Vec<Equation>,
}

impl<'a> Model<'a> {
    /// The network for the units of a grid, and for the clues that `add_clues` states. `first` is
    /// the value of the first symbol.
    pub fn build(
        geometry: &Geometry,
        first: i128,
        add_clues: impl FnOnce(&mut Self),
    ) -> Network<'a> {
        let (order, area) = (geometry.order, geometry.area());
        let symbols = Symbols { first, order };
        let mut model = Self {
            clues: Vec::new(),
            symbols,
            candidates: vec![symbols.all(); area],
            peers: Peers::new(area),
            pruners: Vec::new(),
            equations: Vec::new(),
        };
        let indexes = |(unit, number): (Unit, usize)| {
            let cells = geometry.cells(unit, number).map(|(row, column)| row * order + column);
            (unit, Vec::from_iter(cells))
        };
        let units = Vec::from_iter(geometry.units().map(indexes));
        units.iter().for_each(|(_, cells)| model.distinct(cells));
        add_clues(&mut model);
        // Sums come last, when every pair of peers is known.
        let given = std::mem::take(&mut model.equations);
        let derived = derived::equations(order, &units, &given);
        given.iter().chain(&derived).for_each(|equation| model.add_equation(equation));
        Network::new(model.clues, symbols, model.candidates, model.peers, model.pruners)
    }

    pub fn order(&self) -> usize {
        self.symbols.order
    }

    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// Whether the cells are already known to differ from each other.
    pub fn are_distinct(&self, cells: &[usize]) -> bool {
        (0..cells.len()).all(|index| self.peers.sees_all(cells[index], &cells[..index]))
    }

    /// Each solution must pass this clue's own judge, whatever the pruners let through.
    pub fn judge_solutions(&mut self, clue: &'a dyn Condition) {
        self.clues.push(clue);
    }

    /// The puzzle has no solution.
    pub fn contradict(&mut self) {
        self.candidates[0] = 0;
    }

    /// Each of the cells holds one of these symbols.
    pub fn allow(&mut self, cells: &[usize], symbols: u64) {
        cells.iter().for_each(|&cell| self.candidates[cell] &= symbols);
    }

    /// No symbol repeats in the cells.
    pub fn distinct(&mut self, cells: &[usize]) {
        if cells.len() > self.order() {
            return self.contradict();
        }
        self.peers.join(cells);
        if cells.len() == self.order() {
            let unit = cells.to_vec();
            self.add_at_cost(cells, UNIT_COST, move |board| local::prune_unit(board, &unit));
        }
    }

    /// The values of the `added` cells, less those of the `subtracted` ones, come to `total`.
    pub fn sum(&mut self, added: &[usize], subtracted: &[usize], total: i128) {
        let excess = added.len() as i128 - subtracted.len() as i128;
        let top = self.order() as i128 - 1;
        let reach = -top * subtracted.len() as i128..=top * added.len() as i128;
        let total = total - excess * self.symbols.first;
        if !reach.contains(&total) {
            return self.contradict();
        }
        let (added, subtracted) = (added.to_vec(), subtracted.to_vec());
        self.equations.push(Equation { added, subtracted, total: total as i32 });
    }

    /// The two cells are related, alike in both directions. Given some symbols, `partners` returns
    /// each symbol that goes with any of them.
    pub fn pair(&mut self, one: usize, other: usize, partners: impl Fn(u64) -> u64 + 'a) {
        self.add(&[one, other], move |board| local::prune_pair(board, [one, other], &partners));
    }

    /// The cells hold exactly the symbols of one of the sets. Each set has one for each cell.
    pub fn one_of(&mut self, cells: &[usize], sets: Vec<u64>) {
        let group = cells.to_vec();
        self.add(cells, move |board| combinations::prune(board, &group, &sets));
    }

    /// Asks the clue's own judge about each candidate of its last open cell. That suits any
    /// clue, but finds dead ends late.
    pub fn judge_last_cell(&mut self, clue: &'a dyn Condition, cells: Vec<usize>) {
        let symbols = self.symbols;
        self.add(&cells.clone(), move |board| local::prune_last_cell(board, clue, &cells, symbols));
    }

    /// Runs `prune` at the start, and whenever one of the cells loses a candidate.
    pub fn add(&mut self, cells: &[usize], prune: impl Fn(&mut Board) -> Outcome + 'a) {
        self.add_at_cost(cells, cells.len(), prune);
    }

    fn add_at_cost(
        &mut self,
        cells: &[usize],
        cost: usize,
        prune: impl Fn(&mut Board) -> Outcome + 'a,
    ) {
        self.pruners.push(Pruner { cells: cells.to_vec(), prune: Box::new(prune), cost });
    }

    fn add_equation(&mut self, equation: &Equation) {
        let cells = [&equation.added[..], &equation.subtracted].concat();
        let is_cage = equation.subtracted.is_empty() && self.are_distinct(&cells);
        if is_cage && cells.len() >= LARGE_CAGE {
            let sets = combinations::with_total(self.order(), cells.len(), equation.total);
            sets.into_iter().for_each(|sets| self.one_of(&cells, sets));
        }
        let sum = Sum::new(equation, &self.peers);
        self.add(&cells, move |board| sum.prune(board));
    }
}
