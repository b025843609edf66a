//! What only the web page needs: checks of whole sources or of a board, with drawings of the grids.

mod board;
mod clue_kinds;
mod drawing;
mod findings;
mod input;
mod request;
mod suggestion;

use gridcheck_read::Message;
use gridcheck_run::{Job, Origin, Sources, Text, Tuning};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use self::board::Board;
use self::findings::Findings;
use self::input::Input;

/// What goes with a request.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Extras {
    /// The map of regions, for all grids.
    map: Option<String>,
    /// The clues, for all grids.
    clues: Option<String>,
    /// The puzzle that the one grid answers.
    puzzle: Option<String>,
    /// List the first grids whatever their verdicts, and read no further.
    is_sample: bool,
    /// List only these grids, by source and number, and read no further.
    wanted: Option<Vec<(String, u64)>>,
    /// Call rows and columns by a table's own labels, which is slower.
    keeps_labels: bool,
}

/// Checks every grid of the inputs. The request, the extras and the [`Findings`] are JSON.
#[wasm_bindgen(js_name = checkSources)]
pub fn check_sources(request: &str, inputs: Vec<Input>, extras: &str) -> String {
    let origins = inputs.iter().map(|input| input as &dyn Origin).collect();
    with_job(request, origins, extras, |job, findings| {
        findings.report = job.run(findings, inputs.first().ok_or("there is no input")?);
        Ok(())
    })
}

/// Checks a [`Board`], which is JSON too. No layout is detected.
#[wasm_bindgen(js_name = checkBoard)]
pub fn check_board(request: &str, board: &str, extras: &str) -> String {
    with_job(request, Vec::new(), extras, |job, findings| {
        let board: Board = serde_json::from_str(board).map_err(|why| why.to_string())?;
        findings.report = job.run_batch(&board.into_batch(&job.policy().alphabet), findings)?;
        Ok(())
    })
}

fn with_job(
    request: &str,
    grids: Vec<&dyn Origin>,
    extras: &str,
    run: impl FnOnce(&Job, &mut Findings) -> Result<(), Message>,
) -> String {
    // Without this, a panic would reach the page as the one word "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let check = || {
        let extras: Extras = serde_json::from_str(extras).map_err(|why| why.to_string())?;
        let map = extras.map.map(|text| named("the map of regions", &text));
        let clues = extras.clues.map(|text| named("the clues", &text));
        let puzzle = extras.puzzle.map(|text| named("the puzzle", &text));
        let sources = Sources {
            grids,
            puzzles: origin(&puzzle),
            maps: origin(&map),
            clues: origin(&clues),
            references: Vec::new(),
        };
        let tuning = Tuning { keeps_labels: extras.keeps_labels, ..Tuning::default() };
        let job = Job::new(request::read(request)?, sources, tuning)?;
        let (is_sample, wanted) = (extras.is_sample, extras.wanted);
        let mut findings = Findings { is_sample, wanted, ..Findings::default() };
        run(&job, &mut findings).map(|()| findings)
    };
    let findings =
        check().unwrap_or_else(|why| Findings { refusal: Some(why), ..Default::default() });
    serde_json::to_string(&findings).unwrap_or_default()
}

fn named(name: &str, text: &str) -> Text {
    Text { name: name.into(), bytes: text.as_bytes().into() }
}

fn origin(text: &Option<Text>) -> Option<&dyn Origin> {
    text.as_ref().map(|text| text as &dyn Origin)
}
