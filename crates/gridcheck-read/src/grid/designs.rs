//! Whether a table looks like an experiment's design. This only ever leads to a hint.

use std::collections::HashSet;

use crate::cell::label_pair;
use crate::cell::number::is_number;

/// A field book has its places among its first fields, or has few fields.
const MOST_COLUMNS: usize = 24;

/// Whether two of the columns hold nearly every combination of their values, as the row and
/// the column of a plot do. Two columns of a grid never hold the same symbol side by side.
pub fn are_plots(columns: &[Vec<&str>]) -> bool {
    let sizes =
        columns.iter().take(MOST_COLUMNS).map(|column| HashSet::<&&str>::from_iter(column).len());
    let repeating: Vec<(&Vec<&str>, usize)> = (columns.iter().zip(sizes))
        .filter(|&(column, size)| size > 1 && 2 * size < column.len())
        .collect();
    let are_crossed = |(a, a_size): (&Vec<&str>, usize), (b, b_size): (&Vec<&str>, usize)| {
        let pairs = HashSet::<_>::from_iter(a.iter().zip(b)).len();
        a_size.min(b_size) > 2 && 10 * pairs > 9 * a_size * b_size
    };
    let crosses_earlier =
        |place: usize| repeating[..place].iter().any(|&other| are_crossed(other, repeating[place]));
    repeating.len() >= 3 && (0..repeating.len()).any(crosses_earlier)
}

/// Whether the cells of a square of this order are pairs, from two sets of that many labels.
pub fn are_label_pairs<'t>(cells: impl Iterator<Item = &'t str> + Clone, order: usize) -> bool {
    let Some(pairs) = cells.clone().map(label_pair::split).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let labels = |half: usize| HashSet::<_>::from_iter(pairs.iter().map(|pair| pair[half])).len();
    // Numbers such as 11 and 23 may be pairs, but 10 to 18 are not.
    let is_varied =
        |half| labels(half) == order || !cells.clone().all(is_number) && labels(half) < order;
    order > 2
        && pairs.len() == order * order
        && HashSet::<_>::from_iter(&pairs).len() > order
        && (0..2).all(is_varied)
}
