//! A line of nothing but separators, such as `,,,`, is padding. It is a row of blanks only where
//! the grid needs one to be square.

use super::pending::Pending;
use crate::cell::Cells;

const UNCERTAIN: &str = "the grid needs a row of blanks, which could be the empty line above it or \
                         the one below; write its blanks as 0 or .";

/// The lines of separators at the top or the bottom of a grid.
#[derive(Clone, Copy)]
pub struct Edge {
    pub lines: usize,
    /// Something lies beyond them, so that one may only part two grids.
    pub has_neighbour: bool,
}

/// Adds rows of blanks if they make the grid square. Returns how many it added above and below.
pub fn fill<N>(pending: &mut Pending<N>, edges: [Edge; 2]) -> Result<[usize; 2], &'static str> {
    let inside: usize = pending.bands.iter().skip(1).map(|band| band.separator_lines).sum();
    let lacking = pending.width.saturating_sub(pending.rows());
    let outside = edges[0].lines + edges[1].lines;
    if lacking == 0 || !(inside..=inside + outside).contains(&lacking) {
        return Ok([0, 0]);
    }
    let needed = lacking - inside;
    let all = edges.map(|edge| edge.lines);
    let spare = edges.map(|edge| edge.lines.saturating_sub(edge.has_neighbour.into()));
    let above = rows_above(needed, spare).or(rows_above(needed, all)).ok_or(UNCERTAIN)?;
    add_rows(pending, above, needed - above);
    Ok([above, needed - above])
}

/// How many of the rows go on top, if the lines above and below leave only one way.
fn rows_above(needed: usize, [above, below]: [usize; 2]) -> Option<usize> {
    let has_one_side = needed == 0 || above == 0 || below == 0;
    let is_certain = above + below == needed || above + below > needed && has_one_side;
    is_certain.then_some(above.min(needed))
}

fn add_rows<N>(pending: &mut Pending<N>, above: usize, below: usize) {
    let mut blanks = Cells::default();
    (0..pending.width).for_each(|_| blanks.push_blank());
    let read = std::mem::take(&mut pending.grid);
    let mut bands = pending.bands.iter().skip(1).peekable();
    for (index, row) in read.rows().enumerate() {
        let band = bands.next_if(|band| band.first_row == index);
        let count = if index == 0 { above } else { band.map_or(0, |band| band.separator_lines) };
        (0..count).for_each(|_| pending.grid.push_row(&blanks));
        pending.grid.push_row(&row);
    }
    (0..below).for_each(|_| pending.grid.push_row(&blanks));
}
