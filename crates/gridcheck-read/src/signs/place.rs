//! Finds the two cells of each sign.

use gridcheck::Clue;

use super::lines::{
    DELIMITERS, LOWER_IS_LESS, UPPER_IS_LESS, Word, has_sign_between_cells, is_cell_edge,
    is_line_of_signs, is_row_with_signs, may_have_signs, words,
};
use crate::cell::{Alphabet, Grid};
use crate::quote::quote_line;

/// Gives a grid the signs in its lines, if there are any. The text is from its first cell to its last.
pub fn attach_from_text(text: &str, grid: &mut Grid, alphabet: &Alphabet) {
    let lines = || text.split(['\n', '\r']);
    let has_signs = |line| {
        is_line_of_signs(line, alphabet)
            || is_row_with_signs(line, alphabet)
            || has_sign_between_cells(line, alphabet)
    };
    if !alphabet.is_numeric() || !may_have_signs(text) || !lines().any(has_signs) {
        return;
    }
    let (mut signs, mut rows) = (Signs::default(), 0);
    for line in lines() {
        if is_line_of_signs(line, alphabet) {
            signs.add_between(line);
        } else if line.contains(|letter| is_cell_edge(letter, alphabet)) {
            signs.add_row(rows, line);
            rows += 1;
        }
    }
    let keys = Vec::from_iter(0..rows);
    signs.attach(grid, &keys, false, u64::MAX);
}

/// The lines that place the signs of the grids to come. A key is any number that grows from row to row.
#[derive(Default)]
pub struct Signs {
    rows: Vec<DrawnRow>,
    /// The lines of signs since the last row.
    above: Vec<String>,
}

struct DrawnRow {
    key: u64,
    line: String,
    above: Vec<String>,
}

impl Signs {
    /// Whether signs wait for the row under them, which must then be added even if it has none.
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

    pub fn add_row(&mut self, key: u64, line: &str) {
        self.rows.push(DrawnRow { key, line: line.into(), above: std::mem::take(&mut self.above) });
    }

    /// The signs that no row has followed, as the cause of an error.
    pub fn take_stray(&mut self) -> Option<String> {
        self.above.drain(..).next().map(|line| unplaced(&line))
    }

    /// Gives a grid the signs before the key `end`. `keys` has the key of each of its rows.
    pub fn attach(&mut self, grid: &mut Grid, keys: &[u64], has_labels: bool, end: u64) {
        let own = self.rows.partition_point(|row| row.key < end);
        let stray = if end == u64::MAX { self.take_stray() } else { None };
        if own == 0 && stray.is_none() {
            return;
        }
        let clues_of = |row: DrawnRow| {
            let number =
                keys.binary_search(&row.key).ok().filter(|_| keys.len() == grid.widths.len());
            let number = number.ok_or_else(|| unplaced(row.above.first().unwrap_or(&row.line)))?;
            row.clues(number, grid.widths[number], has_labels)
        };
        let clues = self.rows.drain(..own).map(clues_of).collect::<Result<Vec<_>, _>>();
        let signs = stray.map_or(clues, Err).map(|clues| clues.concat());
        grid.places.get_or_insert_default().signs = Some(signs);
    }
}

impl DrawnRow {
    /// The signs in and above a row that has this index and so many cells.
    fn clues(&self, row: usize, width: usize, has_label: bool) -> Result<Vec<Clue>, String> {
        let label = self.line.find(':').map_or(0, |at| self.line[..=at].chars().count());
        let all = words(&self.line).filter(|word| word.columns.start >= label);
        let all =
            all.skip(usize::from(has_label && label == 0)).skip_while(|word| word.text == ">");
        let all = Vec::from_iter(all);
        let cells = Vec::from_iter(all.iter().filter(|word| !word.is_sign()));
        let (mut clues, mut column) = (Vec::new(), 0);
        for (index, word) in all.iter().enumerate() {
            if !word.is_sign() {
                column += 1;
                continue;
            }
            let is_between =
                cells.len() == width && (1..width).contains(&column) && !all[index - 1].is_sign();
            match word.text {
                "<" if is_between => clues.push(less((row, column - 1), (row, column))?),
                ">" if is_between => clues.push(less((row, column), (row, column - 1))?),
                _ => return Err(unplaced(&self.line)),
            }
        }
        for line in &self.above {
            let is_placed = row > 0 && cells.len() == width && self.above.len() == 1;
            let is_by_field = line.contains(DELIMITERS);
            for sign in words(line).filter(Word::is_sign) {
                let column = cell_under(&sign, is_by_field, &cells).filter(|_| is_placed);
                let column = column.ok_or_else(|| unplaced(line))?;
                let (upper, lower) = ((row - 1, column), (row, column));
                clues.push(match sign.text {
                    text if text.starts_with(UPPER_IS_LESS) => less(upper, lower)?,
                    text if text.starts_with(LOWER_IS_LESS) => less(lower, upper)?,
                    _ => return Err(unplaced(line)),
                });
            }
        }
        Ok(clues)
    }
}

/// The one cell that lies under a sign, or at most one column to its side.
fn cell_under(sign: &Word, is_by_field: bool, cells: &[&Word]) -> Option<usize> {
    let is_left = |cell: &&Word| match is_by_field {
        true => cell.field < sign.field,
        false => cell.columns.end < sign.columns.start,
    };
    let is_not_right = |cell: &&Word| match is_by_field {
        true => cell.field <= sign.field,
        false => cell.columns.start <= sign.columns.end,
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
