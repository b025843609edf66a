//! The repeats within a batch, or between two.

use gridcheck_read::Message;
use gridcheck_run::values::{self, Judge, Keys};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::batch::Batch;

/// Each batch comes with the regions and the clues that were given for it.
pub fn find(
    judge: &Judge,
    (grids, parts): (Array, [Option<JsValue>; 2]),
    (among, own): (Option<Array>, [Option<JsValue>; 2]),
) -> Result<Vec<i64>, Message> {
    let grids = Batch::new(judge, (grids, None), parts.clone(), false)?;
    let others = match among {
        Some(among) => {
            let names = ["amongRegions", "amongClues"];
            let parts = values::parts_of_among(&grids.plan, parts, own, names)?;
            Some(keys(&Batch::new(judge, (among, None), parts, false)?, "among")?)
        }
        None if own.iter().any(Option::is_some) => {
            return Err("amongRegions and amongClues need among".into());
        }
        None => None,
    };
    let (grids, others) = (keys(&grids, "grids")?, others.as_ref().map(Vec::from_iter));
    Ok(values::find_repeats(&Vec::from_iter(&grids), others.as_deref()))
}

fn keys(batch: &Batch, name: &str) -> Result<Vec<Keys>, Message> {
    batch.pieces().map(|(first, piece)| piece.keys((name, first), &mut || true)).collect()
}
