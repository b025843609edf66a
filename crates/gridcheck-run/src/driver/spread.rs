//! Spreads the work on one batch over the threads: many searches, many keys, or one large square.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use gridcheck::Checker;
use gridcheck_read::{Batch, Code, Item};

use super::ordered::{lock, on_threads};
use crate::judge::{Checkers, Verdicts, judge_item};
use crate::policy::Policy;
use crate::repeats::Keys;

/// Fewer cells than this are not worth starting a thread for.
const CELLS_A_THREAD: usize = 1 << 19;

pub fn is_valid(checker: &Checker, cells: &[Code], threads: usize) -> bool {
    let shares = threads.min(cells.len() / CELLS_A_THREAD);
    if shares < 2 {
        return checker.is_valid(cells);
    }
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    on_threads(shares, &|| {
        // A thread that could not be started leaves its share to the others.
        for share in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&share| share < shares)
        {
            has_failed.fetch_or(!checker.is_share_valid(cells, share, shares), Relaxed);
        }
    });
    !has_failed.into_inner()
}

/// The searches' times differ widely, so threads take a few at a time.
pub fn search(
    batch: &Batch,
    verdicts: &mut Verdicts,
    policy: &Policy,
    threads: usize,
    on_progress: impl Fn(usize) + Sync,
) {
    let share = (batch.len() / threads / 64).max(1);
    let (queue, done) = (Mutex::new(batch.items().enumerate()), Mutex::new(Vec::new()));
    on_threads(threads.min(batch.len()), &|| {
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

/// Adds the keys of these items, in their order.
pub fn keys<'b>(
    batch: &Batch,
    items: impl Iterator<Item = (usize, Item<'b>)> + Send,
    policy: &Policy,
    threads: usize,
    keys: &mut Keys,
) {
    if threads.min(batch.len()) < 2 {
        return keys.add_all(batch, items, &mut Checkers::new(policy));
    }
    let share = (batch.len() / threads / 8).max(1);
    let (queue, done) = (Mutex::new(items), Mutex::new(Vec::new()));
    on_threads(threads.min(batch.len()), &|| {
        let mut checkers = Checkers::new(policy);
        loop {
            let taken: Vec<_> = lock(&queue).by_ref().take(share).collect();
            let Some(&(first, _)) = taken.first() else { break };
            let mut own = Keys::default();
            own.add_all(batch, taken.into_iter(), &mut checkers);
            lock(&done).push((first, own));
        }
    });
    let mut done = std::mem::take(&mut *lock(&done));
    done.sort_unstable_by_key(|&(first, _)| first);
    done.into_iter().for_each(|(_, own)| keys.append(own));
}
