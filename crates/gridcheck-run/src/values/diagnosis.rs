//! For each item of a batch: its kind, and where it goes wrong.

use std::collections::BTreeSet;

use gridcheck_read::{Batch, Item};

use crate::judge::{Case, Checkers, FaultFinder, Faults, Kind, Outcome, Verdicts, violations};

#[derive(Default)]
pub struct Diagnosis {
    pub kinds: Vec<u8>,
    /// A mask and three counts for each item, at the order that was asked for.
    pub masks: Vec<bool>,
    pub counts: Vec<i32>,
    /// The orders of the puzzles and of the valid grids. A wrong answer may have any.
    pub orders: BTreeSet<usize>,
}

/// With an `order` of 0, there are no masks.
pub fn diagnose(
    batch: &Batch,
    verdicts: &Verdicts,
    order: usize,
    checkers: &mut Checkers,
) -> Diagnosis {
    let (area, policy) = (order * order, checkers.policy);
    let has_boxes = checkers.get(order, false).is_ok_and(|checker| checker.box_shape().is_some());
    let mut found = Diagnosis { masks: vec![false; batch.len() * area], ..Diagnosis::default() };
    let mut finder = None;
    for (index, item) in batch.items().enumerate() {
        let outcome = verdicts.outcome(index);
        let kind = Kind::of(batch, item, outcome, checkers);
        let own_order = item.order().filter(|_| has_grid(kind));
        let mask = &mut found.masks[index * area..][..area];
        let is_full = kind == Kind::Valid && !policy.rules().partial && !policy.searches();
        let faults = (own_order == Some(order) && !is_full)
            .then(|| faults(batch, item, outcome, &mut finder, checkers, mask))
            .flatten();
        let counts = match &faults {
            _ if own_order != Some(order) => {
                mask.fill(true);
                [order, order, if has_boxes { order } else { 0 }]
            }
            faults => faults.as_ref().map_or([0; 3], |faults| faults.incomplete),
        };
        found.counts.extend(counts.map(|count| count as i32));
        found.kinds.push(kind as u8);
        let telling_order = match item {
            Item::Square(run) if batch.bytes(run).1.is_some() => Some(run.order),
            Item::Pair(pair) if pair.givens.is_some() => {
                pair.givens.as_ref().and_then(|givens| givens.order())
            }
            _ => own_order.filter(|_| kind == Kind::Valid),
        };
        if let Some(telling) = telling_order.filter(|telling| found.orders.last() != Some(telling))
        {
            found.orders.insert(telling);
        }
    }
    found
}

pub fn has_grid(kind: Kind) -> bool {
    !matches!(kind, Kind::NoGrid | Kind::Shape | Kind::Unreadable)
}

pub fn cell_count(item: Item) -> usize {
    match item {
        Item::Pair(pair) => pair.grid.cells.codes.len(),
        _ => item.order().unwrap_or(0).pow(2),
    }
}

pub fn faults(
    batch: &Batch,
    item: Item,
    outcome: &Outcome,
    finder: &mut Option<FaultFinder>,
    checkers: &mut Checkers,
    mask: &mut [bool],
) -> Option<Faults> {
    let policy = checkers.policy;
    if let Some(order) =
        item.order().filter(|&order| finder.as_ref().map(FaultFinder::order) != Some(order))
    {
        *finder = Some(FaultFinder::new(checkers.get(order, false).ok()?));
    }
    let finder = finder.as_mut().filter(|_| item.order().is_some());
    let has_plain_rules = !policy.has_further_rules() && !policy.rules().diagonals;
    let is_plain = has_plain_rules && outcome.evidence().is_none();
    if let (Item::Square(run), true) = (item, is_plain && policy.alphabet.is_fixed()) {
        let (cells, givens) = batch.bytes(run);
        return Some(finder?.find(cells, givens, policy.allows_blanks(givens.is_some()), mask));
    }
    let case = Case::new(batch.pair(item).ok()?, policy);
    let (cells, width) = (&case.grid.cells.codes, case.grid.width()?);
    if !is_plain || !case.clues.is_empty() {
        let places = violations(&case, outcome, checkers, 0).flat_map(|violation| violation.cells);
        places.for_each(|(row, column)| mask[row * width + column] = true);
    }
    let givens = case.givens.as_ref().map(|givens| &givens.cells.codes[..]);
    let allows_blanks = policy.allows_blanks(givens.is_some());
    Some(match finder {
        Some(finder) => finder.find(cells, givens, allows_blanks, mask),
        None => Faults::of_cells(width, (cells, givens), allows_blanks, mask),
    })
}
