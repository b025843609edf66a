//! All the fillings that an automaton accepts, as the paths through a graph.
//!
//! The graph has a layer of nodes before each cell. An edge to the next layer carries the symbols
//! that take it. Every node lies on a path from the root to the end.

use std::collections::HashMap;
use std::ops::Range;

use super::automaton::{Automaton, Reading, State};
use super::budget::Budget;
use super::set::{self, Symbols};

/// The node after the last cell.
pub(super) const END: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge {
    pub to: usize,
    pub symbols: u64,
}

pub(super) struct Diagram {
    /// The row-major index of the cell after each layer.
    pub cells: Vec<usize>,
    /// The nodes of each layer. All are empty if there is no filling.
    pub layers: Vec<Range<usize>>,
    /// The edges from each node.
    pub edges: Vec<Vec<Edge>>,
}

/// Makes the diagrams of one puzzle, and gives up on those that would be too large.
pub(super) struct Builder<'a> {
    symbols: Symbols,
    /// What each cell of the grid may hold.
    candidates: &'a [u64],
    /// The steps that are left for all diagrams together, which bounds their memory.
    allowance: u64,
}

/// For each state before a cell, an edge for each symbol that it takes.
type Layer = Vec<Vec<Edge>>;

impl<'a> Builder<'a> {
    const MAX_STEPS_IN_ALL: u64 = 30_000_000;
    const MAX_STEPS: u64 = 2_000_000;
    /// A diagram without repeats is only a bonus, so it gets less.
    const MAX_STEPS_WITHOUT_REPEATS: u64 = 200_000;

    pub fn new(symbols: Symbols, candidates: &'a [u64]) -> Self {
        Self { symbols, candidates, allowance: Self::MAX_STEPS_IN_ALL }
    }

    /// `None` if the diagram is too large, or if the budget is spent.
    pub fn build(
        &mut self,
        automaton: &Automaton,
        cells: &[usize],
        budget: &mut Budget,
    ) -> Option<Diagram> {
        let layers = self.unfold(automaton, cells, false, budget)?;
        Some(merge(layers, cells))
    }

    /// As [`build`](Self::build), but only with the fillings in which no symbol repeats.
    pub fn build_without_repeats(
        &mut self,
        automaton: &Automaton,
        cells: &[usize],
        budget: &mut Budget,
    ) -> Option<Diagram> {
        let layers = self.unfold(automaton, cells, true, budget)?;
        Some(merge(layers, cells))
    }

    /// Follows every candidate from every state that can be reached.
    fn unfold(
        &mut self,
        automaton: &Automaton,
        cells: &[usize],
        are_distinct: bool,
        budget: &mut Budget,
    ) -> Option<Vec<Layer>> {
        let most = if are_distinct { Self::MAX_STEPS_WITHOUT_REPEATS } else { Self::MAX_STEPS };
        let floor = self.allowance.saturating_sub(most);
        // Each state goes with the symbols that may not come again.
        let mut states = vec![(automaton.start.clone(), 0u64)];
        let (mut layers, mut next) = (Vec::new(), (State::new(), 0u64));
        for (index, &cell) in cells.iter().enumerate() {
            let left = cells.len() - index - 1;
            let (mut layer, mut reached, mut numbers) = (Layer::new(), Vec::new(), HashMap::new());
            for (state, used) in &states {
                let free = self.candidates[cell] & !used;
                let steps = automaton.steps(state) * u64::from(free.count_ones());
                self.allowance = self.allowance.checked_sub(steps).filter(|&rest| rest >= floor)?;
                budget.spend(steps).ok()?;
                let mut edges = Vec::new();
                for rank in set::ranks(free) {
                    let reading = Reading { value: self.symbols.value(rank), index, left };
                    if !automaton.read(state, reading, &mut next.0) {
                        continue;
                    }
                    next.1 = used | u64::from(are_distinct) << rank;
                    let to = if left == 0 { Some(END) } else { numbers.get(&next).copied() };
                    edges.push(Edge { to: to.unwrap_or(reached.len()), symbols: 1 << rank });
                    if to.is_none() {
                        numbers.insert(next.clone(), reached.len());
                        reached.push(next.clone());
                    }
                }
                layer.push(edges);
            }
            layers.push(layer);
            states = reached;
        }
        Some(layers)
    }
}

/// From the last cell back, drops the states that lead nowhere, and makes one node of all the
/// states that have the same edges.
fn merge(layers: Vec<Layer>, cells: &[usize]) -> Diagram {
    let mut diagram =
        Diagram { cells: cells.to_vec(), layers: Vec::new(), edges: vec![Vec::new()] };
    let mut nodes_after = vec![Some(END)];
    for layer in layers.into_iter().rev() {
        let (start, mut known) = (diagram.edges.len(), HashMap::new());
        let node_of = |edges: Vec<Edge>| {
            let edges = lead_to(&nodes_after, &edges);
            (!edges.is_empty()).then(|| {
                *known.entry(edges).or_insert_with_key(|edges| {
                    diagram.edges.push(edges.clone());
                    diagram.edges.len() - 1
                })
            })
        };
        nodes_after = layer.into_iter().map(node_of).collect();
        diagram.layers.push(start..diagram.edges.len());
    }
    diagram.layers.reverse();
    diagram
}

/// Turns edges to states into edges to nodes, with one edge for each node.
fn lead_to(nodes: &[Option<usize>], edges: &[Edge]) -> Vec<Edge> {
    let live = edges.iter().filter_map(|&edge| Some(Edge { to: nodes[edge.to]?, ..edge }));
    let mut edges = Vec::from_iter(live);
    edges.sort_unstable();
    edges.dedup_by(|later, kept| {
        let is_same = later.to == kept.to;
        kept.symbols |= if is_same { later.symbols } else { 0 };
        is_same
    });
    edges
}

impl Diagram {
    /// The node before the first cell, unless there is no filling.
    pub fn root(&self) -> Option<usize> {
        self.layers[0].clone().next()
    }
}
