//! Counts the verdicts for each value of the keys of a request.

use std::cmp::Ordering;
use std::collections::HashMap;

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

#[derive(Default)]
pub struct Groups(HashMap<Vec<String>, Counts>);

impl Groups {
    /// `file` is the first key, if the verdicts are counted by file.
    pub fn add(
        &mut self,
        file: Option<&str>,
        (batch, verdicts): (&Batch, &Verdicts),
        checkers: &mut Checkers,
    ) {
        let mut values: Vec<String> = Vec::new();
        for (index, item) in batch.items().enumerate() {
            let keys = || file.into_iter().chain(batch.group(index));
            values.resize(keys().count(), String::new());
            values.iter_mut().zip(keys()).for_each(|(value, own)| own.clone_into(value));
            let kind = Kind::of(batch, item, verdicts.outcome(index), checkers) as usize;
            match self.0.get_mut(&values) {
                Some(counts) => counts[kind] += 1,
                None => self.0.entry(values.clone()).or_default()[kind] += 1,
            }
        }
    }

    /// Counts a file that cannot be read to its end, which has no value for the other keys.
    pub fn add_failure(&mut self, file: &str, other_keys: usize) {
        let mut values = vec![String::new(); 1 + other_keys];
        values[0] = file.into();
        self.0.entry(values).or_default()[Kind::Unreadable as usize] += 1;
    }

    pub fn into_table(self, keys: &[&str]) -> GroupTable {
        let mut groups = Vec::from_iter(self.0);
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
