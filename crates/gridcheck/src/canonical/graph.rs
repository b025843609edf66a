//! A grid under any rules, as a structure to search.
//!
//! There is a node for each unit, each symbol in use, and each part of a clue. An edge joins any
//! number of nodes: a cell is the edge of all the nodes that it belongs to.

use std::collections::BTreeMap;

use super::UpTo;
use super::bytes::{write_number, write_text};
use super::clues::Outline;
use super::colour::{Colour, add, blend, mix};
use super::search::Structure;
use crate::Unit;
use crate::units::Geometry;

#[derive(Default)]
pub struct Graph {
    /// For each node, the number of its label. Only nodes with one label can trade places.
    nodes: Vec<usize>,
    /// Each label with its number.
    labels: BTreeMap<String, usize>,
    edges: Vec<Vec<usize>>,
    /// How many nodes the edges have between them.
    ends: usize,
}

impl Graph {
    pub fn of_units(codes: &[u8], geometry: &Geometry, clues: &[Outline], up_to: UpTo) -> Self {
        let edges = codes.iter().map(|_| Vec::with_capacity(8)).collect();
        let mut graph = Self { edges, ..Self::default() };
        for (cells, is_row) in distinct_units(geometry) {
            let stays_row = is_row && up_to == UpTo::Isotopy;
            graph.add_node(if stays_row { "row" } else { "unit" }, &cells);
        }
        for code in 1..=geometry.order as u8 {
            let cells = Vec::from_iter((0..codes.len()).filter(|&cell| codes[cell] == code));
            // Clues count the symbols' values, so with clues each symbol has a label of its own.
            let label = if clues.is_empty() { "symbol".into() } else { format!("={code}") };
            if !cells.is_empty() {
                graph.add_node(&label, &cells);
            }
        }
        for clue in clues {
            graph.add_outline(clue, 0);
        }
        graph.finished()
    }

    /// For paratopy, where rows, columns and symbols are lines alike, each tied to its axis.
    pub fn of_axes(cells: &[[u8; 3]], order: usize) -> Self {
        let mut graph = Self { edges: vec![Vec::new(); cells.len()], ..Self::default() };
        for axis in 0..3 {
            let axis_node = graph.add_node("axis", &[]);
            for line in 0..order as u8 {
                let own = Vec::from_iter((0..cells.len()).filter(|&at| cells[at][axis] == line));
                if !own.is_empty() {
                    let node = graph.add_node("line", &own);
                    graph.edges.push(vec![axis_node, node]);
                }
            }
        }
        graph.finished()
    }

    fn add_node(&mut self, label: &str, edges: &[usize]) -> usize {
        let (node, unused) = (self.nodes.len(), self.labels.len());
        let known = self.labels.get(label).copied();
        self.nodes
            .push(known.unwrap_or_else(|| *self.labels.entry(label.into()).or_insert(unused)));
        edges.iter().for_each(|&edge| self.edges[edge].push(node));
        node
    }

    /// An edge has no direction, so the depth in each label tells a whole from its parts.
    fn add_outline(&mut self, outline: &Outline, depth: usize) -> usize {
        let node = self.add_node(&format!("{depth} {}", outline.label), &outline.cells);
        for part in &outline.parts {
            let part = self.add_outline(part, depth + 1);
            self.edges.push(vec![node, part]);
        }
        node
    }

    /// Numbers the labels in alphabetical order, which is the same in every disguise.
    fn finished(mut self) -> Self {
        let mut renumbered = vec![0; self.labels.len()];
        for (rank, number) in self.labels.values_mut().enumerate() {
            renumbered[std::mem::replace(number, rank)] = rank;
        }
        self.nodes.iter_mut().for_each(|label| *label = renumbered[*label]);
        self.ends = self.edges.iter().map(Vec::len).sum();
        self
    }
}

/// The cells of each unit, and whether it is a row. Two units with the same cells are one.
fn distinct_units(geometry: &Geometry) -> BTreeMap<Vec<usize>, bool> {
    let mut units = BTreeMap::new();
    for (unit, number) in geometry.units() {
        let cells = geometry.cells(unit, number).map(|(row, column)| row * geometry.order + column);
        *units.entry(cells.collect()).or_default() |= unit == Unit::Row;
    }
    units
}

impl Structure for Graph {
    fn first_colours(&self) -> Vec<Colour> {
        self.nodes.iter().map(|&label| mix(label as u64)).collect()
    }

    fn spread(&self, colours: &mut [Colour], sums: &mut [Colour]) {
        for edge in &self.edges {
            let colour = mix(edge.iter().fold(0, |sum, &node| sum.wrapping_add(colours[node])));
            edge.iter().for_each(|&node| add(&mut sums[node], colour));
        }
        colours.iter_mut().zip(sums).for_each(|(colour, sum)| *colour = blend(*colour, *sum));
    }

    fn steps(&self) -> usize {
        self.ends.div_ceil(4)
    }

    /// The labels, the label of each node, and the edges in sorted order.
    fn describe(&self, nodes: &[usize]) -> Vec<u8> {
        let mut out = Vec::new();
        write_number(self.labels.len(), &mut out);
        self.labels.keys().for_each(|label| write_text(label, &mut out));
        write_number(nodes.len(), &mut out);
        nodes.iter().for_each(|&node| write_number(self.nodes[node], &mut out));

        let mut places = vec![0; nodes.len()];
        nodes.iter().enumerate().for_each(|(place, &node)| places[node] = place);
        let mut ends = Vec::from_iter(self.edges.iter().flatten().map(|&node| places[node]));
        let (mut rest, mut edges) = (&mut ends[..], Vec::with_capacity(self.edges.len()));
        for edge in &self.edges {
            let own;
            (own, rest) = rest.split_at_mut(edge.len());
            own.sort_unstable();
            edges.push(&*own);
        }
        edges.sort_unstable();
        for edge in edges {
            write_number(edge.len(), &mut out);
            edge.iter().for_each(|&place| write_number(place, &mut out));
        }
        out
    }
}
