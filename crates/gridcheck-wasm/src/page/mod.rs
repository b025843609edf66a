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
/// `request` is a `Request` as JSON. The map of regions and the clues are text, and serve all grids.
#[wasm_bindgen(js_name = checkSource)]
pub fn check_source(
    request: &str,
    input: &Input,
    map: Option<String>,
    clues: Option<String>,
) -> String {
    let named =
        |name: &str, text: String| Text { name: name.into(), bytes: text.as_bytes().into() };
    let map = map.map(|text| named("the map of regions", text));
    let clues = clues.map(|text| named("the clues", text));
    let sources =
        Sources { grids: vec![input], puzzles: None, maps: origin(&map), clues: origin(&clues) };
    let findings = check(request, sources, input)
        .unwrap_or_else(|why| Findings { refusal: Some(why), ..Findings::default() });
    serde_json::to_string(&findings).unwrap_or_default()
}

fn origin(text: &Option<Text>) -> Option<&dyn Origin> {
    text.as_ref().map(|text| text as &dyn Origin)
}

fn check(request: &str, sources: Sources, input: &Input) -> Result<Findings, Message> {
    let job = Job::new(from_json(request)?, sources, Tuning::default())?;
    let mut findings = Findings::default();
    findings.report = job.run(&mut findings, input);
    Ok(findings)
}
