//! Draws a grid, or a window of it, with the cells at fault in brackets.

use std::collections::HashSet;
use std::ops::Range;

use anstyle::Style;
use gridcheck_read::{commonest, printable};
use gridcheck_run::{Case, Checkers};
use unicode_width::UnicodeWidthStr;

/// The largest grid that is drawn whole, and the side of the window on a larger one.
const WHOLE: usize = 25;
const WINDOW: usize = 10;
const LONGEST_CELL: usize = 12;

pub struct Picture<'a> {
    case: &'a Case,
    /// The rows and columns that are drawn, which lie around the first cell at fault.
    window: Option<(Range<usize>, Range<usize>)>,
    marked: HashSet<(usize, usize)>,
}

impl<'a> Picture<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self { case, window: None, marked: HashSet::new() }
    }

    pub fn mark(&mut self, cells: &[(usize, usize)]) {
        let Some(&first) = cells.first() else { return };
        let (rows, columns) =
            self.window.get_or_insert_with(|| around(first, &self.case.grid.widths));
        self.marked.extend(
            cells.iter().filter(|(row, column)| rows.contains(row) && columns.contains(column)),
        );
    }

    pub fn draw(self, checkers: &mut Checkers, marked_style: Style) -> String {
        let Self { case, window, marked } = self;
        let (widths, alphabet) = (&case.grid.widths, &checkers.policy.alphabet);
        let usual = commonest(widths.iter().copied()).unwrap_or(0);
        let widest = widths.iter().copied().max().unwrap_or(0);
        let odd_row = widths
            .iter()
            .position(|&width| width != usual)
            .map(|row| (row, widths[row].min(usual)));
        let (rows, columns) = window.unwrap_or_else(|| around(odd_row.unwrap_or_default(), widths));
        if columns.is_empty() {
            return String::new();
        }

        let mut start: usize = widths[..rows.start].iter().sum();
        let mut texts: Vec<Vec<String>> = Vec::new();
        for &width in &widths[rows.clone()] {
            let shown = columns.start..columns.end.min(width);
            texts.push(
                shown
                    .map(|column| shorten(&case.cell_text(start + column, false, alphabet)))
                    .collect(),
            );
            start += width;
        }
        let size = texts.iter().flatten().map(|text| text.width()).max().unwrap_or(1);
        let (row_name, column_name) =
            (|row| shorten(&case.row_name(row, 1)), |column| shorten(&case.column_name(column, 1)));
        let size = columns.clone().map(|column| column_name(column).width()).fold(size, usize::max);
        let margin = rows.clone().map(|row| row_name(row).width()).fold(0, usize::max) + 2;
        let checker = case.grid.order().and_then(|order| checkers.get(order, false).ok());
        let (box_rows, box_columns) =
            checker.and_then(|checker| checker.box_shape()).unwrap_or((usize::MAX, usize::MAX));
        let line = |label: String, edge: char, cell: &dyn Fn(usize) -> String| {
            let mut line = format!("{label:>margin$} ");
            for column in columns.clone() {
                line.extend((column == columns.start || column % box_columns == 0).then_some(edge));
                line += &cell(column);
            }
            line.trim_end().to_owned() + "\n"
        };

        let mut out = String::from("\n");
        if rows.len() < widths.len() || columns.len() < widest {
            let [top, bottom] = [rows.start, rows.end - 1].map(row_name);
            let [left, right] = [columns.start, columns.end - 1].map(column_name);
            out += &format!("  rows {top} to {bottom} and columns {left} to {right}:\n");
        }
        out += &line(String::new(), ' ', &|column| format!(" {:>size$} ", column_name(column)));
        for (row, texts) in rows.clone().zip(&texts) {
            if row == rows.start || row % box_rows == 0 {
                out += &line(String::new(), '+', &|_| "-".repeat(size + 2));
            }
            out += &line(row_name(row), '|', &|column| {
                let text = texts.get(column - columns.start).map_or("", String::as_str);
                let padding = " ".repeat(size - text.width());
                match marked.contains(&(row, column)) {
                    true => format!("{padding}{marked_style}[{text}]{marked_style:#}"),
                    false => format!("{padding} {text} "),
                }
            });
        }
        out
    }
}

fn around((row, column): (usize, usize), widths: &[usize]) -> (Range<usize>, Range<usize>) {
    (
        range_around(row, widths.len()),
        range_around(column, widths.iter().copied().max().unwrap_or(0)),
    )
}

fn range_around(centre: usize, len: usize) -> Range<usize> {
    if len <= WHOLE {
        return 0..len;
    }
    let start = centre.saturating_sub(WINDOW / 3).min(len - WINDOW);
    start..start + WINDOW
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_CELL) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
