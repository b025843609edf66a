//! Unpacks a workbook into sheets, which the npm package's module then reads. It is a module of
//! its own so that the page loads it only when it is given a workbook.

use gridcheck_read::Workbook;
use gridcheck_read::{CellRange, Message, Sheet, Source};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// `web/src/worker/workbook.ts` has the same type.
#[derive(Default, Serialize)]
struct Unpacked {
    shown: Vec<String>,
    hidden: Vec<String>,
    /// The sheets that were asked for and have cells, by name.
    sheets: Vec<(String, Sheet)>,
    /// The sheets that cannot be unpacked, by name. The name is empty for the whole workbook.
    failures: Vec<(String, Message)>,
}

/// Returns the sheet of this name, or else all that are shown, as JSON. Returns nothing if the
/// bytes are no workbook.
#[wasm_bindgen]
pub fn unpack(bytes: &[u8], sheet: Option<String>, range: Option<String>) -> Option<String> {
    let mut unpacked = Unpacked::default();
    let outcome = match Workbook::open(&mut Source::new(Box::new(bytes))).transpose()? {
        Ok(book) => unpacked.fill(book, sheet, range),
        Err(why) => Err(why),
    };
    unpacked.failures.extend(outcome.err().map(|why| (String::new(), why.into())));
    serde_json::to_string(&unpacked).ok()
}

impl Unpacked {
    fn fill(
        &mut self,
        mut book: Workbook,
        sheet: Option<String>,
        range: Option<String>,
    ) -> Result<(), String> {
        self.shown = book.names(true).map(Into::into).collect();
        self.hidden = book.names(false).map(Into::into).collect();
        let range = range.map(|text| text.parse::<CellRange>()).transpose()?;
        let wanted = match sheet {
            Some(name) => vec![book.find(&name)?.to_owned()],
            None => self.shown.clone(),
        };
        for name in wanted {
            match book.sheet(&name, range) {
                Ok(sheet) => self.sheets.extend(sheet.map(|sheet| (name, sheet))),
                Err(why) => self.failures.push((name, why)),
            }
        }
        if self.sheets.is_empty() && self.failures.is_empty() {
            return Err("no grid was found: there are no cells, hidden sheets aside".into());
        }
        Ok(())
    }
}
