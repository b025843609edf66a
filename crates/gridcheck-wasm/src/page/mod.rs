//! What only the web page needs: a check of a whole source, with drawings of its grids.

mod drawing;
mod findings;
mod input;

use gridcheck_read::Message;
use gridcheck_run::{Job, Origin, Sources, Text, Tuning, from_json};
use wasm_bindgen::prelude::*;

use self::findings::Findings;
use self::input::Input;

/// Checks every grid of the input, and returns [`Findings`] as JSON.
///
/// `request` is a `Request` as JSON, and `map` the text of one map of regions for all grids.
#[wasm_bindgen(js_name = checkSource)]
pub fn check_source(request: &str, input: &Input, map: Option<String>) -> String {
    let map =
        map.map(|map| Text { name: "the map of regions".into(), bytes: map.as_bytes().into() });
    let findings = check(request, input, map.as_ref())
        .unwrap_or_else(|why| Findings { refusal: Some(why), ..Findings::default() });
    serde_json::to_string(&findings).unwrap_or_default()
}

fn check(request: &str, input: &Input, map: Option<&Text>) -> Result<Findings, Message> {
    let maps = map.map(|map| map as &dyn Origin);
    let sources = Sources { grids: vec![input], maps, ..Sources::default() };
    let job = Job::new(from_json(request)?, sources, Tuning::default())?;
    let mut findings = Findings::default();
    findings.report = job.run(&mut findings, input);
    Ok(findings)
}
