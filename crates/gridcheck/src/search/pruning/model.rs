//! The terms in which clues tell the search what they rule out.

use super::board::{Board, Outcome};
use super::network::{Fact, Network, Pruner};
use super::paths::Paths;
use super::peers::Peers;
use super::sum::{Equation, Sum};
use super::{combinations, combined, derived, local};
use crate::search::budget::Budget;
use crate::search::condition::Condition;
use crate::search::diagram::Builder;
use crate::search::set::Symbols;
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
    facts: Vec<Fact<'a>>,
    /// These two get their pruners last, when every pair of peers is known.
    equations: Vec<Equation>,
    followed: Vec<&'a dyn Condition>,
}

impl<'a> Model<'a> {
    /// The network for the units of a grid, and for the clues that `add_clues` states. `first` is
    /// the value of the first symbol.
    pub fn build(
        geometry: &Geometry,
        first: i128,
        add_clues: impl FnOnce(&mut Self),
        budget: &mut Budget,
    ) -> Network<'a> {
        let (order, area) = (geometry.order, geometry.area());
        let symbols = Symbols { first, order };
        let mut model = Self {
            clues: Vec::new(),
            symbols,
            candidates: vec![symbols.all(); area],
            peers: Peers::new(area),
            pruners: Vec::new(),
            facts: Vec::new(),
            equations: Vec::new(),
            followed: Vec::new(),
        };
        let indexes = |(unit, number): (Unit, usize)| {
            let cells = geometry.cells(unit, number).map(|(row, column)| row * order + column);
            (unit, Vec::from_iter(cells))
        };
        let units = Vec::from_iter(geometry.units().map(indexes));
        units.iter().for_each(|(_, cells)| model.keep_apart(cells));
        add_clues(&mut model);
        model.add_sums(&units);
        model.add_diagrams(budget);
        let Self { clues, facts, candidates, peers, pruners, .. } = model;
        let facts = units.into_iter().map(|(_, cells)| Fact::Unit(cells)).chain(facts).collect();
        Network::new(clues, facts, symbols, candidates, peers, pruners)
    }

    pub fn order(&self) -> usize {
        self.symbols.order
    }

    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// Whether the cells are already known to differ from each other.
    pub fn are_distinct(&self, cells: &[usize]) -> bool {
        self.peers.are_distinct(cells)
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
        if cells.len() == self.order() || !self.are_distinct(cells) {
            self.keep_apart(cells);
            self.facts.push(Fact::Distinct(cells.to_vec()));
        }
    }

    fn keep_apart(&mut self, cells: &[usize]) {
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
        self.facts.push(Fact::OneOf(cells.to_vec(), sets.clone()));
        self.add_sets(cells, sets);
    }

    /// Both solvers go by the clue's automata. That suits any clue, and needs no other call.
    pub fn follow(&mut self, clue: &'a dyn Condition) {
        self.followed.push(clue);
        self.teach(clue);
    }

    /// Gives the clue's automata to the solver that learns. A clue that brings its own pruners,
    /// by [`add`](Self::add) or [`pair`](Self::pair), needs this, since that solver cannot run them.
    pub fn teach(&mut self, clue: &'a dyn Condition) {
        self.facts.push(Fact::Clue(clue));
    }

    fn add_sets(&mut self, cells: &[usize], sets: Vec<u64>) {
        let group = cells.to_vec();
        self.add(cells, move |board| combinations::prune(board, &group, &sets));
    }

    /// Asks the clue's own judge about each candidate of its last open cell. That suits any
    /// clue, but finds dead ends late.
    pub fn judge_last_cell(&mut self, clue: &'a dyn Condition) {
        let (symbols, cells) = (self.symbols, self.symbols.indexes(clue.cells()));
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

    fn add_sums(&mut self, units: &[(Unit, Vec<usize>)]) {
        let given = std::mem::take(&mut self.equations);
        let derived = derived::equations(self.order(), units, &given);
        let crossing = Vec::from_iter(given.iter().filter(|sum| !self.are_distinct(&sum.added)));
        for sum in combined::sums(self.order(), units, &crossing) {
            self.add(&sum.cells.clone(), move |board| sum.prune(board));
        }
        given.into_iter().chain(derived).for_each(|equation| self.add_equation(equation));
    }

    fn add_equation(&mut self, equation: Equation) {
        let cells = equation.cells();
        if cells.is_empty() {
            if equation.total != 0 {
                self.contradict();
            }
            return;
        }
        if cells.len() >= LARGE_CAGE {
            let sets = equation.sets_of_cage(self.order(), &self.peers);
            sets.into_iter().for_each(|sets| self.add_sets(&cells, sets));
        }
        let sum = Sum::new(&equation, &self.peers);
        self.add(&cells, move |board| sum.prune(board));
        self.facts.push(Fact::Sum(equation));
    }

    fn add_diagrams(&mut self, budget: &mut Budget) {
        let (symbols, candidates) = (self.symbols, self.candidates.clone());
        let mut builder = Builder::new(symbols, &candidates);
        for clue in std::mem::take(&mut self.followed) {
            let diagrams = clue.automata(symbols).into_iter().map(|(cells, automaton)| {
                let cells = symbols.indexes(&cells);
                if self.are_distinct(&cells)
                    && let Some(diagram) = builder.build_without_repeats(&automaton, &cells, budget)
                {
                    return Some(diagram);
                }
                builder.build(&automaton, &cells, budget)
            });
            let Some(paths) = diagrams.collect::<Option<_>>().map(Paths::new) else {
                self.judge_last_cell(clue);
                continue;
            };
            self.add_at_cost(&paths.cells.clone(), paths.cost(), move |board| {
                board.with_scratch(|board, scratch| paths.prune(board, scratch))
            });
        }
    }
}
