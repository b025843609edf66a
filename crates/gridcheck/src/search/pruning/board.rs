//! The candidates of each cell during a search, and what follows from removing some.

use super::peers::Peers;
use crate::search::budget::{Budget, Spent};
use crate::search::set;

/// Some cell has no candidate left, or some clue can no longer hold.
pub(crate) struct DeadEnd;

pub(crate) type Outcome = Result<(), DeadEnd>;

/// What a change to a cell affects. The board knows a pruner only by its index.
pub(super) struct Links {
    pub order: usize,
    pub peers: Peers,
    /// How many pruners there are.
    pub pruners: usize,
    /// The pruners of each cell, as bits in the words of a set of pruners.
    pub watchers: Vec<Vec<(usize, u64)>>,
}

pub(crate) struct Board<'a> {
    links: &'a Links,
    candidates: Vec<u64>,
    /// Each changed cell with its candidates before the change.
    trail: Vec<(usize, u64)>,
    /// Cells with one candidate, which their peers have yet to lose.
    solved: Vec<usize>,
    /// A bit for each pruner whose cells have changed since it ran.
    pending: Vec<u64>,
    /// The pruner that is running, or that ran last.
    running: Option<usize>,
    scratch: Vec<u64>,
    /// Work that has yet to be taken from the budget.
    steps: usize,
}

impl<'a> Board<'a> {
    /// A board on which every pruner has yet to run. They may only run if each cell has a candidate.
    pub(super) fn new(links: &'a Links, candidates: Vec<u64>) -> Self {
        let solved = (0..candidates.len()).filter(|&cell| set::is_single(candidates[cell]));
        let pending =
            (0..links.pruners).step_by(64).map(|start| set::first((links.pruners - start).min(64)));
        Self {
            links,
            solved: solved.collect(),
            pending: pending.collect(),
            trail: Vec::with_capacity(4 * candidates.len()),
            steps: candidates.len(),
            candidates,
            running: None,
            scratch: Vec::new(),
        }
    }

    #[inline]
    pub fn order(&self) -> usize {
        self.links.order
    }

    /// The candidates of a cell. There is always at least one.
    #[inline]
    pub fn get(&self, cell: usize) -> u64 {
        self.candidates[cell]
    }

    #[inline]
    pub fn union(&self, cells: &[usize]) -> u64 {
        cells.iter().fold(0, |union, &cell| union | self.get(cell))
    }

    /// Whether two cells cannot hold the same symbol.
    #[inline]
    pub fn are_peers(&self, cell: usize, other: usize) -> bool {
        self.links.peers.contains(cell, other)
    }

    /// Removes the candidates of a cell that are not in `allowed`.
    #[inline]
    pub fn keep(&mut self, cell: usize, allowed: u64) -> Outcome {
        let before = self.get(cell);
        if before & !allowed == 0 { Ok(()) } else { self.replace(cell, before & allowed) }
    }

    /// Draws on the fact that each of the symbols is in one of the cells, or in several.
    /// A cell that is a peer of all the places of such a symbol cannot hold it.
    pub fn require(&mut self, cells: &[usize], symbols: u64) -> Outcome {
        let peers = &self.links.peers;
        for symbol in set::ranks(symbols).map(|rank| 1 << rank) {
            self.charge(cells.len() * peers.width / 4);
            let mut places = cells.iter().filter(|&&cell| self.get(cell) & symbol != 0);
            let first = *places.next().ok_or(DeadEnd)?;
            if places.next().is_none() {
                self.keep(first, symbol)?;
                continue;
            }
            for index in 0..peers.width {
                let places = cells.iter().filter(|&&cell| self.get(cell) & symbol != 0);
                let common = places.fold(u64::MAX, |all, &cell| all & peers.word(cell, index));
                set::ranks(common).try_for_each(|bit| self.keep(index * 64 + bit, !symbol))?;
            }
        }
        Ok(())
    }

    /// Says that the running pruner would find nothing new in the changes that it has made.
    #[inline]
    pub fn settle(&mut self) {
        if let Some(index) = self.running {
            self.pending[index / 64] &= !(1 << (index % 64));
        }
    }

    /// Counts work beyond one look at each of a pruner's cells. A step is about 20 ns.
    #[inline]
    pub fn charge(&mut self, steps: usize) {
        self.steps += steps;
    }

    /// Lends a pruner working memory, which holds whatever its last user left there.
    pub fn with_scratch(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Vec<u64>) -> Outcome,
    ) -> Outcome {
        let mut scratch = std::mem::take(&mut self.scratch);
        let outcome = work(self, &mut scratch);
        self.scratch = scratch;
        outcome
    }

    pub(super) fn candidates(&self) -> &[u64] {
        &self.candidates
    }

    /// Runs pruners, the cheapest first, until none has anything left to remove. `run` runs the
    /// pruner with an index.
    pub(super) fn propagate(
        &mut self,
        budget: &mut Budget,
        run: impl Fn(usize, &mut Self) -> Outcome,
    ) -> Result<Outcome, Spent> {
        loop {
            budget.spend(std::mem::take(&mut self.steps) as u64)?;
            let outcome = if let Some(cell) = self.solved.pop() {
                self.clear_peers(cell)
            } else if let Some(word) = self.pending.iter().position(|&word| word != 0) {
                self.charge(word / 16);
                let index = word * 64 + set::lowest(self.pending[word]);
                self.running = Some(index);
                self.settle();
                run(index, self)
            } else {
                return Ok(Ok(()));
            };
            if outcome.is_err() {
                return Ok(outcome);
            }
        }
    }

    /// The pruner that ran last, which after a dead end is the one to blame.
    pub(super) fn culprit(&self) -> Option<usize> {
        self.running
    }

    /// A point to come back to with [`undo`](Self::undo). No pruner may be pending.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for (cell, before) in self.trail.drain(mark..).rev() {
            self.candidates[cell] = before;
        }
        self.solved.clear();
        self.pending.fill(0);
        self.running = None;
        self.charge(self.pending.len() / 16);
    }

    fn replace(&mut self, cell: usize, left: u64) -> Outcome {
        if left == 0 {
            return Err(DeadEnd);
        }
        self.trail.push((cell, self.candidates[cell]));
        self.candidates[cell] = left;
        if set::is_single(left) {
            self.solved.push(cell);
        }
        let watchers = &self.links.watchers[cell];
        self.charge(1 + watchers.len() / 8);
        for &(word, bits) in watchers {
            self.pending[word] |= bits;
        }
        Ok(())
    }

    fn clear_peers(&mut self, cell: usize) -> Outcome {
        let (peers, symbol) = (&self.links.peers, self.get(cell));
        self.charge(self.links.order / 2);
        for index in 0..peers.width {
            // Listing the peers that have the symbol first spares a hard branch for each peer.
            let has_symbol = |bit| u64::from(self.get(index * 64 + bit) & symbol != 0) << bit;
            let holders = set::ranks(peers.word(cell, index)).map(has_symbol).sum();
            set::ranks(holders).try_for_each(|bit| self.keep(index * 64 + bit, !symbol))?;
        }
        Ok(())
    }
}
