//! One sheet of a workbook, as CSV. Reading it needs none of the code that unpacks workbooks.

use std::io::Cursor;

use crate::message::{Message, Setting, message};
use crate::options::Options;
use crate::source::Source;

/// Its line numbers are the sheet's row numbers.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sheet {
    pub(crate) text: String,
    /// Its first and its last column, from 0.
    pub(crate) columns: (u32, u32),
    /// The first cell whose value is lost, and why, for when no grid can be found without it.
    pub loss: Option<String>,
}

impl Sheet {
    /// The source to read, and the options to read it with.
    pub fn open<'a>(self, options: Options<'a>) -> Result<(Source<'static>, Options<'a>), Message> {
        let mut source = Source::new(Box::new(Cursor::new(self.text)));
        source.is_sheet = true;
        let (left, right) = self.columns;
        match options.delimiter {
            // One column is lines of text, which may have a delimiter of their own.
            _ if left == right => Ok((source, options)),
            Some(_) => {
                Err(message![Setting::Delimiter, " is for text, but this sheet has columns"])
            }
            None => {
                let sheet_column = Some(left as usize);
                Ok((source, Options { delimiter: Some(','), sheet_column, ..options }))
            }
        }
    }
}
