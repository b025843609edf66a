//! Opens a workbook, and hands out its sheets.

use std::fmt::Display;
use std::io::Cursor;
use std::sync::Arc;

use calamine::{Data, DataType, Ods, Reader, SheetType, Sheets, Xls, XlsError, XlsOptions, Xlsx};
use zip::ZipArchive;

use super::sheet::{Sheet, SheetCells};
use super::size::{self, MOST_FILE_MIB, MOST_HELD_CELLS};
use crate::address::CellRange;
use crate::panics::caught;
use crate::path::titles;
use crate::quote::{printable, quote};
use crate::source::Source;

type Bytes = Cursor<Arc<[u8]>>;

pub struct Workbook(Sheets<Bytes>);

impl Workbook {
    /// `None` if the source is no workbook. Nothing has been taken from it then.
    pub fn open(source: &mut Source) -> Result<Option<Self>, String> {
        let is_zip = source.starts_with(b"PK\x03\x04");
        if !is_zip && !source.starts_with(b"\xd0\xcf\x11\xe0") {
            return Ok(None);
        }
        source.fill((MOST_FILE_MIB << 20) + 1);
        // A zip file has the names of its parts in plain text.
        let has = |name: &str| memchr::memmem::find(source.head(), name.as_bytes()).is_some();
        let is_xlsx = has("xl/workbook.xml") || has("xl/worksheets/");
        if is_zip && !is_xlsx && !has("opendocument.spreadsheet") {
            return Ok(None);
        }
        let too_long = || Err(size::too_large(&format!("has more than {MOST_FILE_MIB} MiB")));
        source.end().cloned().unwrap_or_else(too_long)?;
        let bytes = Cursor::new(Arc::from(source.head()));
        guarded(|| {
            if !is_zip {
                return open_xls(bytes).map(Sheets::Xls);
            }
            size::check_zip(ZipArchive::new(bytes.clone()).map_err(damaged)?, damaged)?;
            match is_xlsx {
                true => Xlsx::new(bytes).map(Sheets::Xlsx).map_err(damaged),
                false => Ods::new(bytes).map(Sheets::Ods).map_err(damaged),
            }
        })
        .map(|sheets| Some(Self(sheets)))
    }

    /// The names of the sheets that can have cells, or of the one that is `wanted`.
    pub fn names(&self, wanted: Option<&str>) -> Result<Vec<String>, String> {
        let sheets = self.0.sheets_metadata().iter();
        let all = sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| &sheet.name);
        let Some(wanted) = wanted else { return Ok(all.cloned().collect()) };
        let is_alike = |name: &&String| name.trim().to_lowercase() == wanted.trim().to_lowercase();
        match all.clone().find(|name| *name == wanted).or_else(|| all.clone().find(is_alike)) {
            Some(name) => Ok(vec![name.clone()]),
            None => Err(format!(
                "there is no sheet {}; the sheets are {}",
                quote(wanted),
                titles(all.map(|name| &**name))
            )),
        }
    }

    /// `None` if the sheet has no cells in the range.
    pub fn sheet(&mut self, name: &str, range: Option<CellRange>) -> Result<Option<Sheet>, String> {
        let mut cells = SheetCells::new(range);
        guarded(|| {
            // One cell in a far corner must not make an array of all those before it.
            if let Sheets::Xlsx(book) = &mut self.0 {
                let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
                while let Some(cell) = reader.next_cell().map_err(damaged)? {
                    let (place, value) = (cell.get_position(), cell.get_value());
                    match value.get_string() {
                        Some(text) => cells.add_text(place, text)?,
                        None => cells.add(place, &Data::from(value.clone()))?,
                    }
                }
                return Ok(());
            }
            let all = self.0.worksheet_range(name).map_err(damaged)?;
            let (top, left) = all.start().unwrap_or_default();
            all.used_cells().try_for_each(|(row, column, value)| {
                cells.add((top + row as u32, left + column as u32), value)
            })
        })?;
        cells.finish()
    }
}

fn open_xls(bytes: Bytes) -> Result<Xls<Bytes>, String> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_HELD_CELLS as usize;
    Xls::new_with_options(bytes, options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => size::too_many_cells(),
        error => damaged(error),
    })
}

fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    caught(work).unwrap_or_else(|| Err(damaged("its data cannot be decoded")))
}

fn damaged(why: impl Display) -> String {
    format!("this cannot be read as a workbook: {}", printable(&why.to_string()))
}
