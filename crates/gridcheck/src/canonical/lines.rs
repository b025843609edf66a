//! A grid whose only units are rows, columns and boxes, as a structure to search.
//!
//! Rows, columns and symbols are the three axes, and each of them is a line of its axis. The
//! nodes are the lines that have a filled cell. Empty lines are all alike, so they go last.

use super::budget::Budget;
use super::bytes::ones;
use super::colour::{Colour, add, blend, mix};
use super::search::{self, Structure};
use super::{UpTo, cycles};
use crate::Error;

struct Lines {
    order: usize,
    /// How many lines of each axis make a band, within which they may be swapped.
    bands: [usize; 3],
    /// The first so many axes may trade places.
    free_axes: usize,
    nodes: Vec<Line>,
    /// The three nodes of each filled cell, and the cell's colour.
    cells: Vec<[u8; 3]>,
    cell_colours: Vec<Colour>,
}

#[derive(Clone, Copy)]
struct Line {
    axis: usize,
    /// Counted across all axes.
    band: usize,
}

/// Boxes of 2×32 make the most bands: 32 of rows, 2 of columns, and one of symbols.
const MOST_BANDS: usize = 35;

/// The row, column and symbol of each filled cell, each from 0.
pub fn filled_cells(codes: &[u8], order: usize) -> Vec<[u8; 3]> {
    let mut cells = Vec::with_capacity(codes.len());
    for (row, codes) in (0..).zip(codes.chunks(order)) {
        let filled = (0..).zip(codes).filter(|&(_, &code)| code != 0);
        cells.extend(filled.map(|(column, &code)| [row, column, code - 1]));
    }
    cells
}

/// Whether some symbol comes twice in a row or in a column.
pub fn has_duplicates(cells: &[[u8; 3]]) -> bool {
    let (mut in_row, mut in_column, mut twice) = ([0u64; 64], [0u64; 64], 0);
    for &[row, column, symbol] in cells {
        for seen in [&mut in_row[usize::from(row)], &mut in_column[usize::from(column)]] {
            twice |= *seen & 1 << symbol;
            *seen |= 1 << symbol;
        }
    }
    twice != 0
}

/// The codes of the one disguise that stands for all. Under paratopy, `cells` has no duplicates.
pub fn arrange(
    cells: Vec<[u8; 3]>,
    (order, boxes): (usize, Option<(usize, usize)>),
    up_to: UpTo,
    budget: &mut Budget,
) -> Result<Vec<u8>, Error> {
    let (height, width) = boxes.unwrap_or((order, order));
    let bands = [height, width, order];
    let free_axes = match up_to {
        UpTo::Paratopy => 3,
        UpTo::Symmetry if height == width => 2,
        _ => 0,
    };
    let mut cell_colours = vec![0; cells.len()];
    if cells.len() == order * order && !has_duplicates(&cells) {
        for (axis, &band) in bands.iter().enumerate().take(free_axes.max(2)) {
            budget.spend(cells.len() * band / 2)?;
            cycles::add_colours(&cells, order, (axis, band), &mut cell_colours);
        }
    }
    let mut lines = Lines { order, bands, free_axes, nodes: Vec::new(), cells, cell_colours };
    lines.number_nodes();
    let mut description = search::describe(&lines, budget)?;
    description.truncate(order * order);
    Ok(description)
}

impl Lines {
    /// Makes a node of each line that has a filled cell, and has the cells name those nodes.
    fn number_nodes(&mut self) {
        self.nodes.reserve(3 * self.order);
        let mut first_band = 0;
        for (axis, &size) in self.bands.iter().enumerate() {
            let used = self.cells.iter().fold(0u64, |used, cell| used | 1 << cell[axis]);
            let mut node_of = [0; 64];
            for line in ones(used) {
                node_of[line] = self.nodes.len() as u8;
                self.nodes.push(Line { axis, band: first_band + line / size });
            }
            self.cells.iter_mut().for_each(|cell| cell[axis] = node_of[usize::from(cell[axis])]);
            first_band += self.order / size;
        }
    }

    /// The new axis and the new place of each node. Free axes, the bands of an axis and the lines
    /// of a band all come in the order in which `nodes` first names them.
    fn places(&self, nodes: &[usize]) -> Vec<[u8; 2]> {
        let (mut new_axes, mut axes_placed) = ([None; 3], 0);
        let (mut next_in_band, mut next_band) = ([None; MOST_BANDS], [0; 3]);
        let mut places = vec![[0; 2]; nodes.len()];
        for &node in nodes {
            let Line { axis, band } = self.nodes[node];
            let new_axis = match axis < self.free_axes {
                true => *new_axes[axis].get_or_insert_with(|| advance(&mut axes_placed, 1)),
                false => axis as u8,
            };
            let size = self.bands[axis] as u8;
            let next =
                next_in_band[band].get_or_insert_with(|| advance(&mut next_band[axis], size));
            places[node] = [new_axis, advance(next, 1)];
        }
        places
    }
}

/// Moves a counter on, and returns where it stood.
fn advance(counter: &mut u8, step: u8) -> u8 {
    std::mem::replace(counter, *counter + step)
}

impl Structure for Lines {
    fn first_colours(&self) -> Vec<Colour> {
        let kind = |line: &Line| if line.axis < self.free_axes { 0 } else { line.axis };
        self.nodes.iter().map(|line| mix(kind(line) as u64)).collect()
    }

    fn spread(&self, colours: &mut [Colour], sums: &mut [Colour]) {
        for (cell, &own) in self.cells.iter().zip(&self.cell_colours) {
            let nodes = cell.map(usize::from);
            let colour = mix(nodes.iter().fold(own, |sum, &node| sum.wrapping_add(colours[node])));
            nodes.iter().for_each(|&node| add(&mut sums[node], colour));
        }
        // A line also learns of the other lines in its band and on its axis.
        let (mut of_band, mut of_axis) = ([0; MOST_BANDS], [0; 3]);
        for ((colour, &sum), line) in colours.iter_mut().zip(&*sums).zip(&self.nodes) {
            *colour = blend(*colour, sum);
            add(&mut of_band[line.band], *colour);
            add(&mut of_axis[line.axis], *colour);
        }
        for (colour, line) in colours.iter_mut().zip(&self.nodes) {
            *colour = blend(*colour, blend(of_band[line.band], of_axis[line.axis]));
        }
    }

    fn steps(&self) -> usize {
        self.cells.len() + self.order
    }

    /// The codes of the grid with its lines in their new places, and then those places.
    fn describe(&self, nodes: &[usize]) -> Vec<u8> {
        let (places, area) = (self.places(nodes), self.order * self.order);
        let mut description = Vec::with_capacity(area + 2 * nodes.len());
        description.resize(area, 0);
        for cell in &self.cells {
            let mut moved = [0; 3];
            for [axis, place] in cell.map(|node| places[usize::from(node)]) {
                moved[usize::from(axis)] = place;
            }
            let [row, column, symbol] = moved;
            description[usize::from(row) * self.order + usize::from(column)] = symbol + 1;
        }
        description.extend(nodes.iter().flat_map(|&node| places[node]));
        description
    }
}
