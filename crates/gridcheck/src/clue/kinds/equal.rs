//! `equal r1c1 r1c2 = r2c1 = r3c1-r3c3`: the groups have the same sum. They may share cells.

use std::collections::{BTreeMap, BTreeSet};

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "equal",
    numbers: 0..=0,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::Groups,
    judge,
    blanks: Blanks::Automaton,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let totals = clue.group_ranges().map(|group| values.slice(group).total());
    let lowest = totals.clone().min_by_key(|total| total.most);
    match lowest.zip(totals.max_by_key(|total| total.least)) {
        Some((low, high)) if !low.can_equal(high) => {
            Err(format!("one group adds up to {low}, and another to {high}"))
        }
        Some(_) | None => Ok(()),
    }
}

/// The state is the least and the most that each group can still add up to.
fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    let (mut start, mut groups_by_cell) = (Vec::new(), BTreeMap::<_, Vec<usize>>::new());
    for (group, cells) in clue.groups().enumerate() {
        start.extend([symbols.first, symbols.last()].map(|value| value * cells.len() as i128));
        cells.iter().for_each(|cell| groups_by_cell.entry(cell).or_default().push(group));
    }
    let groups_of =
        Vec::from_iter(clue.cells_once().iter().map(|cell| groups_by_cell[cell].clone()));
    Automaton::with_list(start, move |state, cell| {
        let bounds = state.as_chunks_mut().0;
        for &group in &groups_of[cell.index] {
            let [least, most] = &mut bounds[group];
            *least += cell.value - symbols.first;
            *most += cell.value - symbols.last();
        }
        let floor = bounds.iter().fold(i128::MIN, |floor, &[least, _]| floor.max(least));
        let can_meet = bounds.iter().all(|&[_, most]| most >= floor);
        // Only the gaps between the groups matter, so states with the same gaps become one.
        state.iter_mut().for_each(|bound| *bound -= floor);
        can_meet
    })
}

/// Each group is set against the shortest, which gives the shortest equations.
fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    let groups = clue.group_ranges().map(|group| BTreeSet::from_iter(cells[group].iter().copied()));
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(BTreeSet::len);
    let shortest = &groups[0];
    for group in groups.iter().filter(|&group| group != shortest) {
        model.sum(&Vec::from_iter(group - shortest), &Vec::from_iter(shortest - group), 0);
    }
}
