//! The plain, slow reading of the rules, which says why a grid is invalid.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::spec::Spec;
use crate::{Cell, Rule, Unit, Violation};

/// Faults of single cells in reading order, then repeats unit by unit.
pub(crate) fn violations<'a, T: Cell>(
    spec: &'a Spec,
    cells: &'a [T],
    givens: Option<&'a [T]>,
) -> impl Iterator<Item = Violation> + 'a {
    let area = spec.geometry.area();
    let whole = cells.len() == area && givens.is_none_or(|givens| givens.len() == area);
    let shape = (!whole).then(|| Violation::new(Rule::Shape, Vec::new()));
    let inside = whole.then(move || {
        let at = move |index: usize, rule: Rule| Violation {
            symbol: cells[index].value(),
            ..Violation::new(rule, vec![(index / spec.order(), index % spec.order())])
        };
        let strangers = (0..area).filter_map(move |index| match spec.rank(cells[index]) {
            Some(_) => None,
            None if spec.is_blank(cells[index]) => (!spec.partial).then(|| at(index, Rule::Blank)),
            None => Some(at(index, Rule::Symbol)),
        });
        let changed = (givens.unwrap_or_default().iter().enumerate())
            .filter(move |&(index, &given)| given != cells[index] && !spec.is_blank(given))
            .map(move |(index, given)| Violation {
                expected: given.value(),
                ..at(index, Rule::Given)
            });
        let mut counts = vec![0; spec.order()];
        let units = spec.geometry.units();
        let repeats = units.flat_map(move |unit| duplicates(spec, cells, unit, &mut counts));
        strangers.chain(changed).chain(repeats)
    });
    shape.into_iter().chain(inside.into_iter().flatten())
}

fn duplicates<T: Cell>(
    spec: &Spec,
    cells: &[T],
    (unit, number): (Unit, usize),
    counts: &mut [u8],
) -> Vec<Violation> {
    let symbols = || {
        spec.geometry.cells(unit, number).filter_map(|(row, column)| {
            Some((spec.rank(cells[row * spec.order() + column])?, (row, column)))
        })
    };
    counts.fill(0);
    symbols().for_each(|(rank, _)| counts[rank] = counts[rank].saturating_add(1));
    if counts.iter().all(|&count| count < 2) {
        return Vec::new();
    }
    let absent = (0..spec.order()).filter(|&rank| counts[rank] == 0);
    let missing: Arc<[i128]> = absent.map(|rank| spec.symbol(rank)).collect();
    let mut places: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
    for (rank, place) in symbols().filter(|&(rank, _)| counts[rank] > 1) {
        places.entry(rank).or_default().push(place);
    }
    let violation = |(rank, cells)| Violation {
        unit: Some((unit, number)),
        symbol: Some(spec.symbol(rank)),
        missing: Some(missing.clone()),
        ..Violation::new(Rule::Duplicate, cells)
    };
    places.into_iter().map(violation).collect()
}
