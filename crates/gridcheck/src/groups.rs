//! Groups items by a small number, in linear time.

/// The items of each rank that has any, from the lowest rank up. They keep their order.
pub(crate) fn group_by_rank<T: Copy>(
    items: &[(usize, T)],
) -> impl Iterator<Item = (usize, Vec<T>)> + use<T> {
    let ranks = items.iter().map(|&(rank, _)| rank);
    let (lowest, highest) = (ranks.clone().min().unwrap_or(0), ranks.max().unwrap_or(0));
    let mut groups = vec![Vec::new(); highest - lowest + 1];
    items.iter().for_each(|&(rank, item)| groups[rank - lowest].push(item));
    (lowest..).zip(groups).filter(|(_, group)| !group.is_empty())
}
