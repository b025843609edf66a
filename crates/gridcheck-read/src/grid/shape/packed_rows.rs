//! A grid as a list of packed rows, such as `["12", "21"]`.

use crate::cell::number::has_zero_decimals;
use crate::cell::{Alphabet, Grid, commonest, square_root};
use crate::limits::MAX_PACKED_ORDER;
use crate::text::is_space;

/// The grid in a list of about N strings of N characters. `None` if the strings are cells.
///
/// With `may_be_row`, the list is not known to be a whole grid.
pub fn packed_rows<'t>(
    texts: impl Iterator<Item = &'t str> + Clone,
    alphabet: &Alphabet,
    may_be_row: bool,
) -> Option<Grid> {
    let count = texts.clone().take(MAX_PACKED_ORDER + 2).count();
    let len = |text: &str| text.chars().filter(|&letter| !is_space(letter)).count();
    let side = commonest(texts.clone().take(count).map(len))?;
    let is_about_square = side == count || side >= 4 && side.abs_diff(count) == 1;
    // N² labels of about that length are a flat grid, unless they are exactly as long.
    let could_be_labels = !alphabet.is_numeric()
        && square_root(count).is_some()
        && texts.clone().any(|text| len(text) != count);
    // The row `["01", "02"]` holds two numbers, as their values show. A whole grid such as
    // `["0001", "0002", "0003", "0004"]` is a puzzle, since nobody pads four cells so far.
    let has_blank_zeros = !may_be_row && alphabet.is_numeric() && side == count;
    let is_symbol = |text: &str| {
        (1..=count).contains(&alphabet.code(text).into())
            && !(has_blank_zeros && text.starts_with('0'))
    };
    if !(2..=MAX_PACKED_ORDER).contains(&side)
        || !is_about_square
        || could_be_labels
        || alphabet.has_pairs()
        || texts.clone().any(has_zero_decimals)
        || texts.clone().all(is_symbol)
    {
        return None;
    }
    let mut grid = Grid::default();
    for text in texts {
        let before = grid.cells.codes.len();
        text.split(is_space).for_each(|group| alphabet.push_packed(group, count, &mut grid.cells));
        grid.widths.push(grid.cells.codes.len() - before);
    }
    Some(grid)
}
