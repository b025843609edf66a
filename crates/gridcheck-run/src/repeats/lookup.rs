//! Holds each grid against those that came before it.

use std::sync::Arc;

use gridcheck::Canonizer;
use gridcheck_read::Batch;

use super::keys::{Forms, Keys};
use super::seen::{Place, Seen};
use crate::judge::{Likeness, Repeat, Verdicts};

/// Sees the batches of all sources in order.
#[derive(Default)]
pub struct Repeats {
    seen: Seen,
    /// The name of each source so far.
    sources: Vec<Arc<str>>,
}

impl Repeats {
    pub fn start_source(&mut self, name: &str) {
        self.sources.push(name.into());
    }

    /// Remembers grids that get no verdict themselves.
    pub fn remember(&mut self, keys: &Keys, batch: &Batch, items_before: u64) {
        let hashes = self.seen.prepare(keys.iter(), true);
        let found = keys.entries().filter_map(|(item, forms)| Some((item, forms.ok()?)));
        for ((item, forms), hash) in found.zip(hashes) {
            if self.seen.find(forms.key, hash).is_none() {
                self.seen.add(forms, hash, self.place(batch, item, items_before));
            }
        }
    }

    /// Makes each grid INVALID that has been seen, and each an ERROR that has no key.
    /// The others stay VALID, and are remembered if `remembers` is set.
    pub fn judge(
        &mut self,
        keys: &Keys,
        (batch, items_before): (&Batch, u64),
        verdicts: &mut Verdicts,
        remembers: bool,
    ) {
        let mut hashes = self.seen.prepare(keys.iter(), remembers).into_iter();
        let mut failures = Vec::new();
        for (item, forms) in keys.entries() {
            let (forms, hash) = match forms {
                Ok(forms) => (forms, hashes.next().unwrap_or_default()),
                Err(outcome) => {
                    failures.push((item, outcome.clone()));
                    continue;
                }
            };
            if let Some((earlier, Place { source, index, line })) = self.seen.find(forms.key, hash)
            {
                let (source, likeness) = (self.sources[source].clone(), likeness(forms, earlier));
                failures.push((item, Repeat { source, index, line, likeness }.into()));
            } else if remembers {
                self.seen.add(forms, hash, self.place(batch, item, items_before));
            }
        }
        verdicts.overrule(failures);
    }

    fn place(&self, batch: &Batch, item: usize, items_before: u64) -> Place {
        let index = items_before + item as u64 + 1;
        Place { source: self.sources.len() - 1, index, line: batch.line(item) }
    }
}

/// How two grids with the same key differ.
fn likeness(one: Forms, other: Forms) -> Likeness {
    if (one.exact, one.labels) == (other.exact, other.labels) {
        Likeness::Copy
    } else if Canonizer::is_renaming(one.exact, other.exact) {
        Likeness::Renaming
    } else {
        Likeness::Rearrangement
    }
}
