//! Which of a program's grids are the same as others.

use foldhash::HashMap;

use crate::repeats::Keys;

/// For each grid, the index of the first same grid in `among`, or else of the first earlier one
/// in `grids`. It is -1 where there is none.
pub fn find_repeats(grids: &[&Keys], among: Option<&[&Keys]>) -> Vec<i64> {
    let mut firsts = HashMap::default();
    for (key, index) in among.unwrap_or(grids).iter().flat_map(|keys| keys.iter()).zip(0..) {
        firsts.entry(key).or_insert(index);
    }
    let other = |(key, own): (&[u8], i64)| match firsts.get(key) {
        Some(&first) if among.is_some() || first < own => first,
        _ => -1,
    };
    grids.iter().flat_map(|keys| keys.iter()).zip(0..).map(other).collect()
}
