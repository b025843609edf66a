//! The candidates of each cell during a search, and what follows from removing some.

use super::super::{Budget, Spent};
use super::model::Network;
use super::set;

/// Some cell has no candidate left, or some clue can no longer hold.
pub(crate) struct DeadEnd;

pub(crate) type Outcome = Result<(), DeadEnd>;

pub(crate) struct Board<'a> {
    network: &'a Network<'a>,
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
    /// A board on which every pruner has yet to run. No cell may be without candidates.
    pub(super) fn new(network: &'a Network<'a>, candidates: Vec<u64>) -> Self {
        let solved = (0..candidates.len()).filter(|&cell| set::is_single(candidates[cell]));
        let pending = network.pruners.chunks(64).map(|chunk| set::first(chunk.len()));
        Self {
            network,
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
        self.network.symbols.order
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
        self.network.peers.contains(cell, other)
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
        let peers = &self.network.peers;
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

    /// Runs pruners, the cheapest first, until none has anything left to remove.
    pub(super) fn propagate(&mut self, budget: &mut Budget) -> Result<Outcome, Spent> {
        loop {
            budget.spend(std::mem::take(&mut self.steps) as u64)?;
            let outcome = if let Some(cell) = self.solved.pop() {
                self.clear_peers(cell)
            } else if let Some(word) = self.pending.iter().position(|&word| word != 0) {
                self.charge(word / 16);
                self.run(word * 64 + set::lowest(self.pending[word]))
            } else {
                return Ok(Ok(()));
            };
            if outcome.is_err() {
                return Ok(outcome);
            }
        }
    }

    /// The cells of the pruner that ran last, which after a dead end are those to blame.
    pub(super) fn culprits(&self) -> &'a [usize] {
        self.running.map_or(&[], |index| &self.network.pruners[index].cells)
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
        let watchers = &self.network.watchers[cell];
        self.charge(1 + watchers.len() / 8);
        for &(word, bits) in watchers {
            self.pending[word] |= bits;
        }
        Ok(())
    }

    fn clear_peers(&mut self, cell: usize) -> Outcome {
        let (peers, symbol) = (&self.network.peers, self.get(cell));
        self.charge(self.network.symbols.order / 2);
        for index in 0..peers.width {
            // Listing the peers that have the symbol first spares a hard branch for each peer.
            let has_symbol = |bit| u64::from(self.get(index * 64 + bit) & symbol != 0) << bit;
            let holders = set::ranks(peers.word(cell, index)).map(has_symbol).sum();
            set::ranks(holders).try_for_each(|bit| self.keep(index * 64 + bit, !symbol))?;
        }
        Ok(())
    }

    fn run(&mut self, index: usize) -> Outcome {
        let pruner = &self.network.pruners[index];
        self.running = Some(index);
        self.settle();
        self.charge(1 + pruner.cells.len() / 8);
        (pruner.prune)(self)
    }
}
