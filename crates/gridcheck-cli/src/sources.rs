//! The sources in a file: the file itself, or each sheet of a workbook.

use gridcheck_read::workbook::{Sheet, Workbook};
use gridcheck_read::{CellRange, Options, Plan, detect, printable, quote};

use crate::origin::{Input, Meter, Origin};

/// A source that is ready to be read.
pub struct Opened<'a> {
    pub input: Input,
    pub options: Options<'a>,
    pub plan: Plan,
    /// With the first sheet of a workbook come the quoted names of those that are not read.
    pub hidden_sheets: Vec<String>,
}

/// What `--sheet` and `--range` ask for.
#[derive(Clone, Copy, Default)]
pub struct Sheets<'a> {
    pub name: Option<&'a str>,
    pub range: Option<CellRange>,
}

/// A source by its name, or why it cannot be read.
type Named<'a> = (String, Result<Opened<'a>, String>);

/// Yields at least one item. Each sheet is unpacked only when its turn comes.
pub fn sources<'a>(
    origin: &Origin,
    sheets: Sheets<'a>,
    options: Options<'a>,
) -> impl Iterator<Item = Named<'a>> {
    let name = origin.name();
    let all = all_sources(origin, sheets, options);
    let mut all = all.unwrap_or_else(|why| Box::new(std::iter::once((origin.name(), Err(why)))));
    let place = sheets.range.map(|range| format!(" in {range}")).unwrap_or_default();
    let empty = || {
        (name, Err(format!("no grid was found: there are no cells{place}, hidden sheets aside")))
    };
    std::iter::once(all.next().unwrap_or_else(empty)).chain(all)
}

/// For a file of puzzles or of maps, which may not have several sheets.
pub fn only_source<'a>(
    origin: &Origin,
    options: Options<'a>,
) -> Result<(String, Opened<'a>), String> {
    let (name, mut all) = (printable(&origin.name()), sources(origin, Sheets::default(), options));
    match (all.next(), all.next()) {
        (Some((name, opened)), None) => {
            let name = printable(&name);
            opened.map_err(|why| format!("{name}: {why}")).map(|opened| (name, opened))
        }
        _ => Err(format!("{name}: it has several sheets with cells, and may have only one")),
    }
}

fn all_sources<'a>(
    origin: &Origin,
    sheets: Sheets<'a>,
    options: Options<'a>,
) -> Result<Box<dyn Iterator<Item = Named<'a>> + 'a>, String> {
    let (name, mut input) = (origin.name(), origin.open()?);
    let Some(mut book) = Workbook::open(&mut input.source)? else {
        if sheets.name.is_some() || sheets.range.is_some() {
            return Err("--sheet and --range are for a workbook, and this is none".into());
        }
        return Ok(Box::new(std::iter::once((name, planned(input, options)))));
    };
    let shown = match sheets.name {
        Some(wanted) => vec![book.find(wanted)?.to_owned()],
        None => book.names(true).map(Into::into).collect(),
    };
    let mut hidden = Vec::from_iter(book.names(false).filter(|_| sheets.name.is_none()).map(quote));
    let advice =
        if shown.len() > 1 { "; to check only one sheet, name it with --sheet" } else { "" };
    let mut open = move |mut sheet: Sheet| {
        let loss = sheet.loss.take();
        let (source, options) = sheet.open(options)?;
        let input = Input { source, file: None, meter: Meter::default() };
        let opened = planned(input, options).map_err(|why| loss.unwrap_or(why) + advice)?;
        Ok(Opened { hidden_sheets: std::mem::take(&mut hidden), ..opened })
    };
    Ok(Box::new(shown.into_iter().filter_map(move |own| {
        let sheet = book.sheet(&own, sheets.range).transpose()?;
        Some((format!("{name}[{own}]"), sheet.and_then(&mut open)))
    })))
}

fn planned(mut input: Input, options: Options) -> Result<Opened, String> {
    let plan = detect(&mut input.source, &options)?;
    Ok(Opened { input, options, plan, hidden_sheets: Vec::new() })
}
