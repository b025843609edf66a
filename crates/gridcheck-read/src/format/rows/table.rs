//! Finds the first table among the rows of a sample, and narrows the layout to its cells.

use super::bare::Bare;
use super::classify::{is_cell, joined};
use super::layout::{Header, Rows};
use crate::cell::WORD;
use crate::cell::number::is_number;
use crate::grid::line::prefix::Prefix;
use crate::grid::line::split::Tokens;
use crate::grid::line::split::filled;
use crate::grid::margins::{Line, Table};
use crate::grid::numbering::counts_from_zero;
use crate::message::Reason;
use crate::options::Options;

pub struct TableLine<'a> {
    pub bare: &'a Bare<'a>,
    pub skip_reason: Option<Reason>,
    pub tokens: Tokens<'a>,
}

impl TableLine<'_> {
    pub fn may_be_row(&self) -> bool {
        self.skip_reason.is_none() && !self.bare.lacks_prefix
    }
}

/// Sets aside empty outer columns and labels. False if more lines could change the outcome.
pub fn narrow(
    layout: &mut Rows,
    lines: &[TableLine],
    is_complete: bool,
    options: &Options,
) -> bool {
    layout.header = match options.header {
        Some(true) => Header::Always,
        Some(false) => Header::Never,
        None => Header::IfWords,
    };
    if layout.is_packed {
        layout.has_row_labels = options.row_labels == Some(true);
        return true;
    }
    let [left, right] = empty_columns(lines, layout.width);
    let (mut table, title, empty_rows) = first_table(layout, lines, left, is_complete, options);
    let rows = table.lines[..table.unbroken].get(usize::from(options.header == Some(true))..);
    let used = layout.width - left - right;
    table.width = unpadded_width(&table, rows.unwrap_or_default(), empty_rows, used);

    let (reading, width) = table.choose();
    let is_framed = reading.header && reading.row_labels;
    let indent = if is_framed { left } else { (layout.width - table.width).saturating_sub(right) };
    // A title as wide as a row is known by its words, lest it pass for a label and blanks.
    let title = if reading.title { table.lines.first().copied() } else { title };
    let wide_title = title
        .filter(|title| filled(title).count() == 1 || options.alphabet.is_any())
        .filter(|_| is_framed || reading.row_labels && !options.blanks_allowed)
        .map(joined);
    let top = table.lines.get(usize::from(reading.title)).copied().unwrap_or_default();
    // A header of words is known anywhere by its look. Any other is known by its text.
    let is_words = !is_framed && !options.alphabet.is_any() && !counts_from_zero(filled(top));
    let labels = (reading.header && !is_words).then(|| filled(top).map(Into::into).collect());
    // A row may read `1 2 3` as well, so such a header is known only by its place.
    let has_numbered_header = reading.header && is_words && filled(top).all(is_number);
    let is_settled = !counts_from_zero(filled(top)) || table.lines.len() > width;

    (layout.width, layout.indent, layout.has_row_labels) = (width, indent, reading.row_labels);
    layout.wide_title = wide_title;
    if has_numbered_header {
        layout.header = Header::Always;
    } else if let (Some(labels), None) = (labels, options.header) {
        layout.header = Header::Labels(labels);
    }
    is_settled
}

/// How many columns on the left, and on the right, are empty in every full line.
fn empty_columns(lines: &[TableLine], width: usize) -> [usize; 2] {
    let is_full = |line: &&TableLine| {
        line.may_be_row() && line.tokens.len() == width && filled(&line.tokens).next().is_some()
    };
    let full = || lines.iter().filter(is_full).map(|line| line.tokens.iter());
    let left = full().map(|tokens| tokens.take_while(|token| token.is_empty()).count());
    let right = full().map(|tokens| tokens.rev().take_while(|token| token.is_empty()).count());
    [left.min(), right.min()].map(Option::unwrap_or_default)
}

/// The first lines that are about as wide as a row, without the `left` empty columns. With them
/// come a title that is padded to that width, and the number of lines of nothing but separators.
fn first_table<'a>(
    layout: &'a Rows,
    lines: &'a [TableLine],
    left: usize,
    is_complete: bool,
    options: &'a Options,
) -> (Table<'a>, Option<Line<'a>>, usize) {
    let is_wide = |line: &&TableLine| line.may_be_row() && line.tokens.len() + 1 >= layout.width;
    let is_title = |row: Line| {
        layout.width > 2
            && filled(row).count() == 1
            && !filled(row).any(|token| is_cell(layout, token, options))
    };
    let has_ruled_top =
        has_ruled_top(&lines[lines.iter().position(|line| is_wide(&line)).unwrap_or(0)..]);
    let lines = lines.iter().filter(|line| line.skip_reason != Some(Reason::Frame));
    let mut lines = lines.skip_while(|line| !is_wide(line)).peekable();
    let (mut rows, mut unbroken, mut title, mut empty_rows) = (Vec::new(), None, None, 0);
    while let Some(line) = lines.next_if(|line| is_wide(line) || line.skip_reason.is_some()) {
        let row = &line.tokens[left.min(line.tokens.len())..];
        if line.skip_reason.is_some() {
            // An empty line parts two bands of a table that is still far too short.
            let is_band = !options.rectangle && rows.len() + 1 < layout.width;
            unbroken = unbroken.or((!rows.is_empty() && !is_band).then_some(rows.len()));
        } else if filled(row).next().is_none() {
            empty_rows += usize::from(unbroken.is_none());
        } else if rows.is_empty() && is_title(row) {
            title = Some(row);
        } else {
            rows.push(row);
        }
    }
    let table = Table {
        is_cut: !is_complete && unbroken.is_none() && lines.peek().is_none(),
        unbroken: unbroken.unwrap_or(rows.len()),
        lines: rows,
        width: layout.width,
        has_empty_rows: empty_rows > 0,
        has_ruled_top,
        may_number_rows: layout.prefix.as_ref().is_some_and(Prefix::may_end_in_number),
        cell_words: &layout.cell_words,
        options,
    };
    (table, title, empty_rows)
}

/// Whether a frame stands under the first line, as in Markdown, but not under the second.
fn has_ruled_top(table: &[TableLine]) -> bool {
    let is_frame =
        |index: usize| table.get(index).is_some_and(|line| line.skip_reason == Some(Reason::Frame));
    is_frame(1) && !is_frame(3)
}

/// How many columns the grid has, when `used` of the table's hold anything. A puzzle's outer
/// rows and columns may be all blank.
fn unpadded_width(table: &Table, rows: &[Line], empty_rows: usize, used: usize) -> usize {
    let (options, width) = (table.options, table.width);
    if used == width || options.rectangle {
        return used;
    }
    let (solid, all) = (rows.len(), rows.len() + empty_rows);
    // Such a puzzle has other blanks too, or symbols that are too large for fewer columns.
    let is_large =
        |token: &str| (used + 1..WORD.into()).contains(&options.alphabet.code(token).into());
    let is_sparse = |row: &Line| {
        filled(row).count() < used || !options.alphabet.is_any() && filled(row).any(is_large)
    };
    let needs_all =
        options.blanks_allowed && !table.is_cut && (solid != used || rows.iter().any(is_sparse));
    let by_rows =
        [needs_all.then_some(all), (!table.is_cut).then_some(solid)].into_iter().flatten();
    // There may be several puzzles, with or without a line of separators between them.
    let divides = |&side: &usize| {
        needs_all && (all.is_multiple_of(side) || (all + 1).is_multiple_of(side + 1))
    };
    let mut sides =
        options.order.into_iter().chain(by_rows).chain((used..=width).rev().filter(divides));
    sides.find(|side| (used..=width).contains(side)).unwrap_or(used)
}
