//! The table of `--by`: for each value, its share of valid grids and its count of each kind.

use std::collections::HashMap;
use std::io::Write;

use gridcheck_judge::{Checkers, Kind};
use gridcheck_read::printable;
use unicode_width::UnicodeWidthStr;

use super::console::Printer;
use super::tally::Judged;

/// A longer value sticks out of its column, lest every row be padded to its width.
const WIDEST: usize = 120;

type Counts = [u64; Kind::NAMES.len()];

#[derive(Default)]
pub struct Groups(HashMap<Vec<String>, Counts>);

impl Groups {
    /// `file` is the first key, if the verdicts are counted by file.
    pub fn add(&mut self, file: Option<&str>, judged: Judged, checkers: &mut Checkers) {
        let Judged { batch, verdicts, .. } = judged;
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

    pub fn print(self, fields: &[&str], out: &mut Printer) {
        let mut groups: Vec<_> = self.0.into_iter().collect();
        // Numbers sort by value, and before text.
        let number = |value: &String| {
            value.parse::<f64>().ok().filter(|number| number.is_finite()).unwrap_or(f64::INFINITY)
        };
        groups.sort_by(|(a, _), (b, _)| {
            let mut orders =
                a.iter().zip(b).map(|(a, b)| number(a).total_cmp(&number(b)).then(a.cmp(b)));
            orders.find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
        });
        let failures: Vec<usize> = (1..Kind::NAMES.len())
            .filter(|&kind| groups.iter().any(|(_, counts)| counts[kind] > 0))
            .collect();
        let names = ["grids", "valid", "share"]
            .into_iter()
            .chain(failures.iter().map(|&kind| Kind::NAMES[kind]));
        let header =
            fields.iter().map(|field| printable(field)).chain(names.map(String::from)).collect();
        let rows = groups.iter().map(|(values, counts)| {
            let (grids, valid) = (counts.iter().sum::<u64>(), counts[Kind::Valid as usize]);
            let values = values
                .iter()
                .map(|value| if value.is_empty() { "(none)".into() } else { printable(value) });
            let totals = [grids.to_string(), valid.to_string(), share(valid, grids)];
            values
                .chain(totals)
                .chain(failures.iter().map(|&kind| counts[kind].to_string()))
                .collect()
        });
        let table: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
        let width = |column: usize| {
            let widths = table.iter().map(|row| row[column].width());
            widths.filter(|&width| width <= WIDEST).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
        for row in table.iter().filter(|_| !groups.is_empty()) {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
                let padding = " ".repeat(width.saturating_sub(text.width()));
                if column < fields.len() { format!("{text}{padding}") } else { padding + text }
            });
            _ = writeln!(out, "{}", cells.collect::<Vec<_>>().join("  "));
        }
    }
}

/// Rounding never makes it all or none.
fn share(valid: u64, grids: u64) -> String {
    let percent = 100.0 * valid as f64 / grids as f64;
    format!("{:.1}%", if valid == 0 || valid == grids { percent } else { percent.clamp(0.1, 99.9) })
}
