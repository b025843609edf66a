//! Recognises the table of a crossover design, which has a row for each subject.

use gridcheck_read::{Message, Setting, give, message, quote};
use serde::Serialize;

use super::cells;
use super::reading::Reading;
use super::sample::{Sample, Sampler};
use crate::looks::{self, Look};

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
    let has_shape = seen.unread.is_empty() && seen.sizes.iter().all(|&size| looks::is_stack(size));
    let is_full = !seen.looks.iter().any(Look::has_blanks);
    let is_named = || seen.mostly(Look::has_labels) || has_header(sampler, &seen);
    (has_shape && is_full && is_named()).then_some(seen)
}

/// Whether a line that is no row stands above the grid, with a name for each column.
fn has_header(sampler: Sampler, seen: &Sample) -> bool {
    let headed = sampler.take(&seen.reading.with(Setting::Header.with("yes")));
    // The reader keeps no header for a table of plain numbers, so the text's lines are counted.
    // The header is compared with a whole row, which starts with a label under `Subject,P1,P2`.
    let mut lines = sampler.text.unwrap_or_default().trim().lines();
    let (line, last_row) = (lines.next().unwrap_or_default(), lines.last().unwrap_or_default());
    let names = count_pieces(line);
    let has_names = |look: &Look| {
        let is_above_labels = names == look.width + 1 && names == count_pieces(last_row);
        look.width == look.header.len() || look.width == names || is_above_labels
    };
    headed.sizes == seen.sizes && !line.trim_end().ends_with(':') && headed.mostly(has_names)
}

fn count_pieces(line: &str) -> usize {
    let pieces = line.split([',', ';', '\t']).count();
    if pieces > 1 { pieces } else { line.split_whitespace().count() }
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
    let symbols = |left: usize| looks::symbols_inside(&look.rows, (0, left));
    let is_even = look.rows.iter().all(|row| row.len() == look.header.len());
    let all = is_even.then(|| symbols(0))?;
    let is_name = |name: &String| name.contains(char::is_alphabetic) && !all.contains(name);
    // With no more symbols than columns, every column may be the grid's.
    if all.len() <= look.width || !look.header.iter().all(is_name) {
        return None;
    }
    (1..look.width.saturating_sub(1)).find(|&left| {
        let order = look.width - left;
        look.rows.len().is_multiple_of(order) && symbols(left).len() == order
    })
}
