//! A source whose layout is known.

use gridcheck_read::{CellRange, Message, Options, Plan, Sheet, detect};

use super::origin::Input;

/// A source that is ready to be read.
pub struct Opened<'a> {
    pub input: Input,
    pub options: Options<'a>,
    pub plan: Plan,
    /// With the first sheet of a workbook come the quoted names of those that are not read.
    pub hidden_sheets: Vec<String>,
}

/// The part of a workbook that is asked for.
#[derive(Clone, Copy, Default)]
pub struct Sheets<'a> {
    pub name: Option<&'a str>,
    pub range: Option<CellRange>,
}

/// Each source by its name, or why it cannot be read.
pub type Named<'a> = Box<dyn Iterator<Item = (String, Result<Opened<'a>, Message>)> + 'a>;

impl<'a> Opened<'a> {
    pub fn new(mut input: Input, options: Options<'a>) -> Result<Self, Message> {
        let plan = detect(&mut input.source, &options).map_err(|why| why.into_message())?;
        Ok(Self { input, options, plan, hidden_sheets: Vec::new() })
    }

    /// `advice` ends the message if the sheet holds no grid.
    pub fn of_sheet(
        mut sheet: Sheet,
        options: Options<'a>,
        advice: Message,
    ) -> Result<Self, Message> {
        let loss = sheet.loss.take();
        let (source, options) = sheet.open(options)?;
        Self::new(source.into(), options)
            .map_err(|why| loss.map_or(why, Message::from).then(advice))
    }
}
