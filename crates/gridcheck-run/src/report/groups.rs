//! Counts the verdicts for each value of the keys of a request.

use std::cmp::Ordering;

use gridcheck_read::Batch;
use serde::Serialize;

use crate::judge::{Checkers, Kind, Verdicts};

type Counts = [u64; Kind::ALL.len()];

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GroupTable {
    pub keys: Vec<String>,
    /// The kinds of failure that some group has.
    pub kinds: Vec<Kind>,
    /// Sorted by their values.
    pub groups: Vec<Group>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Group {
    /// One for each key. It is empty where a record has none.
    pub values: Vec<String>,
    pub grids: u64,
    pub valid: u64,
    /// The valid grids as a percentage, which rounding never makes all or none.
    pub share: String,
    /// One count for each of the table's kinds.
    pub failures: Vec<u64>,
}

/// Follows each value in a key. No text has this byte.
const END: u8 = 0xff;

/// The values of a group are joined into one key, so that looking one up allocates nothing.
#[derive(Default)]
pub struct Groups(foldhash::HashMap<Vec<u8>, Counts>);

impl Groups {
    /// `file` is the first key, if the verdicts are counted by file.
    pub fn add(
        &mut self,
        file: Option<&str>,
        (batch, verdicts): (&Batch, &Verdicts),
        checkers: &mut Checkers,
    ) {
        let mut key = Vec::new();
        for (index, item) in batch.items().enumerate() {
            join(file.into_iter().chain(batch.group(index)), &mut key);
            let kind = match verdicts.valid[index] {
                true => Kind::Valid,
                false => Kind::of(batch, item, verdicts.outcome(index), checkers),
            };
            self.count(&key, kind);
        }
    }

    /// Counts a file that cannot be read to its end, which has no value for the other keys.
    pub fn add_failure(&mut self, file: &str, other_keys: usize) {
        let mut key = Vec::new();
        join(std::iter::once(file).chain(std::iter::repeat_n("", other_keys)), &mut key);
        self.count(&key, Kind::Unreadable);
    }

    fn count(&mut self, key: &[u8], kind: Kind) {
        match self.0.get_mut(key) {
            Some(counts) => counts[kind as usize] += 1,
            None => self.0.entry(key.into()).or_default()[kind as usize] += 1,
        }
    }

    pub fn into_table(self, keys: &[&str]) -> GroupTable {
        let mut groups =
            Vec::from_iter(self.0.into_iter().map(|(key, counts)| (split(&key), counts)));
        groups.sort_unstable_by(|(one, _), (other, _)| compare(one, other));
        let occurs = |kind: &Kind| groups.iter().any(|(_, counts)| counts[*kind as usize] > 0);
        let failures = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Valid);
        let kinds = Vec::from_iter(failures.filter(occurs));
        let group = |(values, counts): (_, Counts)| {
            let (grids, valid) = (counts.iter().sum(), counts[Kind::Valid as usize]);
            let failures = kinds.iter().map(|&kind| counts[kind as usize]).collect();
            Group { values, grids, valid, share: share(valid, grids), failures }
        };
        let groups = groups.into_iter().map(group).collect();
        GroupTable { keys: keys.iter().map(|&key| key.into()).collect(), kinds, groups }
    }
}

fn join<'v>(values: impl Iterator<Item = &'v str>, key: &mut Vec<u8>) {
    key.clear();
    for value in values {
        key.extend_from_slice(value.as_bytes());
        key.push(END);
    }
}

fn split(key: &[u8]) -> Vec<String> {
    let values = key.split_inclusive(|&byte| byte == END);
    values.map(|value| String::from_utf8_lossy(&value[..value.len() - 1]).into()).collect()
}

/// Numbers sort by value, and before text.
fn compare(ones: &[String], others: &[String]) -> Ordering {
    let number = |value: &String| {
        value.parse::<f64>().ok().filter(|number| number.is_finite()).unwrap_or(f64::INFINITY)
    };
    let mut orders =
        ones.iter().zip(others).map(|(a, b)| number(a).total_cmp(&number(b)).then(a.cmp(b)));
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn share(valid: u64, grids: u64) -> String {
    let percent = 100.0 * valid as f64 / grids as f64;
    format!("{:.1}%", if valid == 0 || valid == grids { percent } else { percent.clamp(0.1, 99.9) })
}
