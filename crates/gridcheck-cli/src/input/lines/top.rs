//! What stands above the first record: a count or a title, and a header.
//!
//! A failed first record also holds no grid, so a line is passed over only on clear evidence.

use std::borrow::Cow;

use gridcheck_common::number::is_number;
use gridcheck_common::packed::resembles_grid;

use super::trial::{Reading, Record, Trial};
use crate::input::detect::Preamble;
use crate::input::fields::names_a_grid;
use crate::input::passed::Passed;
use crate::input::{Options, text};

/// Titles and the header together.
const MOST_LINES: usize = 6;

pub struct Top {
    pub preamble: Preamble,
    /// How many of the trial's records it takes up.
    pub records: usize,
    pub names: Vec<String>,
    pub count: Option<u64>,
}

pub fn find(trial: &Trial, order: usize, options: &Options) -> Top {
    let is_data = |record: &Record| {
        let has_grid = !record.orders.is_empty()
            || record.fields.iter().any(|text| resembles_grid(text, order, options.alphabet));
        has_grid && !counts_from_zero(trial, record)
    };
    let (top, body) = trial.records.split_at(
        trial.records.iter().take(MOST_LINES).take_while(|record| !is_data(record)).count(),
    );
    let text = |record: &Record| record.fields.join(" ");
    let titles = top.iter().take_while(|record| !text::reports_failure(&text(record))).count();
    // Above a header the records have not begun, so any lines there are titles.
    let header = top.iter().take(titles + 1).position(|record| is_header(trial, record, body));
    let first = top.first().filter(|_| header != Some(0)).map(text);
    let count = first.as_deref().and_then(|text| text::count(text.trim()));
    let has_title = titles > 0 && first.is_some_and(|text| names_a_grid(&text));
    let kind = |index: usize| match index {
        _ if Some(index) == header => Passed::Header,
        0 if count.is_some() => Passed::Number,
        _ => Passed::Title,
    };
    let taken = header.map_or(usize::from(count.is_some() || has_title), |index| index + 1);
    let mut passed: Vec<(u64, Passed)> =
        (0..taken).map(|index| (top[index].line, kind(index))).collect();
    let records = passed.len();
    let (bytes, lines) = top[..records].last().map_or((0, 0), |record| record.next);
    passed.extend(trial.asides.iter().filter(|&&(line, _)| line <= lines));
    let names =
        header.iter().flat_map(|&index| &top[index].fields).map(|name| name.to_string()).collect();
    Top { preamble: Preamble { bytes, lines, passed }, records, names, count }
}

/// Whether a line is the header that pandas writes for columns without names.
fn counts_from_zero(trial: &Trial, record: &Record) -> bool {
    let names = record.fields.iter().skip_while(|name| name.is_empty());
    let is_tiny_grid = matches!(trial.reading, Reading::Split(_)) && record.fits;
    let counts = names.clone().zip(0..).all(|(name, index)| *name == index.to_string());
    counts && names.count() > 1 && !is_tiny_grid
}

fn is_header(trial: &Trial, record: &Record, body: &[Record]) -> bool {
    let filled = |fields: &[Cow<str>]| fields.iter().filter(|field| !field.is_empty()).count();
    let names = || record.fields.iter().enumerate().filter(|(_, name)| !name.is_empty());
    // pandas leaves the name of its index empty.
    let named = filled(&record.fields) + usize::from(record.fields[0].is_empty());
    if !body.is_empty() && !body.iter().any(|data| filled(&data.fields) <= named) {
        return false;
    }
    let is_name = |(column, name): (usize, &Cow<str>)| {
        !is_number(name) && !body.iter().any(|data| data.fields.get(column) == Some(name))
    };
    let is_sound = |name: &str| !text::reports_failure(name);
    let is_telling = names().any(|(_, name)| names_a_grid(name) && is_sound(name));
    let is_plain =
        names().count() > 1 && names().all(|(_, name)| !name.contains(' ') && is_sound(name));
    counts_from_zero(trial, record) || names().all(is_name) && (is_telling || is_plain)
}
