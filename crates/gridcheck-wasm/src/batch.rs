//! Converts the items of a batch, as its plan asks for them.

use std::ops::Range;

use gridcheck_read::{Message, Value};
use gridcheck_run::values::{BatchClues, Judge, Piece, Plan, region_map};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::arrays::{as_array, item, len};
use crate::objects::{clue_set, value};

pub struct Batch {
    pub plan: Plan,
    grids: Array,
    givens: Option<Array>,
    /// The regions and the clues of each grid, unless all share them.
    maps: Option<Array>,
    clues: Option<Array>,
}

impl Batch {
    /// With `is_lenient`, answers may differ in order, and none is a reason to fail.
    pub fn new(
        judge: &Judge,
        (grids, givens): (Array, Option<Array>),
        [regions, clues]: [Option<JsValue>; 2],
        is_lenient: bool,
    ) -> Result<Self, Message> {
        let puzzles = givens.as_ref().map(|givens| len(givens));
        let mut plan = Plan::new(judge, len(&grids), puzzles, is_lenient)?;
        if let Some(clues) = &clues {
            plan.set_clues(match as_array(clues) {
                Some(list) => BatchClues::List(len(list)),
                None => BatchClues::Shared(value(clues, false)),
            })?;
        }
        let telling = givens.as_ref().unwrap_or(&grids);
        let sample = (0..len(telling)).step_by(plan.sample_step());
        plan.set_items(values(telling, sample, judge.policy().rules().extract))?;
        if let Some(regions) = &regions {
            let list = as_array(regions);
            let map = |object: &JsValue| region_map(&value(object, false));
            let map_at = |index: usize| map(&item(list?, index)).ok();
            plan.set_regions(map(regions), list.map(|list| len(list)), map_at)?;
        }
        let maps = regions.filter(|_| plan.has_map_for_each).map(Array::unchecked_from_js);
        let clues = clues.filter(|_| plan.has_clues_for_each).map(Array::unchecked_from_js);
        Ok(Self { plan, grids, givens, maps, clues })
    }

    /// Each piece, after the index of its first item.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, Piece)> {
        self.plan.pieces(1).map(|part| (part.start, self.read(part)))
    }

    fn read(&self, part: Range<usize>) -> Piece {
        let Plan { judge, orders, .. } = &self.plan;
        let extracts = judge.policy().rules().extract;
        let grids = values(&self.grids, part.clone(), extracts);
        let givens = self.givens.as_ref().map(|givens| values(givens, part.clone(), extracts));
        let piece = match (texts(&grids), givens.as_deref().map(texts)) {
            (Some(grids), givens @ (None | Some(Some(_)))) => {
                judge.read_texts(&grids, givens.flatten().as_deref(), *orders)
            }
            _ => {
                let mut puzzles = givens.into_iter().flatten();
                let items = Vec::from_iter(grids.into_iter().map(|grid| (grid, puzzles.next())));
                judge.read_values(&items, *orders)
            }
        };
        let piece = match &self.maps {
            Some(maps) => piece.with_maps(&values(maps, part.clone(), false)),
            None => piece,
        };
        let Some(sets) = &self.clues else { return piece };
        piece.with_clues(&Vec::from_iter(part.map(|index| clue_set(&item(sets, index)))))
    }
}

fn values(
    list: &Array,
    indexes: impl Iterator<Item = usize>,
    extracts: bool,
) -> Vec<Value<'static>> {
    indexes.map(|index| value(&item(list, index), extracts)).collect()
}

/// `None` unless all are strings.
fn texts<'v>(values: &'v [Value]) -> Option<Vec<&'v [u8]>> {
    let text = |value: &'v Value| {
        if let Value::String(text) = value { Some(text.as_bytes()) } else { None }
    };
    values.iter().map(text).collect()
}
