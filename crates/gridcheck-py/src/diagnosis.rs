//! For each item of a batch: its kind, its score, and where it goes wrong.

use std::collections::BTreeSet;

use gridcheck::Solutions;
use gridcheck_judge::{Case, Checkers, FaultFinder, Faults, Kind, Outcome, Verdicts};
use gridcheck_read::{Batch, Item};

#[derive(Default)]
pub struct Diagnosis {
    pub kinds: Vec<u8>,
    pub scores: Vec<f64>,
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
    let (mut finder, mut other_mask) = (None, Vec::new());
    for (index, item) in batch.items().enumerate() {
        let outcome = verdicts.outcome(index);
        let kind = Kind::of(batch, item, outcome, checkers);
        let own_order =
            item.order().filter(|_| !matches!(kind, Kind::NoGrid | Kind::Shape | Kind::Unreadable));
        let mask = &mut found.masks[index * area..][..area];
        let is_full = kind == Kind::Valid && !policy.partial && !policy.unique;
        let faults = own_order.filter(|_| !is_full).and_then(|own| {
            other_mask.clear();
            other_mask.resize(if own == order { 0 } else { own * own }, false);
            let mask = if own == order { &mut *mask } else { &mut other_mask[..] };
            mark_other_solution(outcome, mask);
            faults(batch, item, &mut finder, checkers, mask)
        });
        let counts = match &faults {
            _ if own_order != Some(order) => {
                mask.fill(true);
                [order, order, if has_boxes { order } else { 0 }]
            }
            faults => faults.as_ref().map_or([0; 3], |faults| faults.incomplete),
        };
        found.counts.extend(counts.map(|count| count as i32));
        found.kinds.push(kind as u8);
        found.scores.push(match kind {
            Kind::Valid => 1.0,
            Kind::Undecided => 0.0,
            _ => faults.map_or(0.0, |faults| faults.score()),
        });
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

fn mark_other_solution(outcome: &Outcome, mask: &mut [bool]) {
    if let Outcome::Invalid(Some(Solutions::Several(one, other))) = outcome {
        mask.iter_mut()
            .zip(one.iter().zip(other))
            .for_each(|(is_marked, (a, b))| *is_marked = a != b);
    }
}

fn faults(
    batch: &Batch,
    item: Item,
    finder: &mut Option<FaultFinder>,
    checkers: &mut Checkers,
    mask: &mut [bool],
) -> Option<Faults> {
    let (order, policy) = (item.order()?, checkers.policy);
    if finder.as_ref().is_none_or(|finder| finder.order() != order) {
        *finder = Some(FaultFinder::new(checkers.get(order, false).ok()?, policy.diagonals));
    }
    let finder = finder.as_mut()?;
    Some(match item {
        Item::Square(run) if policy.alphabet.is_fixed() => {
            let (cells, givens) = batch.bytes(run);
            finder.find(cells, givens, policy.allows_blanks(givens.is_some()), mask)
        }
        _ => {
            let case = Case::new(batch.pair(item).ok()?, &policy.alphabet);
            let givens = case.givens.as_ref().map(|givens| &givens.cells.codes[..]);
            finder.find(
                &case.grid.cells.codes,
                givens,
                policy.allows_blanks(givens.is_some()),
                mask,
            )
        }
    })
}
