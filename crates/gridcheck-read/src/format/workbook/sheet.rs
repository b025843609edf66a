//! The cells of one sheet, as the CSV that a spreadsheet would export.

use calamine::Data;

use super::size::{MOST_TEXT_MIB, too_large};
use super::source::Sheet;
use crate::cell::Words;
use crate::cell::address::{CellRange, column_letters};
use crate::cell::missing::{Lost, is_error_value};
use crate::grid::line::split::write_cell;
use crate::message::{Message, Setting, message};
use crate::text::{on_one_line, trim};

/// The most cells, empty ones too, between the first and the last of a sheet.
const MOST_SPAN: u64 = 1 << 22;
/// No spreadsheet has more rows than this.
const MOST_ROWS: u32 = 1 << 24;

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

    pub fn add(&mut self, place: (u32, u32), value: &Data) -> Result<(), Message> {
        let text = match value {
            Data::Float(number) => shown_number(*number),
            Data::Int(number) => shown_number(*number as f64),
            Data::DateTime(time) if time.is_duration() => {
                format!("PT{}S", (time.as_f64() * 86_400.0).round())
            }
            Data::DateTime(time) => match time.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
                }
            },
            Data::Error(error) if !is_error_value(&error.to_string()) => "#VALUE!".into(),
            Data::Error(_) | Data::Bool(_) | Data::Empty => value.to_string(),
            Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => text.clone(),
        };
        self.add_text(place, &text)
    }

    pub fn add_text(&mut self, place: (u32, u32), text: &str) -> Result<(), Message> {
        let text = trim(text);
        if text.is_empty() || self.range.is_some_and(|range| range.with(place) != range) {
            return Ok(());
        }
        let span = *self.span.insert(self.span.unwrap_or(CellRange::of_cell(place)).with(place));
        let len = |(first, last): (u32, u32)| u64::from(last - first) + 1;
        if len(span.rows).saturating_mul(len(span.columns)) > MOST_SPAN || span.rows.1 > MOST_ROWS {
            return Err(message![
                format!(
                    "{span} is past the limit of {MOST_SPAN} cells for a sheet; name fewer with "
                ),
                Setting::Range
            ]);
        }
        self.bytes += text.len();
        if self.bytes > MOST_TEXT_MIB << 20 {
            return Err(too_large(&format!(
                "has a sheet with more than {MOST_TEXT_MIB} MiB of text"
            ))
            .into());
        }
        self.cells.push((place, self.texts.len()));
        self.texts.push(text);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Option<Sheet>, Message> {
        let Some(span) = self.span.filter(|_| !self.cells.is_empty()) else { return Ok(None) };
        self.cells.sort_unstable();
        let (mut text, (left, right)) = ("\n".repeat(span.rows.0 as usize), span.columns);
        let loss = self.cells.iter().find_map(|&((row, column), index)| {
            let why = Lost::of(self.texts.get(index))?.why();
            Some(format!("{}{} {why}", column_letters(column as usize), row + 1))
        });
        let mut cells = self.cells.iter().peekable();
        for row in span.rows.0..=span.rows.1 {
            for column in left..=right {
                match cells.next_if(|(place, _)| *place == (row, column)) {
                    Some(&(_, index)) if left < right => {
                        write_cell(self.texts.get(index), &mut text)
                    }
                    Some(&(_, index)) => text += &on_one_line(self.texts.get(index)),
                    None => {}
                }
                text.push(if column == right { '\n' } else { ',' });
            }
        }
        match cells.next() {
            Some(&(place, _)) => {
                Err(format!("the sheet has {} twice", CellRange::of_cell(place)).into())
            }
            None => Ok(Some(Sheet { text, columns: span.columns, loss })),
        }
    }
}

/// A number as a spreadsheet shows it, which is to 15 digits.
fn shown_number(number: f64) -> String {
    match format!("{number:.14e}").parse::<f64>() {
        Ok(shown) if shown.abs() < 1e15 => shown.to_string(),
        _ => Lost::Digits.text().into(),
    }
}
