//! Opens a workbook, and hands out its sheets.

use std::fmt::Display;
use std::io::{self, Cursor};
use std::sync::Arc;

use calamine::{
    Data, DataRef, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError,
    XlsOptions, Xlsx,
};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::sheet::SheetCells;
use super::size::{self, MOST_FILE_MIB, MOST_HELD_CELLS};
use super::source::Sheet;
use crate::cell::address::CellRange;
use crate::cell::missing::Lost;
use crate::message::{Message, printable, quote, titles};
use crate::source::Source;
use crate::source::panics::caught;

type Bytes = Cursor<Arc<[u8]>>;

const ENCRYPTED: &str = "this workbook is encrypted; save a copy without its password";

pub struct Workbook {
    sheets: Sheets<Bytes>,
    /// Its writer has computed no formula, and may have stored 0 in place of each value.
    is_uncomputed: bool,
}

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
        if is_zip && has("xl/workbook.bin") {
            return Err("this is a binary workbook (xlsb); save it as xlsx".into());
        }
        // An encrypted xlsx file is a part of an older container, whose names are in UTF-16.
        if !is_zip
            && has(&String::from_iter("EncryptedPackage".chars().flat_map(|letter| [letter, '\0'])))
        {
            return Err(ENCRYPTED.into());
        }
        let is_xlsx = has("xl/workbook.xml") || has("xl/worksheets/");
        if is_zip && !is_xlsx && !has("opendocument.spreadsheet") {
            return Ok(None);
        }
        let too_long = || Err(size::too_large(&format!("has more than {MOST_FILE_MIB} MiB")));
        source.end().cloned().unwrap_or_else(too_long)?;
        let bytes = Cursor::new(Arc::from(source.head()));
        guarded(|| {
            if !is_zip {
                return Ok(Some(Self {
                    sheets: Sheets::Xls(open_xls(bytes)?),
                    is_uncomputed: false,
                }));
            }
            let mut zip = ZipArchive::new(bytes.clone()).map_err(damaged)?;
            size::check_zip(&mut zip, damaged)?;
            let settings =
                zip.by_name("xl/workbook.xml").ok().and_then(|part| io::read_to_string(part).ok());
            let sheets = match is_xlsx {
                true => Sheets::Xlsx(Xlsx::new(bytes).map_err(damaged)?),
                false => Sheets::Ods(Ods::new(bytes).map_err(|error| match error {
                    OdsError::Password => ENCRYPTED.into(),
                    error => damaged(error),
                })?),
            };
            let is_uncomputed = settings.is_some_and(|xml| is_uncomputed(&xml));
            Ok(Some(Self { sheets, is_uncomputed }))
        })
    }

    /// The names of the sheets that are shown or hidden, among those that can have cells.
    pub fn names(&self, are_shown: bool) -> impl Iterator<Item = &str> + Clone {
        let sheets =
            self.sheets.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets
            .filter(move |sheet| (sheet.visible == SheetVisible::Visible) == are_shown)
            .map(|sheet| &*sheet.name)
    }

    /// The sheet that the user means, which may be hidden.
    pub fn find(&self, wanted: &str) -> Result<&str, String> {
        let all = self.names(true).chain(self.names(false));
        let is_alike = |name: &&str| name.trim().to_lowercase() == wanted.trim().to_lowercase();
        let found = all.clone().find(|name| *name == wanted).or_else(|| all.clone().find(is_alike));
        found.ok_or_else(|| {
            format!("there is no sheet {}; the sheets are {}", quote(wanted), titles(all))
        })
    }

    /// `None` if the sheet has no cells in the range.
    pub fn sheet(
        &mut self,
        name: &str,
        range: Option<CellRange>,
    ) -> Result<Option<Sheet>, Message> {
        let mut cells = SheetCells::new(range);
        guarded(|| {
            // One cell in a far corner must not make an array of all those before it.
            if let Sheets::Xlsx(book) = &mut self.sheets {
                let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
                while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
                    let is_unsaved = cell.value == DataRef::Empty
                        || self.is_uncomputed && cell.value == DataRef::Float(0.0);
                    match cell.value {
                        _ if is_unsaved && cell.formula.is_some() => {
                            cells.add_text(cell.pos, Lost::Formula.text())?
                        }
                        DataRef::SharedString(text) => cells.add_text(cell.pos, text)?,
                        value => cells.add(cell.pos, &Data::from(value))?,
                    }
                }
                return Ok(());
            }
            let values = self.sheets.worksheet_range(name).map_err(damaged)?;
            used_cells(&values).try_for_each(|(place, value)| cells.add(place, value))?;
            // An xls file has a value for every formula.
            let Sheets::Ods(book) = &mut self.sheets else { return Ok(()) };
            let formulas = book.worksheet_formula(name).map_err(damaged)?;
            let is_unsaved = |place: &(u32, u32)| {
                values.get_value(*place).is_none_or(|value| *value == Data::Empty)
            };
            let mut unsaved = used_cells(&formulas).map(|(place, _)| place).filter(is_unsaved);
            unsaved.try_for_each(|place| cells.add_text(place, Lost::Formula.text()))
        })?;
        cells.finish()
    }
}

/// Whether the settings of an xlsx file say that its formulas were not computed when it was saved.
/// XlsxWriter asks for them to be computed on loading or, in its manual mode, not on saving.
fn is_uncomputed(settings: &str) -> bool {
    let mut xml = quick_xml::Reader::from_str(settings);
    loop {
        match xml.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "calcPr" => {
                return tag.attributes().flatten().any(|setting| {
                    matches!(
                        (setting.key.as_ref(), &*setting.value),
                        ("fullCalcOnLoad", "1" | "true") | ("calcOnSave", "0" | "false")
                    )
                });
            }
            // `calamine` reports damage.
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

/// Each cell that is not empty, with its row and column in the sheet.
fn used_cells<T: calamine::CellType>(
    range: &calamine::Range<T>,
) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range
        .used_cells()
        .map(move |(row, column, value)| ((top + row as u32, left + column as u32), value))
}

fn open_xls(bytes: Bytes) -> Result<Xls<Bytes>, String> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_HELD_CELLS as usize;
    Xls::new_with_options(bytes, options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => size::too_many_cells(),
        XlsError::Password => ENCRYPTED.into(),
        error => damaged(error),
    })
}

fn guarded<T, E: From<String>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    caught(work).unwrap_or_else(|| Err(damaged("its data cannot be decoded").into()))
}

fn damaged(why: impl Display) -> String {
    format!("this cannot be read as a workbook: {}", printable(&why.to_string()))
}
