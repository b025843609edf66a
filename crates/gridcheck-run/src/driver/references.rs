//! Reads a source of references: grids that get no verdict, and that no other grid may repeat.

use gridcheck_read::{Assembler, Block, Message, Reader, Skipped, message};

use super::feed::Feed;
use super::listener::{Listener, Progress};
use super::opened::Opened;
use super::ordered::{InOrder, on_threads};
use super::pipeline::Tuning;
use super::spread;
use crate::judge::Checkers;
use crate::policy::Policy;
use crate::repeats::{Keys, Repeats};

pub struct References<'a> {
    pub policy: &'a Policy,
    pub tuning: Tuning,
    pub progress: &'a dyn Progress,
}

#[derive(Default)]
struct Work {
    block: Block,
    keys: Keys,
    has_keys: bool,
}

/// What the blocks so far have come to.
struct Reading {
    skipped: Skipped,
    items: u64,
    failure: Option<Message>,
}

impl References<'_> {
    /// Remembers every grid. Fails at the first record that cannot be compared, since it might
    /// have been the one that is repeated.
    pub fn read(
        &self,
        name: &str,
        Opened { input, options, plan, hidden_sheets }: Opened,
        repeats: &mut Repeats,
        listener: &mut dyn Listener,
    ) -> Result<(), Message> {
        listener.note(name, format!("grids to compare with, read as {plan}").into());
        if !hidden_sheets.is_empty() {
            let names = hidden_sheets.join(", ");
            listener.note(name, format!("hidden sheets are not compared: {names}").into());
        }
        self.progress.start(input.meter.total);
        let reader = Reader::new(&plan, options);
        let feed = Feed::new(input, &reader, self.tuning.block_size(self.policy));
        let mut reading = Reading { skipped: plan.preamble.clone(), items: 0, failure: None };
        repeats.start_source(name);
        self.drain(&feed, repeats, &mut reading);
        reading.failure.map_or(Ok(()), Err)?;
        if let Some(lines) = reading.skipped.describe() {
            listener.note(name, format!("passed over {lines}").into());
        }
        if reading.items == 0 { Err("no grid was found".into()) } else { Ok(()) }
    }

    fn drain(&self, feed: &Feed, repeats: &mut Repeats, reading: &mut Reading) {
        let readers = if feed.is_small() { 1 } else { self.tuning.threads };
        let works_early = readers > 1 && feed.reader.finishes_in_scan();
        let stage = (feed.reader.assembler(), repeats, reading);
        let queue = InOrder::new(readers + feed.spare_blocks(), stage);
        on_threads(readers, &|| {
            let mut checkers = Checkers::new(self.policy);
            while let Some(mut work) = queue.vacant() {
                let Work { block, keys, has_keys } = &mut *work;
                let Some(ticket) = feed.fill(block) else { return queue.close() };
                keys.clear();
                *has_keys = works_early && !block.batch.is_empty();
                if *has_keys {
                    keys.add_all(&block.batch, block.batch.items().enumerate(), &mut checkers);
                }
                queue.submit(ticket, work, |(assembler, repeats, reading), work| {
                    self.finish(work, assembler, repeats, reading);
                    self.progress.set(feed.bytes_read(), reading.items);
                    if assembler.has_ended() || reading.failure.is_some() {
                        feed.stop();
                    }
                });
            }
        });
    }

    fn finish(
        &self,
        Work { block, keys, has_keys }: &mut Work,
        assembler: &mut Assembler,
        repeats: &mut Repeats,
        reading: &mut Reading,
    ) {
        if assembler.has_ended() || reading.failure.is_some() {
            return;
        }
        assembler.add(block);
        let batch = &block.batch;
        if !*has_keys {
            spread::keys(batch, batch.items().enumerate(), self.policy, self.tuning.threads, keys);
        }
        repeats.remember(keys, batch, reading.items);
        let flaw = keys.first_failure().map(|(item, why)| {
            let line = batch.line(item).map(|line| format!(" on line {line}")).unwrap_or_default();
            let number = reading.items + item as u64 + 1;
            message![format!("grid {number}{line} cannot be compared: "), why]
        });
        reading.skipped.append(&batch.skipped, batch.line_base);
        reading.failure = flaw.or(batch.failure.clone());
        reading.items += batch.len() as u64;
        block.shrink();
    }
}
