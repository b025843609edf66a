//! Finds the two cells of each sign.

use gridcheck::Clue;

use super::lines::{DELIMITERS, LOWER_IS_LESS, UPPER_IS_LESS, Word, seems_line_of_signs, words};
use crate::cell::{BLANK, Cells, Grid, Mark, WORD};
use crate::message::quote_line;
use crate::text::{self, is_bar};

/// So much of every row is kept, in case signs follow it.
const ROW_BYTES_KEPT: usize = 256;

/// Follows the lines of a text, and keeps those that place signs.
#[derive(Default)]
pub struct Signs {
    /// The lines of signs since the last row.
    above: Vec<String>,
    /// The start of the last row's line, and maybe more lines.
    last_row: Vec<u8>,
}

/// A row that has signs in it or above it.
pub struct DrawnRow {
    line: String,
    /// The lines of signs above it, and the row above those.
    above: Vec<String>,
    upper_row: String,
}

/// How the signs of a row are laid out, from least to most telling.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Drawing {
    #[default]
    None,
    BetweenCells,
    /// A field may lie between each two cells, as in `1,<,2,,3`.
    InColumns,
}

impl Drawing {
    pub fn of(row: Option<&DrawnRow>) -> Self {
        let Some(DrawnRow { line, .. }) = row else { return Self::None };
        let has_fields = line.contains(DELIMITERS) || line.contains(is_bar);
        let cells = cells_of_row(line, false);
        let skips_field = |pair: &[Word]| pair[1].field > pair[0].field + 1;
        if has_fields && cells.windows(2).all(skips_field) {
            Self::InColumns
        } else {
            Self::BetweenCells
        }
    }
}

impl Signs {
    /// Whether signs wait for the row under them, which is then drawn even if it has none.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        !self.above.is_empty()
    }

    pub fn add_between(&mut self, line: &str) {
        // Two such lines are as wrong as any more.
        if self.above.len() < 2 {
            self.above.push(line.into());
        }
    }

    pub fn drawn_row(&mut self, line: &str) -> Box<DrawnRow> {
        let upper_row = text::decode(&self.last_row[..text::line_at(&self.last_row, 0).0]).into();
        DrawnRow { line: line.into(), above: std::mem::take(&mut self.above), upper_row }.into()
    }

    /// Is told of every row, after any [`drawn_row`](Self::drawn_row), by the text that starts with it.
    #[inline]
    pub fn note_row(&mut self, bytes: &[u8]) {
        bytes[..bytes.len().min(ROW_BYTES_KEPT)].clone_into(&mut self.last_row);
    }

    /// The signs that no row has followed, as the cause of an error.
    pub fn take_stray(&mut self) -> Option<String> {
        self.above.drain(..).next().map(|line| unplaced(&line))
    }
}

/// Gives a grid the signs of its rows, if they have any.
pub fn attach<'r>(
    grid: &mut Grid,
    rows: impl ExactSizeIterator<Item = Option<&'r DrawnRow>> + Clone,
    has_labels: bool,
) {
    if rows.clone().all(|row| row.is_none()) {
        return;
    }
    if rows.clone().any(|row| Drawing::of(row) == Drawing::InColumns) && has_sign_columns(grid) {
        drop_sign_columns(grid);
    }
    let has_all_rows = rows.len() == grid.widths.len();
    let clues_of = |(index, row): (usize, &DrawnRow)| {
        if !has_all_rows {
            return Err(unplaced(row.above.first().unwrap_or(&row.line)));
        }
        let width = grid.widths[index];
        let across = clues_in_row(&row.line, index, width, has_labels)?;
        Ok([across, row.clues_above(index, width, has_labels)?].concat())
    };
    let drawn = rows.enumerate().filter_map(|(index, row)| Some((index, row?)));
    let clues = drawn.map(clues_of).collect::<Result<Vec<_>, _>>();
    grid.places.get_or_insert_default().signs = Some(clues.map(|clues| clues.concat()));
}

/// Whether signs have columns of their own, as in `1,<,2,,3`. Those have been read as blanks.
pub fn has_sign_columns(grid: &Grid) -> bool {
    let order = grid.widths.len();
    let Some(width) = grid.width().filter(|&width| order > 1 && width == 2 * order - 1) else {
        return false;
    };
    let mut between = grid.cells.codes.chunks(width).flat_map(|row| row.iter().skip(1).step_by(2));
    between.all(|&code| code == BLANK)
}

fn drop_sign_columns(grid: &mut Grid) {
    let order = grid.widths.len();
    let is_for_signs = |index: usize| index % (2 * order - 1) % 2 == 1;
    let (mut cells, mut start) = (Cells::default(), Mark::default());
    for (index, &code) in grid.cells.codes.iter().enumerate() {
        let end = Mark { codes: index + 1, words: start.words + usize::from(code == WORD) };
        if !is_for_signs(index) {
            cells.extend(&grid.cells, start, end);
        }
        start = end;
    }
    (grid.cells, grid.widths) = (cells, vec![order; order]);
    if let Some(places) = &mut grid.places {
        places.columns = places.columns.drain(..).step_by(2).collect();
    }
}

/// The cells and the signs of a row, without its label or the marks of a quotation.
fn words_of_row(line: &str, has_label: bool) -> Vec<Word<'_>> {
    let label = line.rfind([':', '：']).map_or(0, |at| line[..at].chars().count() + 1);
    let all = words(line).filter(|word| word.columns.start >= label);
    all.skip(usize::from(has_label && label == 0)).skip_while(|word| word.text == ">").collect()
}

fn cells_of_row(line: &str, has_label: bool) -> Vec<Word<'_>> {
    words_of_row(line, has_label).into_iter().filter(|word| !word.is_sign()).collect()
}

/// The signs in a row that has this index and so many cells.
fn clues_in_row(
    line: &str,
    row: usize,
    width: usize,
    has_label: bool,
) -> Result<Vec<Clue>, String> {
    let all = words_of_row(line, has_label);
    let is_whole = all.iter().filter(|word| !word.is_sign()).count() == width;
    let (mut clues, mut column) = (Vec::new(), 0);
    for (index, word) in all.iter().enumerate() {
        if !word.is_sign() {
            column += 1;
            continue;
        }
        let is_between = is_whole && (1..width).contains(&column) && !all[index - 1].is_sign();
        match word.text {
            "<" if is_between => clues.push(less((row, column - 1), (row, column))?),
            ">" if is_between => clues.push(less((row, column), (row, column - 1))?),
            _ => return Err(unplaced(line)),
        }
    }
    Ok(clues)
}

impl DrawnRow {
    /// The signs above a row that has this index and so many cells.
    fn clues_above(&self, row: usize, width: usize, has_label: bool) -> Result<Vec<Clue>, String> {
        let Some(line) = self.above.first() else { return Ok(Vec::new()) };
        let lower = cells_of_row(&self.line, has_label);
        let upper = cells_of_row(&self.upper_row, has_label);
        if row == 0 || lower.len() != width || self.above.len() > 1 {
            return Err(unplaced(line));
        }
        let bars = |line: &str| line.matches(is_bar).count();
        let has_cell_in_each_field = lower.is_sorted_by(|left, right| left.field < right.field);
        let is_by_field =
            line.contains(DELIMITERS) || has_cell_in_each_field && bars(line) == bars(&self.line);
        let is_quoted = self.line.trim_start().starts_with('>');

        let mut clues = Vec::new();
        for sign in words(line).skip_while(|word| is_quoted && word.text == ">") {
            if !sign.is_sign() && !seems_line_of_signs(sign.text) {
                continue;
            }
            let column = cell_at(&sign, is_by_field, &lower, 0).ok_or_else(|| unplaced(line))?;
            if !is_by_field && upper.len() == width {
                // The first row of a text may have lost its indent.
                let indent = lower[0].columns.start.saturating_sub(upper[0].columns.start);
                let agrees = |shift| cell_at(&sign, is_by_field, &upper, shift) == Some(column);
                if !agrees(0) && !agrees(indent) {
                    return Err(unplaced(line));
                }
            }
            let (upper, lower) = ((row - 1, column), (row, column));
            clues.push(match sign.text {
                text if text.starts_with(UPPER_IS_LESS) => less(upper, lower)?,
                text if text.starts_with(LOWER_IS_LESS) => less(lower, upper)?,
                _ => return Err(unknown(line)),
            });
        }
        Ok(clues)
    }
}

/// The one cell in a sign's column, or at most one column to its side, once the row is shifted right.
fn cell_at(sign: &Word, is_by_field: bool, cells: &[Word], shift: usize) -> Option<usize> {
    let is_left = |cell: &Word| match is_by_field {
        true => cell.field < sign.field,
        false => cell.columns.end + shift < sign.columns.start,
    };
    let is_not_right = |cell: &Word| match is_by_field {
        true => cell.field <= sign.field,
        false => cell.columns.start + shift <= sign.columns.end,
    };
    let (first, end) = (cells.partition_point(is_left), cells.partition_point(is_not_right));
    (first + 1 == end).then_some(first)
}

fn less(low: (usize, usize), high: (usize, usize)) -> Result<Clue, String> {
    Clue::less(low, high).map_err(|error| format!("has a sign that cannot be used: {error}"))
}

fn unplaced(line: &str) -> String {
    format!("has a sign that stands between no two cells, in {}", quote_line(line.trim_end()))
}

fn unknown(line: &str) -> String {
    let line = quote_line(line.trim_end());
    format!("has a sign between two rows that is neither ^ nor v, in {line}")
}
