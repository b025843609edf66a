//! The table of `--by`: for each value, its share of valid grids and its count of each kind.

use std::io::Write;

use gridcheck_read::printable;
use gridcheck_run::{Group, GroupTable};
use unicode_width::UnicodeWidthStr;

use super::console::Printer;

/// A longer value sticks out of its column, lest every row be padded to its width.
const WIDEST: usize = 120;

pub fn print_groups(GroupTable { keys, kinds, groups }: GroupTable, out: &mut Printer) {
    if groups.is_empty() {
        return;
    }
    let header = (keys.iter().map(|key| printable(key)))
        .chain(["grids", "valid", "share"].map(String::from))
        .chain(kinds.iter().map(|kind| kind.name()));
    let header = Vec::from_iter(header);
    // The rows are made twice, to measure and to print them, since all of them may not fit in memory.
    let rows = || std::iter::once(header.clone()).chain(groups.iter().map(row));
    let mut widths = vec![0; header.len()];
    for row in rows() {
        for (width, text) in widths.iter_mut().zip(&row) {
            if text.width() <= WIDEST {
                *width = text.width().max(*width);
            }
        }
    }
    for row in rows() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, width))| {
            let padding = " ".repeat(width.saturating_sub(text.width()));
            if column < keys.len() { format!("{text}{padding}") } else { padding + text }
        });
        _ = writeln!(out, "{}", Vec::from_iter(cells).join("  "));
    }
}

fn row(Group { values, grids, valid, share, failures }: Group) -> Vec<String> {
    let shown = |value: &String| if value.is_empty() { "(none)".into() } else { printable(value) };
    (values.iter().map(shown))
        .chain([grids.to_string(), valid.to_string(), share])
        .chain(failures.iter().map(u64::to_string))
        .collect()
}
