//! The pruners of one puzzle, ready for any number of searches.

use super::board::{Board, Links, Outcome};
use super::peers::Peers;
use super::sum::Equation;
use crate::search::condition::Condition;
use crate::search::set::Symbols;

/// Removes candidates that cannot be part of a solution. It runs whenever one of its cells changes.
pub(super) struct Pruner<'a> {
    pub cells: Vec<usize>,
    pub prune: Box<dyn Fn(&mut Board) -> Outcome + 'a>,
    /// Pruners of a lower cost run first.
    pub cost: usize,
}

/// Something that the solver that learns is told of a puzzle. Cells are row-major indexes.
pub(crate) enum Fact<'a> {
    /// The cells of a unit of the rules. These come before all other facts.
    Unit(Vec<usize>),
    Distinct(Vec<usize>),
    /// The cells hold exactly the symbols of one of the sets.
    OneOf(Vec<usize>, Vec<u64>),
    Sum(Equation),
    /// One of the clue's automata accepts.
    Clue(&'a dyn Condition),
}

pub(crate) struct Network<'a> {
    clues: Vec<&'a dyn Condition>,
    /// The steps that [`broken_clue`](Self::broken_clue) takes.
    pub steps_to_judge: u64,
    pub symbols: Symbols,
    pub facts: Vec<Fact<'a>>,
    /// What each cell may hold before any pruner has run.
    pub candidates: Vec<u64>,
    /// The cheapest come first.
    pub(super) pruners: Vec<Pruner<'a>>,
    pub(super) links: Links,
}

impl<'a> Network<'a> {
    pub(super) fn new(
        clues: Vec<&'a dyn Condition>,
        facts: Vec<Fact<'a>>,
        symbols: Symbols,
        candidates: Vec<u64>,
        peers: Peers,
        mut pruners: Vec<Pruner<'a>>,
    ) -> Self {
        pruners.sort_by_key(|pruner| pruner.cost);
        let watchers = watchers(candidates.len(), &pruners);
        let links = Links { order: symbols.order, peers, pruners: pruners.len(), watchers };
        let steps_to_judge = clues.iter().map(|clue| clue.cells().len() as u64).sum();
        Self { clues, steps_to_judge, symbols, facts, candidates, pruners, links }
    }

    /// The first clue whose own judge rejects a full grid. Its symbols count from 1.
    pub fn broken_clue(&self, codes: &[u8]) -> Option<&'a dyn Condition> {
        let symbols = self.symbols;
        let value = |&(row, column): &(usize, usize)| {
            Some(symbols.value(usize::from(codes[row * symbols.order + column]) - 1))
        };
        let mut values = Vec::new();
        self.clues.iter().copied().find(|clue| {
            values.clear();
            values.extend(clue.cells().iter().map(value));
            !clue.holds(&values, symbols)
        })
    }

    /// If the equation is a cage with few sets of symbols, those sets.
    pub fn sets_of_cage(&self, equation: &Equation) -> Option<Vec<u64>> {
        equation.sets_of_cage(self.symbols.order, &self.links.peers)
    }

    /// Runs the pruner with this index.
    #[inline]
    pub(super) fn run(&self, index: usize, board: &mut Board) -> Outcome {
        let pruner = &self.pruners[index];
        board.charge(1 + pruner.cells.len() / 8);
        (pruner.prune)(board)
    }
}

fn watchers(area: usize, pruners: &[Pruner]) -> Vec<Vec<(usize, u64)>> {
    let mut watchers: Vec<Vec<(usize, u64)>> = vec![Vec::new(); area];
    for (index, pruner) in pruners.iter().enumerate() {
        let (word, bit) = (index / 64, 1 << (index % 64));
        for &cell in &pruner.cells {
            match watchers[cell].last_mut() {
                Some((last, bits)) if *last == word => *bits |= bit,
                Some(_) | None => watchers[cell].push((word, bit)),
            }
        }
    }
    watchers
}
