//! The verdicts on a batch.

use gridcheck_read::{Batch, Item, Part};

use super::case::Case;
use super::checkers::Checkers;
use super::decide::judge;
use super::labels::rank_letters;
use super::outcome::{Outcome, Verdict};

#[derive(Default)]
pub struct Verdicts {
    pub valid: Vec<bool>,
    /// The outcomes that say more than "valid" or "invalid", by item.
    detailed: Vec<(usize, Outcome)>,
}

impl Verdicts {
    #[inline]
    pub fn outcome(&self, item: usize) -> &Outcome {
        match self.detailed.binary_search_by_key(&item, |&(item, _)| item) {
            Ok(at) => &self.detailed[at].1,
            Err(_) if self.valid[item] => &Outcome::Valid(None),
            Err(_) => &Outcome::Invalid(None),
        }
    }

    /// The items whose verdict is ERROR.
    pub fn errors(&self) -> impl Iterator<Item = usize> {
        let errors =
            self.detailed.iter().filter(|(_, outcome)| outcome.verdict() == Verdict::Error);
        errors.map(|&(item, _)| item)
    }

    /// Whether some ERROR has another cause than a search that ran out of steps.
    pub(crate) fn has_unreadable(&self) -> bool {
        self.detailed.iter().any(|(_, outcome)| matches!(outcome, Outcome::Error(_)))
    }

    /// Makes room for so many items, of which none is valid yet.
    pub(crate) fn reset(&mut self, items: usize) {
        self.valid.clear();
        self.valid.resize(items, false);
        self.detailed.clear();
    }

    /// Items must be set in order.
    pub(crate) fn set(&mut self, item: usize, outcome: Outcome) {
        self.valid[item] = matches!(outcome, Outcome::Valid(_));
        if !matches!(outcome, Outcome::Valid(None) | Outcome::Invalid(None)) {
            self.detailed.push((item, outcome));
        }
    }

    /// Gives these items, which are in order, another outcome than VALID.
    pub(crate) fn overrule(&mut self, failures: Vec<(usize, Outcome)>) {
        failures.iter().for_each(|&(item, _)| self.valid[item] = false);
        let is_kept = |item: &usize| failures.binary_search_by_key(item, |own| own.0).is_err();
        self.detailed.retain(|(item, _)| is_kept(item));
        self.detailed.extend(failures);
        self.detailed.sort_by_key(|&(item, _)| item);
    }

    /// How many items are the same as an earlier grid.
    pub(crate) fn repeats(&self) -> usize {
        self.detailed.iter().filter(|(_, outcome)| outcome.repeat().is_some()).count()
    }

    /// Checks the rules, with the kernels on each run of squares.
    pub(crate) fn check(&mut self, batch: &Batch, checkers: &mut Checkers) {
        self.reset(batch.len());
        let mut first = 0;
        for part in &batch.parts {
            let items = first..first + part.count();
            first = items.end;
            if let Part::Run(run) = *part
                && checkers.policy.needs_only_checker(run.order)
            {
                let ((mut cells, mut givens), valid) =
                    (batch.bytes(run), &mut self.valid[items.clone()]);
                let (mut ranked, mut ranked_givens);
                if !checkers.policy.alphabet.is_fixed() {
                    (ranked, ranked_givens) = (cells.to_vec(), givens.unwrap_or_default().to_vec());
                    rank_letters(run.order, &mut ranked, &mut ranked_givens);
                    (cells, givens) = (&ranked, givens.and(Some(&ranked_givens[..])));
                }
                let checked =
                    checkers.get(run.order, givens.is_some()).and_then(|checker| match givens {
                        Some(givens) => checker.check_answers(cells, givens, valid),
                        None => checker.check_batch(cells, valid),
                    });
                if checked.is_ok() {
                    continue;
                }
            }
            for (place, item) in items.enumerate() {
                self.set(item, judge_item(batch, part.item(place), checkers, || true));
            }
        }
    }
}

/// A long search ends undecided once `go_on` returns false.
pub fn judge_item(
    batch: &Batch,
    item: Item,
    checkers: &mut Checkers,
    go_on: impl FnMut() -> bool,
) -> Outcome {
    match batch.pair(item) {
        Ok(pair) => judge(&Case::new(pair, checkers.policy), checkers, go_on),
        Err(message) => Outcome::Error(message.clone()),
    }
}
