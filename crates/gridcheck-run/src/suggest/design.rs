//! Recognises the table of a crossover design, which has a row for each subject.

use std::collections::BTreeSet;

use gridcheck_read::{Message, Setting, give, message, quote};
use serde::Serialize;

use super::cells;
use super::reading::Reading;
use super::sample::{Sample, Sampler};
use crate::looks::Look;

/// The cells of a design, apart from its labels.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Table {
    pub cells: Vec<Vec<String>>,
    /// The labels beside the rows, and above the columns.
    pub labels: [Vec<String>; 2],
}

/// A design is full, has labels or a header, and a whole multiple of its width in rows.
pub fn read(sampler: Sampler, told: &Reading, plain: &Sample) -> Option<Sample> {
    if told.is_settled(Setting::Rectangle) || told.implies_boxes() || plain.well_shaped > 0 {
        return None;
    }
    let seen = cells::read(sampler, &told.with(Setting::Rectangle));
    let is_tall = |&(rows, columns): &(usize, usize)| rows > columns && is_multiple(rows, columns);
    let has_shape = seen.unread.is_empty() && seen.sizes.iter().all(is_tall);
    let is_full = !seen.looks.iter().any(Look::has_blanks);
    let is_named = || seen.mostly(Look::has_labels) || has_header(sampler, &seen);
    (has_shape && is_full && is_named()).then_some(seen)
}

/// Whether a line that is no row stands above the grid, with a name for each column.
fn has_header(sampler: Sampler, seen: &Sample) -> bool {
    let headed = sampler.take(&seen.reading.with(Setting::Header.with("yes")));
    // The reader keeps no header for a table of plain numbers, so the text's first line is counted.
    let line = sampler.text.and_then(|text| text.trim_start().lines().next()).unwrap_or_default();
    let names = line.split([',', ';', '\t']).count();
    let names = if names > 1 { names } else { line.split_whitespace().count() };
    let has_names = |look: &Look| look.width == look.header.len() || look.width == names;
    headed.sizes == seen.sizes && !line.trim_end().ends_with(':') && headed.mostly(has_names)
}

/// The reader sets aside one column of labels at most. So for a table that seems to have more, as
/// under `Subject,Sequence,P1,P2`, this returns a question and the design without them.
pub fn ask_about_columns(sampler: Sampler, plain: &Sample) -> Option<(Message, Table)> {
    let told = &plain.reading;
    let has_fields = told.request.field.is_some() || !told.request.long.is_empty();
    if has_fields || told.is_settled(Setting::RowLabels) || plain.records > 2 {
        return None;
    }
    let all_cells = Setting::RowLabels.with("no");
    let as_table =
        [Setting::Rectangle.into(), Setting::Symbols.with("any"), Setting::Header.with("yes")];
    let mut reading = Reading::of(as_table).with(all_cells.clone());
    reading.request.skip = told.request.skip;
    let seen = sampler.take(&reading);
    // Anything else in the input would be lost with the labels.
    let [look] = &seen.looks[..] else { return None };
    let left = label_columns(look).filter(|&left| left > 1 && seen.is_clean())?;
    let names = Vec::from_iter(look.header[..left].iter().map(|name| quote(name))).join(" and ");
    let lead = format!("Are the columns {names} labels? If they are cells of the grid, ");
    let down = look.rows.iter().map(|row| row[..left].join(" ")).collect();
    let cells = look.rows.iter().map(|row| row[left..].into()).collect();
    let table = Table { cells, labels: [down, look.header[left..].into()] };
    Some((message![lead, give(all_cells)], table))
}

/// The fewest columns to set aside so that as many symbols are left as columns.
fn label_columns(look: &Look) -> Option<usize> {
    let symbols = |left: usize| BTreeSet::from_iter(look.rows.iter().flat_map(|row| &row[left..]));
    let is_even = look.rows.iter().all(|row| row.len() == look.header.len());
    let all = is_even.then(|| symbols(0))?;
    let is_name = |name: &String| name.contains(char::is_alphabetic) && !all.contains(name);
    // With no more symbols than columns, every column may be the grid's.
    if all.len() <= look.width || !look.header.iter().all(is_name) {
        return None;
    }
    (1..look.width.saturating_sub(1)).find(|&left| {
        let order = look.width - left;
        is_multiple(look.rows.len(), order) && symbols(left).len() == order
    })
}

fn is_multiple(rows: usize, columns: usize) -> bool {
    rows.checked_rem(columns) == Some(0)
}
