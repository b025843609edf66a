//! Reads a batch of any values in bounded pieces.

use std::ops::Range;

use gridcheck_read::{Message, Value};
use gridcheck_run::values::{Judge, Orders, Piece};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::objects::{clue_set, given, value};

const PIECE: u32 = 256;
/// How many items show the usual order of a batch, and whether `regions` is a list of maps.
const SAMPLE: u32 = 256;

#[wasm_bindgen]
extern "C" {
    /// The options that hold parts of the puzzles.
    #[wasm_bindgen(typescript_type = "{ regions?: unknown; clues?: unknown }")]
    pub type Parts;

    #[wasm_bindgen(method, getter)]
    pub fn regions(this: &Parts) -> JsValue;

    #[wasm_bindgen(method, getter)]
    pub fn clues(this: &Parts) -> JsValue;
}

pub struct Batch {
    judge: Judge,
    grids: Array,
    givens: Option<Array>,
    /// The regions and the clues of each grid, unless all share them.
    maps: Option<Array>,
    clues: Option<Array>,
    orders: Orders,
}

impl Batch {
    /// With `is_lenient`, answers may differ in order, and none is a reason to fail.
    pub fn new(
        judge: &Judge,
        grids: Array,
        givens: Option<Array>,
        parts: &Parts,
        is_lenient: bool,
    ) -> Result<Self, Message> {
        let (telling, extracts) =
            (givens.as_ref().unwrap_or(&grids), judge.policy().rules().extract);
        let places = (0..telling.length()).step_by((telling.length() / SAMPLE).max(1) as usize);
        let sample = places.map(|at| value(&telling.get(at), extracts)).collect();
        let orders = Orders { usual: None, is_lenient };
        let mut batch =
            Self { judge: judge.clone(), grids, givens, maps: None, clues: None, orders };
        if let Some(clues) = given(&parts.clues()) {
            batch.set_clues(clues)?;
        }
        batch.orders.usual = batch.judge.usual_order(sample, batch.givens.is_some(), is_lenient)?;
        if let Some(regions) = given(&parts.regions()) {
            batch.set_regions(regions)?;
        }
        Ok(batch)
    }

    pub fn has_map_for_each(&self) -> bool {
        self.maps.is_some()
    }

    pub fn has_clues_for_each(&self) -> bool {
        self.clues.is_some()
    }

    /// Each piece, after the index of its first item.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, Piece)> {
        let count = self.grids.length();
        let piece = move |start: u32| (start as usize, self.read(start..count.min(start + PIECE)));
        (0..count).step_by(PIECE as usize).map(piece)
    }

    /// `regions` is one map for all grids, or else a list with one for each.
    fn set_regions(&mut self, regions: &JsValue) -> Result<(), Message> {
        let why = match self.judge.with_map(&value(regions, false)) {
            Ok(judge) => {
                self.judge = judge;
                return Ok(());
            }
            Err(why) => why,
        };
        let maps = Array::is_array(regions).then(|| Array::from(regions));
        let maps = maps.filter(|maps| maps.length() == self.grids.length()).ok_or(why.clone())?;
        let is_map = |map: JsValue| self.judge.takes_map(&value(&map, false), self.orders.usual);
        if maps.length() > 0 && !maps.iter().take(SAMPLE as usize).any(is_map) {
            return Err(why);
        }
        self.maps = Some(maps);
        Ok(())
    }

    /// `clues` is one string for all grids, or else a list with an item for each.
    fn set_clues(&mut self, clues: &JsValue) -> Result<(), Message> {
        if !Array::is_array(clues) {
            self.judge = self.judge.with_clues(&value(clues, false))?;
            return Ok(());
        }
        let (sets, count) = (Array::from(clues), self.grids.length());
        if sets.length() != count {
            let counts = format!("there are {count} grids, but {} items in clues", sets.length());
            return Err(format!("{counts}; clues for all grids are one string").into());
        }
        self.clues = Some(sets);
        Ok(())
    }

    fn read(&self, part: Range<u32>) -> Piece {
        let values = |all: &Array, extracts| {
            Vec::from_iter(part.clone().map(|at| value(&all.get(at), extracts)))
        };
        let extracts = self.judge.policy().rules().extract;
        let grids = values(&self.grids, extracts);
        let givens = self.givens.as_ref().map(|givens| values(givens, extracts));
        let piece = match (texts(&grids), givens.as_deref().map(texts)) {
            (Some(grids), givens @ (None | Some(Some(_)))) => {
                self.judge.read_texts(&grids, givens.flatten().as_deref(), self.orders)
            }
            _ => {
                let mut puzzles = givens.into_iter().flatten();
                let items = Vec::from_iter(grids.into_iter().map(|grid| (grid, puzzles.next())));
                self.judge.read_values(&items, self.orders)
            }
        };
        let piece = match &self.maps {
            Some(maps) => piece.with_maps(&values(maps, false)),
            None => piece,
        };
        match &self.clues {
            Some(sets) => piece.with_clues(&Vec::from_iter(part.map(|at| clue_set(&sets.get(at))))),
            None => piece,
        }
    }
}

/// `None` unless all are strings.
fn texts<'v>(values: &'v [Value]) -> Option<Vec<&'v [u8]>> {
    let text = |value: &'v Value| {
        if let Value::String(text) = value { Some(text.as_bytes()) } else { None }
    };
    values.iter().map(text).collect()
}
