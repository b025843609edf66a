//! Each sheet of a workbook as a source.

use gridcheck_read::Workbook;
use gridcheck_read::{Message, Options, Setting, Sheet, message, quote};

use super::opened::{Named, Opened, Sheets};

/// Yields at least one item. Each sheet is unpacked only when its turn comes.
pub fn open<'a>(
    mut book: Workbook,
    name: String,
    sheets: Sheets<'a>,
    options: Options<'a>,
) -> Result<Named<'a>, Message> {
    let shown = match sheets.name {
        Some(wanted) => vec![book.find(wanted)?.to_owned()],
        None => book.names(true).map(Into::into).collect(),
    };
    let mut hidden = Vec::from_iter(book.names(false).filter(|_| sheets.name.is_none()).map(quote));
    let advice = match shown.len() {
        ..=1 => Message::default(),
        _ => message!["; to check only one sheet, name it with ", Setting::Sheet],
    };
    let mut open = move |sheet: Sheet| {
        let opened = Opened::of_sheet(sheet, options, advice.clone())?;
        Ok(Opened { hidden_sheets: std::mem::take(&mut hidden), ..opened })
    };
    let all = shown.into_iter().filter_map(move |own| {
        let sheet = book.sheet(&own, sheets.range).transpose()?;
        Some((format!("{name}[{own}]"), sheet.and_then(&mut open)))
    });
    let mut all = all.peekable();
    if all.peek().is_none() {
        let place = sheets.range.map(|range| format!(" in {range}")).unwrap_or_default();
        let why = format!("no grid was found: there are no cells{place}, hidden sheets aside");
        return Err(why.into());
    }
    Ok(Box::new(all))
}
