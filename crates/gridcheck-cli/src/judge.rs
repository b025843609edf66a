//! The verdicts on a batch.

use std::borrow::Cow;
use std::sync::Mutex;

use gridcheck_common::{Case, Checkers, Outcome, Policy, rank_letters};

use crate::input::batch::{Batch, Part, Record};
use crate::turns::{lock, on_threads};

#[derive(Default)]
pub struct Verdicts {
    pub valid: Vec<bool>,
    /// The outcomes that say more than "invalid", by record.
    detailed: Vec<(usize, Outcome)>,
}

impl Verdicts {
    pub fn outcome(&self, record: usize) -> &Outcome {
        match self.detailed.binary_search_by_key(&record, |&(record, _)| record) {
            Ok(at) => &self.detailed[at].1,
            Err(_) if self.valid[record] => &Outcome::Valid,
            Err(_) => &Outcome::Invalid(None),
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = (usize, &str)> {
        self.detailed.iter().filter_map(|(record, outcome)| match outcome {
            Outcome::Error(message) => Some((*record, &**message)),
            _ => None,
        })
    }

    fn reset(&mut self, records: usize) {
        self.valid.clear();
        self.valid.resize(records, false);
        self.detailed.clear();
    }

    fn set(&mut self, record: usize, outcome: Outcome) {
        match outcome {
            Outcome::Valid => self.valid[record] = true,
            Outcome::Invalid(None) => {}
            outcome => self.detailed.push((record, outcome)),
        }
    }

    /// Checks the rules, with the kernels on each run of plain grids.
    pub fn check(&mut self, batch: &Batch, checkers: &mut Checkers) {
        self.reset(batch.len());
        let required = checkers.policy.required_order();
        let mut first = 0;
        for part in &batch.parts {
            let records = first..first + part.len();
            first = records.end;
            if let Part::Plain(run) = *part
                && required.is_none_or(|order| order == run.order)
            {
                let ((mut cells, mut givens), valid) =
                    (batch.bytes(run), &mut self.valid[records.clone()]);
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
            for (place, record) in records.enumerate() {
                self.set(record, judge(batch, part.record(place), checkers));
            }
        }
    }

    /// Checks with a search for each record. Their times differ widely, so threads take a few at a time.
    pub fn search(
        &mut self,
        batch: &Batch,
        policy: &Policy,
        threads: usize,
        on_progress: impl Fn(usize) + Sync,
    ) {
        self.reset(batch.len());
        let share = (batch.len() / threads / 64).max(1);
        let (queue, verdicts) = (Mutex::new(batch.records().enumerate()), Mutex::new(&mut *self));
        on_threads(threads.min(batch.len()), || {
            let mut checkers = Checkers::new(policy);
            loop {
                let taken: Vec<_> = lock(&queue).by_ref().take(share).collect();
                let Some(&(first, _)) = taken.first() else { break };
                on_progress(first);
                let outcomes: Vec<_> =
                    taken.iter().map(|&(_, record)| judge(batch, record, &mut checkers)).collect();
                let mut verdicts = lock(&verdicts);
                outcomes
                    .into_iter()
                    .zip(first..)
                    .for_each(|(outcome, record)| verdicts.set(record, outcome));
            }
        });
        self.detailed.sort_unstable_by_key(|&(record, _)| record);
    }
}

fn judge(batch: &Batch, record: Record, checkers: &mut Checkers) -> Outcome {
    match case(batch, record, checkers.policy) {
        Ok(case) => case.judge(checkers, || true),
        Err(message) => Outcome::Error(message.into()),
    }
}

pub fn case<'a>(
    batch: &Batch,
    record: Record<'a>,
    policy: &Policy,
) -> Result<Cow<'a, Case>, &'a str> {
    match record {
        Record::Plain(run) => Ok(Cow::Owned(batch.case(run, &policy.alphabet))),
        Record::Case(case) => Ok(Cow::Borrowed(case)),
        Record::Error(message) => Err(message),
    }
}
