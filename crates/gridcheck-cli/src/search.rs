//! Judges a batch with a search for each item, on several threads.

use std::sync::Mutex;

use gridcheck_judge::{Checkers, Policy, Verdicts, judge_item};
use gridcheck_read::Batch;

use crate::ordered::{lock, on_threads};

/// The searches' times differ widely, so threads take a few at a time.
pub fn judge(
    batch: &Batch,
    verdicts: &mut Verdicts,
    policy: &Policy,
    threads: usize,
    on_progress: impl Fn(usize) + Sync,
) {
    let share = (batch.len() / threads / 64).max(1);
    let (queue, done) = (Mutex::new(batch.items().enumerate()), Mutex::new(Vec::new()));
    on_threads(threads.min(batch.len()), || {
        let mut checkers = Checkers::new(policy);
        loop {
            let taken: Vec<_> = lock(&queue).by_ref().take(share).collect();
            let Some(&(first, _)) = taken.first() else { break };
            on_progress(first);
            let outcomes =
                taken.iter().map(|&(_, item)| judge_item(batch, item, &mut checkers, || true));
            let outcomes: Vec<_> = outcomes.collect();
            lock(&done).push((first, outcomes));
        }
    });
    let mut done = std::mem::take(&mut *lock(&done));
    done.sort_unstable_by_key(|&(first, _)| first);
    verdicts.reset(batch.len());
    let outcomes = done.into_iter().flat_map(|(_, outcomes)| outcomes);
    outcomes.enumerate().for_each(|(item, outcome)| verdicts.set(item, outcome));
}
