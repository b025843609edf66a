//! Prunes any clue that has diagrams: a candidate stays if it lies on a path through one of them.

use super::board::{Board, DeadEnd, Outcome};
use crate::search::diagram::{Diagram, END};

const UNSEEN: u64 = 0;
const DEAD: u64 = 1;
const LIVE: u64 = 2;

/// Diagrams of which at least one must have a path.
pub(super) struct Paths {
    /// The cells of all of them, each once.
    pub cells: Vec<usize>,
    /// Each diagram, with the index in `cells` of each of its own.
    diagrams: Vec<(Diagram, Vec<usize>)>,
}

impl Paths {
    pub fn new(diagrams: Vec<Diagram>) -> Self {
        let mut cells = Vec::from_iter(diagrams.iter().flat_map(|own| &own.cells).copied());
        cells.sort_unstable();
        cells.dedup();
        let with_slots = |diagram: Diagram| {
            let slots = diagram.cells.iter().map(|cell| cells.partition_point(|own| own < cell));
            let slots = slots.collect();
            (diagram, slots)
        };
        Self { diagrams: diagrams.into_iter().map(with_slots).collect(), cells }
    }

    /// The more nodes there are, the later it should run.
    pub fn cost(&self) -> usize {
        let nodes: usize = self.diagrams.iter().map(|(diagram, _)| diagram.edges.len()).sum();
        self.cells.len() + nodes / 16
    }

    pub fn prune(&self, board: &mut Board, scratch: &mut Vec<u64>) -> Outcome {
        // For each cell: what it holds on some path, and how many diagrams with a path read it.
        let count = self.cells.len();
        scratch.clear();
        let mut live = 0;
        for (diagram, slots) in &self.diagrams {
            let Some(root) = diagram.root() else { continue };
            scratch.truncate(2 * count);
            scratch.resize(2 * count + diagram.edges.len(), UNSEEN);
            let (used, rest) = scratch.split_at_mut(count);
            let (readers, nodes) = rest.split_at_mut(count);
            nodes[END] = LIVE;
            let mut walk = Walk { board, diagram, slots, used, nodes, edges_seen: 0 };
            let has_path = walk.visit(root, 0);
            let steps = walk.edges_seen / 3 + diagram.edges.len() / 128;
            board.charge(1 + steps);
            if has_path {
                live += 1;
                slots.iter().for_each(|&slot| readers[slot] += 1);
            }
        }
        if live == 0 {
            return Err(DeadEnd);
        }
        // A diagram that has a path and does not read a cell leaves that cell free.
        for slot in (0..count).filter(|slot| scratch[count + slot] == live) {
            board.keep(self.cells[slot], scratch[slot])?;
        }
        board.settle();
        Ok(())
    }
}

struct Walk<'a> {
    board: &'a Board<'a>,
    diagram: &'a Diagram,
    slots: &'a [usize],
    used: &'a mut [u64],
    nodes: &'a mut [u64],
    edges_seen: usize,
}

impl Walk<'_> {
    /// Whether the candidates leave a path from this node to the end.
    fn visit(&mut self, node: usize, layer: usize) -> bool {
        let (candidates, edges) =
            (self.board.get(self.diagram.cells[layer]), &self.diagram.edges[node]);
        self.edges_seen += edges.len();
        let mut used = 0;
        for edge in edges.iter().filter(|edge| edge.symbols & candidates != 0) {
            let mark = self.nodes[edge.to];
            if mark == LIVE || mark == UNSEEN && self.visit(edge.to, layer + 1) {
                used |= edge.symbols & candidates;
            }
        }
        self.used[self.slots[layer]] |= used;
        self.nodes[node] = if used == 0 { DEAD } else { LIVE };
        used != 0
    }
}
