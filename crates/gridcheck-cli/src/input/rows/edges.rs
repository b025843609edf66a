//! Finds what lies around the cells of a table: labels along the top and left, and empty columns.

use std::borrow::Cow;
use std::collections::HashSet;

use gridcheck_common::{BLANK, WORD};

use super::Layout;
use super::detect::filled;
use crate::input::Options;
use crate::input::split::Tokens;

type Row<'a> = &'a [Cow<'a, str>];

/// The first run of lines that are about as wide as a row.
struct Block<'a> {
    /// Without the empty columns on the left.
    rows: Vec<Row<'a>>,
    /// Lines of nothing but separators, among them or beside them.
    empty: usize,
    /// The sample ends in it, so it may have more rows.
    is_cut: bool,
}

/// Narrows the layout to the cells. False if more lines could still show that the first is a header.
pub(super) fn find(
    layout: &mut Layout,
    table: &[Option<Tokens>],
    complete: bool,
    options: &Options,
) -> bool {
    if layout.packed {
        return true;
    }
    let width = layout.width;
    let wide = || table.iter().flatten().filter(|t| t.len() == width && filled(t).next().is_some());
    let left =
        wide().map(|tokens| tokens.iter().take_while(|t| t.is_empty()).count()).min().unwrap_or(0);

    let is_wide =
        |line: &Option<Tokens>| line.as_ref().is_some_and(|tokens| tokens.len() + 1 >= width);
    let start = table.iter().position(is_wide).unwrap_or(0);
    let run = table[start..].iter().take_while(|line| is_wide(line)).flatten();
    let is_title = |row: &Row| {
        width > 2 && filled(row).count() == 1 && !filled(row).any(|t| layout.is_cell(t, options))
    };
    let lines: Vec<Row> = run.map(|tokens| &tokens[left.min(tokens.len())..]).collect();
    let is_cut = !complete && start + lines.len() == table.len();
    let rows: Vec<Row> = lines.iter().copied().filter(|row| filled(row).next().is_some()).collect();
    let empty = lines.len() - rows.len();
    let block = Block { rows: rows.into_iter().skip_while(is_title).collect(), empty, is_cut };

    // A title such as "Grid 1" may be as wide as a small grid, so the labels may be one line down.
    let labelled =
        (0..2).find_map(|top| Some((top, labelled_order(layout, &block, top, options)?)));
    if let Some((top, order)) = labelled {
        layout.header = Some(filled(block.rows[top]).map(Into::into).collect());
        (layout.row_labels, layout.indent, layout.width) = (true, left, order);
        return true;
    }
    let right = wide()
        .map(|tokens| tokens.iter().rev().take_while(|t| t.is_empty()).count())
        .min()
        .unwrap_or(0);
    layout.width = unpadded(&block, width - left - right, width, options);
    layout.indent = (width - layout.width).saturating_sub(right);

    let Some((&top, below)) = block.rows.split_first() else { return true };
    let side = layout.width;
    let has_zero = |row: &Row| filled(row).any(|token| token == "0");
    let zero_is_no_cell = options.alphabet.code("0") == BLANK && !options.blanks_allowed;
    let from_zero =
        |labels: &[&str]| zero_is_no_cell && labels.first() == Some(&"0") && counts(labels);
    let down: Vec<&str> =
        block.rows.iter().map(|row| row.first().map_or("", |token| &**token)).collect();
    let all_words = down.iter().all(|label| !layout.is_cell(label, options));
    let named_rows = all_words || from_zero(&down) || options.any_labels() && counts(&down);
    if named_rows && down.len() > 1 && block.holds(down.len(), side.saturating_sub(1)) {
        (layout.row_labels, layout.width) = (true, side - 1);
    } else if from_zero(&filled(top).collect::<Vec<_>>()) && !below.iter().any(has_zero) {
        if !below.is_empty() && block.holds(below.len(), side) {
            layout.header = Some(filled(top).map(Into::into).collect());
        }
        return below.len() >= side;
    }
    true
}

impl Block<'_> {
    /// Whether this many rows are, or may grow to be, a square of this order.
    fn holds(&self, rows: usize, order: usize) -> bool {
        order > 1 && (rows == order || self.is_cut && rows < order)
    }
}

/// The order of the grid under line `top`, if that line and the first column are labels.
fn labelled_order(layout: &Layout, block: &Block, top: usize, options: &Options) -> Option<usize> {
    let (&line, below) = block.rows.get(top..)?.split_first()?;
    let mut across: Vec<&str> = line.iter().map(|token| &**token).collect();
    let has_corner = line.len() >= below.first()?.len();
    let corner = if has_corner && !across.is_empty() { across.remove(0) } else { "" };
    while across.pop_if(|label| label.is_empty()).is_some() {}
    let order = across.len();
    // Further grids may follow with no blank line, each under its own labels.
    let rows: Vec<Row> =
        below.iter().copied().take_while(|row| !filled(row).eq(filled(line))).take(order).collect();
    if !block.holds(rows.len(), order)
        || rows.len() < 2
        || !rows.iter().any(|row| row.len() > order)
    {
        return None;
    }
    let down: Vec<&str> = rows.iter().map(|row| row.first().map_or("", |token| &**token)).collect();
    let inside: HashSet<&str> =
        rows.iter().flat_map(|row| filled(row.get(1..).unwrap_or_default())).collect();
    let is_word = |label: &&str| match options.any_labels() {
        // With blanks allowed, a line of unused labels could be a row.
        true => {
            !options.blanks_allowed
                && !inside.contains(label)
                && options.alphabet.code(label) != BLANK
        }
        false => !layout.is_cell(label, options),
    };
    let are_labels = |labels: &[&str]| counts(labels) || labels.iter().all(is_word);
    let corner_is_no_cell = corner.is_empty() || !options.any_labels() && is_word(&corner);
    (corner_is_no_cell && are_labels(&across) && are_labels(&down)).then_some(order)
}

/// Whether labels count up from 0 or 1, with the same text around each number.
fn counts(labels: &[&str]) -> bool {
    let parts = |label: &'_ str| {
        let start = label.find(|letter: char| letter.is_ascii_digit())?;
        let (before, rest) = label.split_at(start);
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        Some((digits.parse::<usize>().ok()?, format!("{before}#{after}")))
    };
    let Some((first @ (0 | 1), around)) = labels.first().and_then(|label| parts(label)) else {
        return false;
    };
    labels.iter().zip(first..).all(|(label, number)| parts(label) == Some((number, around.clone())))
}

/// How many columns the grid has, when `used` of `width` hold anything.
fn unpadded(block: &Block, used: usize, width: usize, options: &Options) -> usize {
    let possible = |side: &usize| (used..=width).contains(side);
    if used == width {
        return width;
    }
    let (solid, all) = (block.rows.len(), block.rows.len() + block.empty);
    // A puzzle's last rows and columns may be all blank. Then it has other blanks, or larger symbols.
    let is_sparse = |row: &Row| {
        let is_large = |token: &str| {
            Some(options.alphabet.code(token)).is_some_and(|c| c != WORD && usize::from(c) > used)
        };
        filled(row).count() < used || !options.any_labels() && filled(row).any(is_large)
    };
    let needs_all = options.blanks_allowed && (solid != used || block.rows.iter().any(is_sparse));
    let by_rows =
        [needs_all.then_some(all), Some(solid)].into_iter().flatten().filter(|_| !block.is_cut);
    // Several puzzles, with or without a line of separators between them.
    let divides = |&side: &usize| {
        needs_all
            && !block.is_cut
            && (all.is_multiple_of(side) || (all + 1).is_multiple_of(side + 1))
    };
    options
        .order
        .into_iter()
        .chain(by_rows)
        .chain((used..=width).rev().filter(divides))
        .find(possible)
        .unwrap_or(used)
}
