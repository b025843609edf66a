//! Takes the blocks of one source to their verdicts. Threads read and judge side by side, and
//! what needs the blocks in order is done by whichever thread has the next one.

use gridcheck::Simd;
use gridcheck_read::{Assembler, Batch, Block, Filter, Item, Message, SecondSource, Skipped};

use super::feed::Feed;
use super::listener::{Listener, Progress};
use super::ordered::{InOrder, on_threads};
use super::spread;
use crate::judge::{Checkers, Sets, Verdicts};
use crate::policy::Policy;
use crate::repeats::{Keys, Repeats};
use crate::report::{Judged, Tally};

/// How a job is done. No verdict depends on it.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub threads: usize,
    /// The best instruction set that may be used.
    pub simd: Option<Simd>,
    /// The outcome of a valid puzzle holds its one solution.
    pub keeps_solutions: bool,
    /// Each grid of a table keeps the labels along its edges, which is slower.
    pub keeps_labels: bool,
    /// The report has the table of groups, if the request has keys.
    pub counts_groups: bool,
    pub block_size: Option<usize>,
    /// Tests compare the fast paths with the general ones.
    pub general_paths_only: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            threads: 1,
            simd: None,
            keeps_solutions: false,
            keeps_labels: false,
            counts_groups: true,
            block_size: None,
            general_paths_only: false,
        }
    }
}

impl Tuning {
    /// A block and its cells should stay in a core's own cache, and all blocks in a few MiB.
    pub(super) fn block_size(&self, policy: &Policy) -> usize {
        let most = if policy.searches() { 64 << 10 } else { 256 << 10 };
        let share = ((4 << 20) / (self.threads + 6)).next_multiple_of(4096);
        self.block_size.unwrap_or(share.clamp(16 << 10, most))
    }
}

/// What lasts from one source to the next.
pub struct Run<'a> {
    pub policy: &'a Policy,
    pub listener: &'a mut dyn Listener,
    pub tally: Tally,
    pub repeats: Repeats,
}

impl Run<'_> {
    pub fn fail(&mut self, why: Message) {
        self.tally.add_failure(self.policy);
        self.listener.failure(why);
    }
}

pub struct Pipeline<'a> {
    pub feed: &'a Feed<'a>,
    pub threads: usize,
    pub progress: &'a dyn Progress,
}

/// One block on its way.
#[derive(Default)]
struct Work {
    block: Block,
    verdicts: Verdicts,
    written_ahead: Vec<u8>,
    is_judged: bool,
    /// Those of the valid grids, where repeats are sought.
    keys: Keys,
    has_keys: bool,
}

/// All that sees the blocks in order.
struct LastStage<'a, 'r, 's, 'f> {
    assembler: Assembler<'a>,
    seconds: &'a mut [SecondSource<'s>],
    sets: Sets,
    filter: Option<Filter<'f>>,
    skipped: &'a mut Skipped,
    run: &'a mut Run<'r>,
    /// How many items, and bytes, the earlier blocks had.
    items: u64,
    bytes: u64,
}

impl Pipeline<'_> {
    pub fn drain(
        &self,
        seconds: &mut [SecondSource],
        filter: Option<Filter>,
        skipped: &mut Skipped,
        run: &mut Run,
    ) {
        let (feed, policy) = (self.feed, run.policy);
        // A repeat is known only in its turn, so nothing can be written ahead of that.
        let write_ahead = run.listener.write_ahead().filter(|_| !policy.finds_repeats());
        // A search spreads each batch over the threads, since one batch may hold all the hard puzzles.
        let readers = if policy.searches() || feed.is_small() { 1 } else { self.threads };
        let needs_order = !seconds.is_empty() || policy.request().orthogonal.is_some();
        let judges_early = !needs_order && !policy.searches() && feed.reader.finishes_in_scan();
        let (assembler, sets) = (feed.reader.assembler(), Sets::default());
        let stage =
            LastStage { assembler, seconds, sets, filter, skipped, run, items: 0, bytes: 0 };
        let queue = InOrder::new(readers + feed.spare_blocks(), stage);
        let is_valid = |checker: &_, cells: &[_]| spread::is_valid(checker, cells, self.threads);
        on_threads(readers, &|| {
            let mut checkers = Checkers::new(policy);
            checkers.is_valid = &is_valid;
            while let Some(mut work) = queue.vacant() {
                let Work { block, verdicts, written_ahead, is_judged, keys, has_keys } = &mut *work;
                let Some(ticket) = feed.fill(block) else { return queue.close() };
                written_ahead.clear();
                *is_judged = judges_early && !block.batch.is_empty();
                if *is_judged {
                    verdicts.check(&block.batch, &mut checkers);
                    if let Some(write) = &write_ahead {
                        write(&block.batch, verdicts, &mut checkers, written_ahead);
                    }
                }
                keys.clear();
                *has_keys = *is_judged && readers > 1 && policy.finds_repeats();
                if *has_keys {
                    keys.add_all(&block.batch, valid_items(&block.batch, verdicts), &mut checkers);
                }
                queue.submit(ticket, work, |stage, work| self.finish(stage, work, &mut checkers));
            }
        });
    }

    fn finish(&self, stage: &mut LastStage, work: &mut Work, checkers: &mut Checkers) {
        let LastStage { assembler, seconds, sets, filter, skipped, run, items, bytes } = stage;
        if assembler.has_ended() || run.listener.is_cut_off() {
            return;
        }
        let Work { block, verdicts, written_ahead, is_judged, keys, has_keys } = work;
        assembler.add(block);
        let batch = &mut block.batch;
        seconds.iter_mut().for_each(|second| second.pair(batch, assembler.has_ended()));
        if !*is_judged {
            self.judge(batch, verdicts, checkers, (*bytes, *items));
            sets.judge(batch, verdicts, checkers);
        }
        if run.policy.finds_repeats() {
            if !*has_keys {
                spread::keys(batch, valid_items(batch, verdicts), run.policy, self.threads, keys);
            }
            run.repeats.judge(keys, (batch, *items), verdicts, run.policy.request().distinct);
        }
        if assembler.has_ended() && batch.failure.is_none() {
            batch.failure = sets.shortfall(checkers).map(Message::from);
        }

        let judged = Judged { batch, verdicts, written_ahead, items_before: *items };
        run.tally.add(judged, checkers);
        run.listener.batch(judged, checkers);
        skipped.append(&batch.skipped, batch.line_base);
        batch.failure.iter().for_each(|why| run.fail(why.clone()));
        (*items, *bytes) = (*items + batch.len() as u64, self.feed.bytes_read());
        if let Some(filter) = filter {
            run.listener.records(filter, block, &verdicts.valid);
        }
        block.shrink();
        self.progress.set(*bytes, *items);
        if assembler.has_ended() || run.listener.is_cut_off() {
            self.feed.stop();
        }
    }

    /// The bytes and items are those before this batch.
    fn judge(
        &self,
        batch: &Batch,
        verdicts: &mut Verdicts,
        checkers: &mut Checkers,
        (bytes, items): (u64, u64),
    ) {
        if !checkers.policy.searches() {
            return verdicts.check(batch, checkers);
        }
        let own_bytes = self.feed.bytes_read().saturating_sub(bytes);
        spread::search(batch, verdicts, checkers.policy, self.threads, |done| {
            let share = own_bytes * done as u64 / batch.len() as u64;
            self.progress.set(bytes + share, items + done as u64);
        });
    }
}

/// Only a grid that breaks no other rule is compared.
fn valid_items<'a>(
    batch: &'a Batch,
    verdicts: &'a Verdicts,
) -> impl Iterator<Item = (usize, Item<'a>)> {
    batch.items().enumerate().filter(|&(index, _)| verdicts.valid[index])
}
