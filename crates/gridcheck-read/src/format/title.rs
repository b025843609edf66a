//! Which lines above a grid may be passed over, in any format.

use crate::cell::Alphabet;
use crate::grid::clues;
use crate::grid::evidence::{SHORTEST_DAMAGED_GRID, has_grid_trace, has_symbol_run};
use crate::grid::failure::reports_failure;

/// Whether a line of text can be the title of grids of this order.
/// It cannot if it holds a grid, is a clue, or reports a failure.
pub fn can_be_title(line: &str, order: usize, alphabet: &Alphabet) -> bool {
    let area = order * order;
    // Under any labels, every word would pass for a small grid.
    let seeks_small_grid = alphabet.is_numeric() && order > 2 && area < SHORTEST_DAMAGED_GRID;
    let has_small_grid = seeks_small_grid && has_symbol_run(line, order, area, alphabet);
    let holds_grid = has_small_grid || has_grid_trace(line, order, alphabet);
    !holds_grid && !clues::has_clue(line) && !reports_failure(line)
}

/// The value of a lone number that could be a count or a size.
pub fn count(text: &str) -> Option<u64> {
    text.parse().ok().filter(|&count| count > 0 && !text.starts_with(['+', '0']))
}
