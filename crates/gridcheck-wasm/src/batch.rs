//! Reads a batch of any values in bounded pieces.

use std::ops::Range;

use gridcheck_read::{Message, Value};
use gridcheck_run::values::{Judge, Orders, Piece};
use js_sys::Array;
use wasm_bindgen::JsValue;

use crate::objects::{given, value};

const PIECE: u32 = 256;
/// How many items show the usual order of a batch, and whether `regions` is a list of maps.
const SAMPLE: u32 = 256;

pub struct Batch {
    judge: Judge,
    grids: Array,
    givens: Option<Array>,
    maps: Option<Array>,
    orders: Orders,
}

impl Batch {
    /// With `is_lenient`, answers may differ in order, and none is a reason to fail.
    pub fn new(
        judge: &Judge,
        grids: Array,
        givens: Option<Array>,
        regions: &JsValue,
        is_lenient: bool,
    ) -> Result<Self, Message> {
        let (telling, extracts) =
            (givens.as_ref().unwrap_or(&grids), judge.policy().rules().extract);
        let places = (0..telling.length()).step_by((telling.length() / SAMPLE).max(1) as usize);
        let sample = places.map(|at| value(&telling.get(at), extracts)).collect();
        let usual = judge.usual_order(sample, givens.is_some(), is_lenient)?;
        let orders = Orders { usual, is_lenient };
        let mut batch = Self { judge: judge.clone(), grids, givens, maps: None, orders };
        if let Some(regions) = given(regions) {
            batch.set_regions(regions)?;
        }
        Ok(batch)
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
        match &self.maps {
            Some(maps) => piece.with_maps(&values(maps, false)),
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
