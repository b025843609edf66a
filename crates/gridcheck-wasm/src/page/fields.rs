//! The names of a source's fields, for the page to offer.

use std::sync::Mutex;

use gridcheck_read::{Alphabet, Message, Options, Role, detect};
use gridcheck_run::Origin;
use wasm_bindgen::prelude::*;

use super::input::Input;

/// The fields that detection sees when it takes the records for `"grids"`, `"replies"` or
/// `"plots"`. There are none if it finds no such records.
#[wasm_bindgen(js_name = fieldNames)]
pub fn field_names(input: &Input, records: &str, skip: u32) -> Vec<String> {
    let seen = Mutex::new(Vec::new());
    let keep = |names| _ = seen.lock().map(|mut seen| *seen = names);
    let alphabet = Alphabet::new(None, &[]);
    let plain = Options { on_fields: Some(&keep), skip: skip.into(), ..Options::new(&alphabet) };
    let numbers = ["1", "2", "3"].map(String::from);
    let options = match records {
        "replies" => Options { extract: true, ..plain }.naming(Role::Answer, &numbers[..1]),
        "plots" => plain.naming(Role::Plot, &numbers),
        _ => plain,
    };
    // A source that gets no plan still has its fields.
    _ = look(input, options);
    seen.into_inner().unwrap_or_default()
}

fn look(input: &Input, options: Options) -> Result<(), Message> {
    let (mut source, options) = match input.sheet() {
        Some(sheet) => sheet.open(options)?,
        None => (input.open()?.source, options),
    };
    detect(&mut source, &options).map(drop).map_err(|why| why.into_message())
}
