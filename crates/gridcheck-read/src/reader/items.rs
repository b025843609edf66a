//! Walks through the items of a source one by one, across its batches.

use super::stream::Batches;
use crate::batch::{Batch, Item};
use crate::message::{Message, Skipped};

/// Where an item is in its batch.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub part: usize,
    pub in_part: usize,
    pub index: usize,
}

impl Place {
    pub fn of_last(batch: &Batch) -> Self {
        let part = batch.parts.len() - 1;
        Self { part, in_part: batch.parts[part].count() - 1, index: batch.len() - 1 }
    }

    #[inline]
    pub fn item(self, batch: &Batch) -> Item<'_> {
        batch.parts[self.part].item(self.in_part)
    }
}

pub struct Items<'a> {
    batches: Batches<'a>,
    next: Place,
    /// How many have been taken.
    pub taken: u64,
    /// Why the source cannot be read past the current batch.
    pub failure: Option<Message>,
    pub skipped: Skipped,
}

impl<'a> Items<'a> {
    pub fn new(batches: Batches<'a>) -> Self {
        let skipped = batches.plan().preamble.clone();
        Self { batches, next: Place::default(), taken: 0, failure: None, skipped }
    }

    /// The batch of the item that was taken last.
    #[inline]
    pub fn batch(&self) -> &Batch {
        self.batches.current()
    }

    pub fn take(&mut self) -> Option<Place> {
        while self.next.index == self.batch().len() {
            self.next = Place::default();
            self.batches.advance().then_some(())?;
            let batch = self.batches.current();
            self.skipped.append(&batch.skipped, batch.line_base);
            self.failure = batch.failure.clone();
        }
        let at @ Place { part, in_part, index } = self.next;
        self.next = match in_part + 1 == self.batch().parts[part].count() {
            true => Place { part: part + 1, in_part: 0, index: index + 1 },
            false => Place { part, in_part: in_part + 1, index: index + 1 },
        };
        self.taken += 1;
        Some(at)
    }
}
