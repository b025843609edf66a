//! The settings that an input seems to need, and the fields that it has.

use gridcheck_read::Setting;
use gridcheck_run::{Origin, Suggestion, fields_on_offer, suggest};
use wasm_bindgen::prelude::*;

use super::input::Input;
use super::request;

/// The request, the list of settled settings and the [`Suggestion`] are JSON. Without that list,
/// all settings count as settled, and only the fields are found.
#[wasm_bindgen(js_name = suggestSettings)]
pub fn suggest_settings(
    request: &str,
    inputs: Vec<Input>,
    text: Option<String>,
    settled: Option<String>,
) -> String {
    let origins = Vec::from_iter(inputs.iter().map(|input| input as &dyn Origin));
    let settled = settled.and_then(|json| serde_json::from_str::<Vec<Setting>>(&json).ok());
    let suggestion = match (request::read(request), settled) {
        (Ok(request), Some(settled)) => suggest(&origins, text.as_deref(), request, &settled),
        // The check itself says why a request is refused.
        (request, _) => {
            let skip = request.ok().and_then(|request| request.skip).unwrap_or(0);
            Suggestion { fields: fields_on_offer(&origins, skip), ..Suggestion::default() }
        }
    };
    serde_json::to_string(&suggestion).unwrap_or_default()
}
