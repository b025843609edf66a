//! A table with one cell in each column, as the CSV that it would be exported to.

use std::io::{self, BufRead, Cursor, Read};

use super::column::ColumnValues;
use super::file::File;
use crate::grid::failure::reports_failure;
use crate::grid::line::split::write_cell;

const ROWS_AT_ONCE: usize = 512;

pub struct Export {
    file: File,
    indexes: Vec<usize>,
    next_piece: usize,
    /// The columns of the current piece, and how many of its rows are left.
    columns: Vec<ColumnValues>,
    rows_left: usize,
    text: Cursor<String>,
}

impl Export {
    pub fn new(file: File) -> Self {
        let name = |index: usize| file.leaves[index].names().collect::<String>();
        // pandas stores its index last. One that has a name comes first in a CSV, and one that
        // has none only numbers the rows.
        let mut indexes = Vec::from_iter(
            (0..file.leaves.len()).filter(|&index| !name(index).starts_with("__index_level_")),
        );
        let index_names = file.index_names();
        indexes.sort_by_key(|&index| !index_names.contains(&name(index)));
        let headings = indexes.iter().map(|&index| heading(&name(index), index));
        let header = Vec::from_iter(headings).join(",") + "\n";
        Self {
            file,
            indexes,
            next_piece: 0,
            columns: Vec::new(),
            rows_left: 0,
            text: Cursor::new(header),
        }
    }

    fn next_rows(&mut self) -> parquet::errors::Result<String> {
        if self.rows_left == 0 {
            let rows;
            (self.columns, rows) = self.file.piece(self.next_piece, &self.indexes)?;
            (self.rows_left, self.next_piece) = (rows.len(), self.next_piece + 1);
        }
        let (rows, mut text) = (self.rows_left.min(ROWS_AT_ONCE), String::new());
        self.columns.iter_mut().try_for_each(|column| column.decode(rows))?;
        self.rows_left -= rows;
        for _ in 0..rows {
            for (place, column) in self.columns.iter_mut().enumerate() {
                text.push_str(if place > 0 { "," } else { "" });
                // A row of nulls is a row, where a line of nothing but commas would be padding.
                write_cell(
                    column.scalar().text().filter(|cell| !cell.is_empty()).unwrap_or("null"),
                    &mut text,
                );
            }
            text.push('\n');
        }
        Ok(text)
    }
}

/// A column's name is never a cell, though it may be written like one, as pandas' `0` is. So each
/// becomes a word such as `column_0`, which is no number, blank or sign.
fn heading(name: &str, index: usize) -> String {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_plain && !reports_failure(name) {
        format!("column_{name}")
    } else {
        format!("column_{}", index + 1)
    }
}

impl Read for Export {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.fill_buf()?.is_empty() {
            self.text = Cursor::new(File::guarded(|| self.next_rows()).map_err(io::Error::other)?);
        }
        self.text.read(buffer)
    }
}
