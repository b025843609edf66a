//! The plain, slow reading of the rules, which says why a grid is invalid.

use std::sync::Arc;

use crate::groups::group_by_rank;
use crate::spec::Spec;
use crate::{Cell, Rule, Unit, Violation, properties};

/// Faults of single cells in reading order, then repeats unit by unit. The properties come
/// last, and only for a grid that has no other fault of its own.
pub(crate) fn violations<'a, T: Cell>(
    spec: &'a Spec,
    cells: &'a [T],
    givens: Option<&'a [T]>,
) -> impl Iterator<Item = Violation> + 'a {
    let area = spec.geometry.area();
    let whole = cells.len() == area && givens.is_none_or(|givens| givens.len() == area);
    let shape = (!whole).then(|| Violation::new(Rule::Shape, Vec::new()));
    let inside = whole.then(move || {
        let changed = (givens.unwrap_or_default().iter().enumerate())
            .filter(move |&(index, &given)| given != cells[index] && !spec.is_blank(given))
            .map(move |(index, given)| Violation {
                expected: given.value(),
                ..at(spec, cells, index, Rule::Given)
            });
        let is_sound =
            move || non_symbols(spec, cells).chain(repeats(spec, cells)).next().is_none();
        let of_whole = (!spec.properties.is_empty()).then_some(()).into_iter();
        let of_whole = of_whole
            .filter(move |()| is_sound())
            .flat_map(move |()| properties::violations(spec, cells));
        non_symbols(spec, cells).chain(changed).chain(repeats(spec, cells)).chain(of_whole)
    });
    shape.into_iter().chain(inside.into_iter().flatten())
}

fn at<T: Cell>(spec: &Spec, cells: &[T], index: usize, rule: Rule) -> Violation {
    let place = (index / spec.order(), index % spec.order());
    Violation { symbol: cells[index].value(), ..Violation::new(rule, vec![place]) }
}

fn non_symbols<T: Cell>(spec: &Spec, cells: &[T]) -> impl Iterator<Item = Violation> {
    (0..cells.len()).filter_map(move |index| match spec.rank(cells[index]) {
        Some(_) => None,
        None if !spec.is_blank(cells[index]) => Some(at(spec, cells, index, Rule::Symbol)),
        None => (!spec.partial).then(|| at(spec, cells, index, Rule::Blank)),
    })
}

fn repeats<T: Cell>(spec: &Spec, cells: &[T]) -> impl Iterator<Item = Violation> {
    let mut counts = vec![0; spec.order()];
    spec.geometry.units().flat_map(move |unit| duplicates(spec, cells, unit, &mut counts))
}

/// The symbols that a unit holds at least twice more often than some other. In a unit of N
/// cells or fewer, those are simply the ones that repeat.
///
/// `counts` is all zeros before and after.
fn duplicates<T: Cell>(
    spec: &Spec,
    cells: &[T],
    (unit, number): (Unit, usize),
    counts: &mut [usize],
) -> Vec<Violation> {
    let (order, places) = (spec.order(), spec.geometry.cells(unit, number));
    let rank = |(row, column): (usize, usize)| spec.rank(cells[row * order + column]);
    let (mut size, mut most) = (0, 0);
    places.clone().for_each(|place| {
        size += 1;
        if let Some(rank) = rank(place) {
            counts[rank] += 1;
            most = most.max(counts[rank]);
        }
    });
    // A small unit cannot hold every symbol, and must not cost a look at each.
    let all = if size < order { &[] } else { &counts[..] };
    let fewest = if size > order { all.iter().copied().min().unwrap_or(0) } else { 0 };
    let mut found = Vec::new();
    if most > fewest + 1 {
        let rare = (0..all.len()).filter(|&rank| all[rank] == fewest);
        let missing: Arc<[i128]> = rare.map(|rank| spec.symbol(rank)).collect();
        let mut repeated = Vec::new();
        places.clone().for_each(|place| {
            let rank = rank(place).filter(|&rank| counts[rank] > fewest + 1);
            repeated.extend(rank.map(|rank| (rank, place)));
        });
        found.extend(group_by_rank(&repeated).map(|(rank, cells)| Violation {
            unit: Some((unit, number)),
            symbol: Some(spec.symbol(rank)),
            missing: Some(missing.clone()),
            ..Violation::new(Rule::Duplicate, cells)
        }));
    }
    match size < order {
        true => places.filter_map(rank).for_each(|rank| counts[rank] = 0),
        false => counts.fill(0),
    }
    found
}
