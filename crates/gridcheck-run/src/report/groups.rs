//! Counts the verdicts for each value of the keys of a request.

use std::cmp::Ordering;

use gridcheck_read::Batch;
use serde::{Serialize, Serializer};

use crate::judge::{Checkers, Kind, Verdicts};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GroupTable {
    pub keys: Vec<String>,
    /// The kinds of failure that some group has.
    pub kinds: Vec<Kind>,
    #[cfg_attr(feature = "typescript", tsify(type = "Group[]"))]
    pub groups: SortedGroups,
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

/// The groups in the order of their values. There may be millions, so each becomes a [`Group`]
/// only while it is shown.
#[derive(Debug)]
pub struct SortedGroups {
    /// The key of each group, and its index in the columns.
    keys: Vec<(Box<[u8]>, usize)>,
    valid: Column,
    /// One for each of the table's kinds.
    failures: Vec<Column>,
}

/// How many grids of one kind each group has. It ends at the last group that has any, so a kind
/// that never occurs takes no memory.
#[derive(Debug, Default)]
struct Column(Vec<u64>);

/// Follows each value in a key. No text has this byte.
const END: u8 = 0xff;

#[derive(Default)]
pub struct Groups {
    /// Each group's index in the columns. Its values are joined into one key, so that looking it
    /// up allocates nothing.
    indexes: foldhash::HashMap<Box<[u8]>, usize>,
    columns: [Column; Kind::ALL.len()],
}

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
        let next = self.indexes.len();
        let index = match self.indexes.get(key) {
            Some(&index) => index,
            None => *self.indexes.entry(key.into()).or_insert(next),
        };
        self.columns[kind as usize].add_one(index);
    }

    pub fn into_table(mut self, key_names: &[&str]) -> GroupTable {
        let mut keys = Vec::from_iter(self.indexes);
        keys.sort_unstable_by(|(one, _), (other, _)| compare(one, other));
        let valid = std::mem::take(&mut self.columns[Kind::Valid as usize]);
        let columns = Kind::ALL.into_iter().zip(self.columns);
        let (kinds, failures) = columns.filter(|(_, column)| !column.0.is_empty()).unzip();
        GroupTable {
            keys: key_names.iter().map(|&name| name.into()).collect(),
            kinds,
            groups: SortedGroups { keys, valid, failures },
        }
    }
}

impl SortedGroups {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Group> {
        self.keys.iter().map(|(key, index)| {
            let values = split(key).map(|value| String::from_utf8_lossy(value).into()).collect();
            let failures = Vec::from_iter(self.failures.iter().map(|column| column.get(*index)));
            let valid = self.valid.get(*index);
            let grids = valid + failures.iter().sum::<u64>();
            Group { values, grids, valid, share: share(valid, grids), failures }
        })
    }
}

impl Serialize for SortedGroups {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Column {
    fn add_one(&mut self, index: usize) {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        self.0[index] += 1;
    }

    fn get(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

fn join<'v>(values: impl Iterator<Item = &'v str>, key: &mut Vec<u8>) {
    key.clear();
    for value in values {
        key.extend_from_slice(value.as_bytes());
        key.push(END);
    }
}

fn split(key: &[u8]) -> impl Iterator<Item = &[u8]> {
    key.split_inclusive(|&byte| byte == END).map(|value| &value[..value.len() - 1])
}

/// Compares two keys value by value. Numbers sort by size, and before text.
fn compare(one: &[u8], other: &[u8]) -> Ordering {
    let number = |value: &[u8]| {
        let number = str::from_utf8(value).ok().and_then(|text| text.parse::<f64>().ok());
        number.filter(|number| number.is_finite()).unwrap_or(f64::INFINITY)
    };
    let pairs = split(one).zip(split(other));
    let mut orders = pairs.map(|(a, b)| number(a).total_cmp(&number(b)).then(a.cmp(b)));
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn share(valid: u64, grids: u64) -> String {
    let percent = 100.0 * valid as f64 / grids as f64;
    format!("{:.1}%", if valid == 0 || valid == grids { percent } else { percent.clamp(0.1, 99.9) })
}
