//! The sources in an origin: its own bytes, or each sheet of a workbook.

use std::iter::once;

use gridcheck_read::{Message, Options, Setting, message, printable};

use super::opened::{Named, Opened, Sheets};
use super::origin::Origin;

/// Yields at least one item.
pub fn sources<'a>(origin: &dyn Origin, sheets: Sheets<'a>, options: Options<'a>) -> Named<'a> {
    let all = all_sources(origin, sheets, options);
    all.unwrap_or_else(|why| Box::new(once((origin.name(), Err(why)))))
}

/// For an origin of puzzles or of maps, which may not have several sheets.
pub fn only_source<'a>(
    origin: &dyn Origin,
    options: Options<'a>,
) -> Result<(String, Opened<'a>), Message> {
    let mut all = sources(origin, Sheets::default(), options);
    let (Some((name, opened)), None) = (all.next(), all.next()) else {
        let why = ": it has several sheets with cells, and may have only one";
        return Err(message![printable(&origin.name()), why]);
    };
    let name = printable(&name);
    opened.map_err(|why| message![&*name, ": ", why]).map(|opened| (name, opened))
}

fn all_sources<'a>(
    origin: &dyn Origin,
    sheets: Sheets<'a>,
    options: Options<'a>,
) -> Result<Named<'a>, Message> {
    if let Some(sheet) = origin.sheet() {
        let opened = Opened::of_sheet(sheet, options, Message::default());
        return Ok(Box::new(once((origin.name(), opened))));
    }
    let input = origin.open()?;
    #[cfg(feature = "workbooks")]
    let mut input = input;
    #[cfg(feature = "workbooks")]
    if let Some(book) = gridcheck_read::Workbook::open(&mut input.source)? {
        return super::sheets::open(book, origin.name(), sheets, options);
    }
    if sheets.name.is_some() || sheets.range.is_some() {
        let why = " are for a workbook, and this is none";
        return Err(message![Setting::Sheet, " and ", Setting::Range, why]);
    }
    Ok(Box::new(once((origin.name(), Opened::new(input, options)))))
}
