//! Keeps count of a run, source by source and batch by batch.

use std::collections::BTreeSet;

use gridcheck_read::{Batch, Hint, Item, Part, Plan};
use serde::Serialize;

use super::grid::Position;
use super::groups::{GroupTable, Groups};
use super::hints::Hints;
use crate::judge::{Case, Checkers, Outcome, Verdicts};
use crate::policy::Policy;

/// So many failures are looked at for hints.
const MOST_EXAMINED: usize = 20;

/// A batch with its verdicts.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub batch: &'a Batch,
    pub verdicts: &'a Verdicts,
    /// What the front end wrote ahead of the batch's turn, which may be nothing.
    pub written_ahead: &'a [u8],
    /// In this source.
    pub items_before: u64,
}

impl Judged<'_> {
    #[inline]
    pub fn position(&self, index: usize, item: Item) -> Position {
        let number = self.items_before + index as u64 + 1;
        Position { index: Some(number), line: self.batch.line(index), order: item.order() }
    }

    /// The items that are not valid, with their indexes.
    pub fn failures(&self) -> impl Iterator<Item = (usize, Item<'_>)> {
        let valid = &self.verdicts.valid;
        // Most batches have none, which is far quicker to see than to pass over each item.
        let count = if valid.contains(&false) { valid.len() } else { 0 };
        self.batch.items().enumerate().take(count).filter(|&(index, _)| !valid[index])
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    pub grids: u64,
    pub valid: u64,
    pub invalid: u64,
    pub unreadable: u64,
    /// The sources that could not be read to their end. Each counts as one unreadable grid.
    pub failed_sources: u64,
    /// The invalid grids that break no rule, but are the same as an earlier one.
    #[serde(skip)]
    pub repeats: u64,
}

#[derive(Default)]
pub struct Tally {
    pub totals: Totals,
    /// The orders of the squares in the sources that have ended.
    pub orders: BTreeSet<usize>,
    /// Some grid or puzzle is a drawn futoshiki.
    pub has_signs: bool,
    pub hints: Hints,
    examined: usize,
    groups: Option<Groups>,
    source: SourceTally,
}

#[derive(Default)]
struct SourceTally {
    name: String,
    before: Totals,
    is_table: bool,
    /// Some of it could not be read. An undecided search does not count, since its grid was read.
    has_unreadable: bool,
    hints: Vec<Hint>,
    orders: BTreeSet<usize>,
}

impl Tally {
    pub fn new(counts_groups: bool) -> Self {
        Self { groups: counts_groups.then(Groups::default), ..Self::default() }
    }

    pub fn start_source(&mut self, name: &str) {
        self.source = SourceTally { name: name.into(), before: self.totals, ..Default::default() };
    }

    pub fn set_plan(&mut self, plan: &Plan) {
        (self.source.is_table, self.source.hints) = (plan.is_table(), plan.hints.clone());
    }

    pub fn add(&mut self, judged: Judged, checkers: &mut Checkers) {
        let (Judged { batch, verdicts, .. }, policy) = (judged, checkers.policy);
        let valid = u64::from(verdicts.valid.iter().map(|&valid| u32::from(valid)).sum::<u32>());
        let unreadable = verdicts.errors().count() as u64;
        self.totals.grids += batch.len() as u64;
        self.totals.valid += valid;
        self.totals.invalid += batch.len() as u64 - valid - unreadable;
        self.totals.unreadable += unreadable;
        let repeats = verdicts.repeats() as u64;
        self.totals.repeats += repeats;
        self.source.has_unreadable |= verdicts.has_unreadable();
        self.source.orders.extend(batch.parts.iter().filter_map(|part| part.item(0).order()));
        self.has_signs = self.has_signs || batch.parts.iter().any(has_signs);
        if let Some(groups) = &mut self.groups {
            let file = policy.request().by_file.then_some(&*self.source.name);
            groups.add(file, (batch, verdicts), checkers);
        }
        if self.examined < MOST_EXAMINED && valid + repeats < batch.len() as u64 {
            self.look_for_hints(judged, policy);
        }
    }

    fn look_for_hints(&mut self, judged: Judged, policy: &Policy) {
        // A repeat was read well and breaks no rule, so it calls for no hint.
        let is_repeat = |index| judged.verdicts.outcome(index).repeat().is_some();
        let failures = judged.failures().filter(|&(index, _)| !is_repeat(index));
        for (index, item) in failures.take(MOST_EXAMINED - self.examined) {
            self.examined += 1;
            if let Outcome::Invalid(_) = judged.verdicts.outcome(index)
                && let Ok(pair) = judged.batch.pair(item)
            {
                self.hints.consider(&Case::new(pair, policy), self.source.is_table, policy);
            }
        }
    }

    /// The source cannot be read, or not to its end.
    pub fn add_failure(&mut self, policy: &Policy) {
        self.totals.grids += 1;
        self.totals.unreadable += 1;
        self.totals.failed_sources += 1;
        self.source.has_unreadable = true;
        if let Some(groups) = self.groups.as_mut().filter(|_| policy.request().by_file) {
            groups.add_failure(&self.source.name, policy.request().by.len());
        }
    }

    pub fn is_source_empty(&self) -> bool {
        self.totals.grids == self.source.before.grids
    }

    /// Returns the orders of the source's squares.
    pub fn end_source(&mut self) -> &BTreeSet<usize> {
        let SourceTally { before, has_unreadable, .. } = self.source;
        let broken = |totals: Totals| totals.invalid - totals.repeats;
        if has_unreadable || broken(self.totals) > broken(before) {
            self.hints.consider_layout(&self.source.hints, has_unreadable);
        }
        self.orders.extend(&self.source.orders);
        &self.source.orders
    }

    pub fn take_groups(&mut self, policy: &Policy) -> Option<GroupTable> {
        Some(self.groups.take()?.into_table(&policy.request().group_keys()))
    }
}

fn has_signs(part: &Part) -> bool {
    let Part::Pair(pair) = part else { return false };
    pair.givens.iter().chain([&pair.grid]).any(|grid| grid.signs().is_some())
}
