//! The cells of one sheet, as the CSV that a spreadsheet would export.

use std::io::Cursor;

use calamine::Data;

use super::size::{MOST_TEXT_MIB, too_large};
use crate::address::CellRange;
use crate::cell::Words;
use crate::options::Options;
use crate::source::Source;
use crate::text::{LINE_SEPARATOR, trim};

/// The most cells, empty ones too, between the first and the last of a sheet.
const MOST_SPAN: u64 = 1 << 22;
/// No spreadsheet has more rows than this.
const MOST_ROWS: u32 = 1 << 24;

/// Its line numbers are the sheet's row numbers.
pub struct Sheet {
    text: String,
    span: CellRange,
}

impl Sheet {
    /// The source to read, and the options to read it with.
    pub fn open<'a>(self, options: Options<'a>) -> Result<(Source<'static>, Options<'a>), String> {
        let mut source = Source::new(Box::new(Cursor::new(self.text)));
        source.is_sheet = true;
        let (left, right) = self.span.columns;
        match options.delimiter {
            // One column is lines of text, which may have a delimiter of their own.
            _ if left == right => Ok((source, options)),
            Some(_) => Err("--delimiter is for text, but this sheet has columns".into()),
            None => {
                let sheet_column = Some(left as usize);
                Ok((source, Options { delimiter: Some(','), sheet_column, ..options }))
            }
        }
    }
}

/// The cells that hold something, as they are found.
pub struct SheetCells {
    range: Option<CellRange>,
    span: Option<CellRange>,
    /// The row and column of each, and the index of its text.
    cells: Vec<((u32, u32), usize)>,
    texts: Words,
    bytes: usize,
}

impl SheetCells {
    pub fn new(range: Option<CellRange>) -> Self {
        Self { range, span: range, cells: Vec::new(), texts: Words::default(), bytes: 0 }
    }

    pub fn add(&mut self, place: (u32, u32), value: &Data) -> Result<(), String> {
        match value {
            Data::String(text) => self.add_text(place, text),
            // This is how a spreadsheet shows that it has lost digits.
            Data::Float(number) if *number >= 1e16 => {
                self.add_text(place, &format!("{number:E}").replace('E', "E+"))
            }
            _ => self.add_text(place, &value.to_string()),
        }
    }

    pub fn add_text(&mut self, place: (u32, u32), text: &str) -> Result<(), String> {
        let text = trim(text);
        if text.is_empty() || self.range.is_some_and(|range| range.with(place) != range) {
            return Ok(());
        }
        let span = *self.span.insert(self.span.unwrap_or(CellRange::of_cell(place)).with(place));
        let len = |(first, last): (u32, u32)| u64::from(last - first) + 1;
        if len(span.rows).saturating_mul(len(span.columns)) > MOST_SPAN || span.rows.1 > MOST_ROWS {
            return Err(format!(
                "{span} is past the limit of {MOST_SPAN} cells for a sheet; name fewer with --range"
            ));
        }
        self.bytes += text.len();
        if self.bytes > MOST_TEXT_MIB << 20 {
            return Err(too_large(&format!(
                "has a sheet with more than {MOST_TEXT_MIB} MiB of text"
            )));
        }
        self.cells.push((place, self.texts.len()));
        self.texts.push(&text.replace("\r\n", "\n"));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Option<Sheet>, String> {
        let Some(span) = self.span.filter(|_| !self.cells.is_empty()) else { return Ok(None) };
        self.cells.sort_unstable();
        let (mut text, (left, right)) = ("\n".repeat(span.rows.0 as usize), span.columns);
        let mut cells = self.cells.iter().peekable();
        for row in span.rows.0..=span.rows.1 {
            for column in left..=right {
                if let Some(&(_, index)) = cells.next_if(|(place, _)| *place == (row, column)) {
                    write_cell(self.texts.get(index), left < right, &mut text);
                }
                text.push(if column == right { '\n' } else { ',' });
            }
        }
        match cells.next() {
            Some(&(place, _)) => Err(format!("the sheet has {} twice", CellRange::of_cell(place))),
            None => Ok(Some(Sheet { text, span })),
        }
    }
}

fn write_cell(cell: &str, has_neighbours: bool, text: &mut String) {
    let letters = cell.chars().map(|c| if matches!(c, '\n' | '\r') { LINE_SEPARATOR } else { c });
    // Without quotes, `1 2` or `|` would not be exactly one cell, and the addresses would shift.
    let is_plain = |c: char| c.is_alphanumeric() || ".-+_#/".contains(c);
    if has_neighbours && !cell.chars().all(is_plain) {
        text.push('"');
        letters.for_each(|c| text.extend(std::iter::repeat_n(c, 1 + usize::from(c == '"'))));
        text.push('"');
    } else {
        text.extend(letters);
    }
}
