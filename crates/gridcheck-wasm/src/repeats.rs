//! The repeats within a batch, or between two.

use gridcheck_read::Message;
use gridcheck_run::values::{self, Judge, Keys};
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::batch::{Batch, Parts};
use crate::objects::given;

/// Each batch comes with the regions and the clues that were given for it.
pub fn find(
    judge: &Judge,
    (grids, parts): (Array, &Parts),
    (among, own): (Option<Array>, &Parts),
) -> Result<Vec<i64>, Message> {
    let grids = Batch::new(judge, grids, None, parts, false)?;
    let others = match among {
        Some(among) => {
            let parts = parts_of_among(&grids, parts, own)?;
            Some(keys(&Batch::new(judge, among, None, &parts, false)?, "among")?)
        }
        None if given(&own.regions()).or(given(&own.clues())).is_some() => {
            return Err("amongRegions and amongClues need among".into());
        }
        None => None,
    };
    let (grids, others) = (keys(&grids, "grids")?, others.as_ref().map(Vec::from_iter));
    Ok(values::find_repeats(&Vec::from_iter(&grids), others.as_deref()))
}

/// `among` has the regions and the clues of the grids, if all grids share them.
fn parts_of_among(grids: &Batch, of_grids: &Parts, own: &Parts) -> Result<Parts, Message> {
    let parts = Object::new();
    let all = [
        ("regions", "amongRegions", of_grids.regions(), own.regions(), grids.has_map_for_each()),
        ("clues", "amongClues", of_grids.clues(), own.clues(), grids.has_clues_for_each()),
    ];
    for (name, own_name, of_grids, own, is_for_each) in all {
        let part = match (given(&of_grids), given(&own)) {
            (None, Some(_)) => Err(format!("{own_name} needs {name} for the grids too")),
            (_, None) if is_for_each => {
                Err(format!("each grid has its own {name}, so give those of among as {own_name}"))
            }
            (_, own) => Ok(own.unwrap_or(&of_grids)),
        };
        _ = Reflect::set(&parts, &name.into(), part?);
    }
    Ok(parts.unchecked_into())
}

fn keys(batch: &Batch, name: &str) -> Result<Vec<Keys>, Message> {
    batch.pieces().map(|(first, piece)| piece.keys((name, first), &mut || true)).collect()
}
