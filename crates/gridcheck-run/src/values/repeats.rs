//! Which of a program's grids are the same as others.

use foldhash::HashMap;
use gridcheck_read::Message;

use super::plan::Plan;
use crate::repeats::Keys;

/// The regions and the clues of a batch, as a package holds them.
pub type Parts<T> = [Option<T>; 2];

/// `among` has the regions and the clues of the grids, if all grids share them and it has no `own`.
///
/// `plan` is that of the grids. `own_names` are what the package calls the arguments in `own`.
pub fn parts_of_among<T>(
    plan: &Plan,
    of_grids: Parts<T>,
    own: Parts<T>,
    own_names: [&str; 2],
) -> Result<Parts<T>, Message> {
    let choose = |of_grids, own, (name, own_name), is_for_each| match (of_grids, own) {
        (None, Some(_)) => Err(format!("{own_name} needs {name} for the grids too")),
        (_, None) if is_for_each => {
            Err(format!("each grid has its own {name}, so give those of among as {own_name}"))
        }
        (of_grids, own) => Ok(Option::<T>::or(own, of_grids)),
    };
    let ([regions, clues], [own_regions, own_clues]) = (of_grids, own);
    Ok([
        choose(regions, own_regions, ("regions", own_names[0]), plan.has_map_for_each)?,
        choose(clues, own_clues, ("clues", own_names[1]), plan.has_clues_for_each)?,
    ])
}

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
