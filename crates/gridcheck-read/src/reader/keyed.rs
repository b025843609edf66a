//! All the puzzles of a source, held in memory so that answers can find theirs by a key.

use std::collections::HashMap;

use super::items::{Items, Place};
use crate::batch::Batch;
use crate::limits::MAX_KEYED_PUZZLES;
use crate::message::{Message, Setting, message, quote};

#[derive(Default)]
pub struct Keyed {
    pub puzzles: Batch,
    /// `None` for a key that several puzzles have.
    places: HashMap<Box<str>, Option<Place>>,
    /// Why some of the source is missing here. It may have held any key.
    pub failure: Option<Message>,
}

impl Keyed {
    pub fn read(items: &mut Items) -> Result<Self, Message> {
        let mut keyed = Self::default();
        while let Some(at) = items.take() {
            if keyed.puzzles.len() == MAX_KEYED_PUZZLES {
                return Err(message![
                    format!("it has more puzzles than the limit of {MAX_KEYED_PUZZLES} for "),
                    Setting::Key
                ]);
            }
            keyed.add(items.batch(), at, items.taken);
        }
        keyed.failure = items.failure.clone().or(keyed.failure);
        Ok(keyed)
    }

    fn add(&mut self, batch: &Batch, at: Place, number: u64) {
        let (key, line) = (batch.key(at.index).unwrap_or_default(), batch.line(at.index));
        if key.is_empty() {
            let place = line.map_or(format!("record {number}"), |line| format!("line {line}"));
            let lead = format!("{place} has no key, so no answer can be paired with it");
            self.failure.get_or_insert(match batch.pair(at.item(batch)) {
                Ok(_) => lead.into(),
                Err(why) => message![lead, ": ", why.clone()],
            });
        } else if let Some(earlier) = self.places.get_mut(key) {
            *earlier = None;
        } else {
            self.puzzles.push_copy(line.unwrap_or(0), batch, at.index, at.item(batch));
            self.places.insert(key.into(), Some(Place::of_last(&self.puzzles)));
        }
    }

    /// The error completes a sentence that starts with the name of the source.
    pub fn find(&self, key: &str) -> Result<Place, String> {
        match self.places.get(key) {
            Some(&Some(place)) => Ok(place),
            Some(None) => Err(format!("has several puzzles with the key {}", quote(key))),
            None if key.is_empty() => Err("has no puzzle for an answer without a key".into()),
            None => Err(format!("has no puzzle with the key {}", quote(key))),
        }
    }
}
