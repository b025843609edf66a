//! The pruners of one puzzle, ready for any number of searches.

use super::board::{Board, Links, Outcome};
use super::condition::Condition;
use super::peers::Peers;
use super::set::Symbols;

/// Removes candidates that cannot be part of a solution. It runs whenever one of its cells changes.
pub(super) struct Pruner<'a> {
    pub cells: Vec<usize>,
    pub prune: Box<dyn Fn(&mut Board) -> Outcome + 'a>,
    /// Pruners of a lower cost run first.
    pub cost: usize,
}

pub(crate) struct Network<'a> {
    pub(super) clues: Vec<&'a dyn Condition>,
    pub(super) symbols: Symbols,
    /// What each cell may hold before any pruner has run.
    pub(super) candidates: Vec<u64>,
    /// The cheapest come first.
    pub(super) pruners: Vec<Pruner<'a>>,
    pub(super) links: Links,
}

impl<'a> Network<'a> {
    pub(super) fn new(
        clues: Vec<&'a dyn Condition>,
        symbols: Symbols,
        candidates: Vec<u64>,
        peers: Peers,
        mut pruners: Vec<Pruner<'a>>,
    ) -> Self {
        pruners.sort_by_key(|pruner| pruner.cost);
        let watchers = watchers(candidates.len(), &pruners);
        let links = Links { order: symbols.order, peers, pruners: pruners.len(), watchers };
        Self { clues, symbols, candidates, pruners, links }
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
