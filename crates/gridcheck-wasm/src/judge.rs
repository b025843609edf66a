//! A rule set, and the questions that the package's functions ask under it.

use gridcheck::Checker;
use gridcheck_run::values::{self, Piece, region_map};
use gridcheck_run::{SymbolRows, from_json, level};
use js_sys::{Array, Number};
use wasm_bindgen::prelude::*;

use crate::arrays::{items, len};
use crate::batch::Batch;
use crate::errors::{option, wrong_call, wrong_option};
use crate::objects::{given, refuse_unknown, scalar, value};
use crate::repeats;

#[wasm_bindgen]
extern "C" {
    /// The options that hold parts of the puzzles.
    #[wasm_bindgen(typescript_type = "{ regions?: unknown; clues?: unknown }")]
    pub type Parts;

    #[wasm_bindgen(method, getter)]
    fn regions(this: &Parts) -> JsValue;

    #[wasm_bindgen(method, getter)]
    fn clues(this: &Parts) -> JsValue;
}

impl Parts {
    fn both(&self) -> [Option<JsValue>; 2] {
        [self.regions(), self.clues()].map(|part| given(&part).cloned())
    }
}

#[wasm_bindgen]
pub struct Judge {
    judge: values::Judge,
    /// The order of the last grid of bytes and whether it had a puzzle, with the checker for those.
    last: ((usize, bool), Option<Checker>),
}

#[wasm_bindgen]
impl Judge {
    /// All three are JSON. Each call brings the maps and the clues that are `apart`.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str, question: &str, apart: &str) -> Result<Self, JsValue> {
        let question = from_json(question).map_err(wrong_option)?;
        let rules = from_json(rules).map_err(wrong_option)?;
        let apart = from_json(apart).map_err(wrong_option)?;
        let judge = values::Judge::new(rules, question, apart).map_err(wrong_call)?;
        Ok(Self { judge, last: ((0, false), None) })
    }

    /// The only order that can be valid, if there is one.
    #[wasm_bindgen(getter)]
    pub fn order(&self) -> Option<usize> {
        self.judge.policy().required_order()
    }

    /// The verdict on one square, unless the rules need more than its numbers.
    #[wasm_bindgen(js_name = isValidBytes)]
    pub fn is_valid_bytes(&mut self, cells: &[u8], order: usize) -> Option<bool> {
        Some(self.checker(order, false)?.is_valid(cells))
    }

    /// The same for squares in a row, with 1 for each that is valid.
    #[wasm_bindgen(js_name = checkBytes)]
    pub fn check_bytes(
        &mut self,
        cells: &[u8],
        givens: Option<Vec<u8>>,
        order: usize,
    ) -> Option<Vec<u8>> {
        let checker = self.checker(order, givens.is_some())?;
        let mut valid = vec![false; cells.len() / (order * order)];
        let checked = match givens {
            Some(givens) => checker.check_answers(cells, &givens, &mut valid),
            None => checker.check_batch(cells, &mut valid),
        };
        checked.ok().map(|()| valid.into_iter().map(u8::from).collect())
    }

    /// The violations of one grid, as JSON.
    pub fn explain(
        &self,
        grid: &JsValue,
        givens: &JsValue,
        parts: &Parts,
        limit: usize,
    ) -> Result<String, JsValue> {
        let piece = self.read_one(grid, givens, parts)?;
        let mut violations = piece.explain(limit, option, &mut || true).map_err(wrong_call)?;
        violations
            .iter_mut()
            .flat_map(|own| own.solutions.iter_mut().flatten().chain(&mut own.solution))
            .for_each(keep_exact);
        Ok(serde_json::to_string(&violations).unwrap_or_default())
    }

    /// The solutions of a puzzle, as JSON.
    pub fn solutions(
        &self,
        puzzle: &JsValue,
        parts: &Parts,
        limit: f64,
    ) -> Result<String, JsValue> {
        let piece = self.read_one(puzzle, &JsValue::UNDEFINED, parts)?;
        let mut found = piece.solutions(limit as usize, &mut || true).map_err(wrong_call)?;
        found.iter_mut().for_each(keep_exact);
        Ok(serde_json::to_string(&found).unwrap_or_default())
    }

    /// For each puzzle, its solutions up to the limit, or -1 if undecided, or -2 if it cannot be read.
    pub fn counts(&self, puzzles: Array, parts: &Parts, limit: f64) -> Result<Vec<f64>, JsValue> {
        let batch = self.batch(puzzles, None, parts, false)?;
        let counts = batch.pieces().flat_map(|(_, piece)| piece.counts(limit as u64, &mut || true));
        Ok(counts.map(|count| count as f64).collect())
    }

    /// For each grid: 1 if it is valid, -1 if undecided, and otherwise 0.
    pub fn tallies(
        &self,
        grids: Array,
        givens: Option<Array>,
        parts: &Parts,
    ) -> Result<Vec<i8>, JsValue> {
        let batch = self.batch(grids, givens, parts, false)?;
        Ok(batch.pieces().flat_map(|(_, piece)| piece.tallies(&mut || true)).collect())
    }

    /// For each grid, the index of the first same one in `among` or before it, or else -1.
    pub fn repeats(
        &self,
        up_to: &str,
        grids: Array,
        parts: &Parts,
        among: Option<Array>,
        parts_of_among: &Parts,
    ) -> Result<Vec<f64>, JsValue> {
        let up_to = level(up_to).map_err(|why| wrong_option(format!("upTo: {why}")))?;
        let judge = self.judge.comparing(up_to).map_err(wrong_call)?;
        self.expect_batch("the batch", Some(&grids), false)?;
        self.expect_batch("among", among.as_ref(), false)?;
        let found = repeats::find(&judge, (grids, parts.both()), (among, parts_of_among.both()));
        Ok(found.map_err(wrong_call)?.into_iter().map(|index| index as f64).collect())
    }

    pub fn scores(
        &self,
        grids: Array,
        givens: Option<Array>,
        parts: &Parts,
    ) -> Result<Vec<f64>, JsValue> {
        let batch = self.batch(grids, givens, parts, true)?;
        let mut scores = Vec::new();
        for (first, piece) in batch.pieces() {
            scores.extend(piece.scores(first, &mut || true).map_err(wrong_call)?);
        }
        Ok(scores)
    }
}

impl Judge {
    fn checker(&mut self, order: usize, has_givens: bool) -> Option<&Checker> {
        if self.last.0 != (order, has_givens) {
            self.last = ((order, has_givens), self.judge.checker_for_numbers(order, has_givens));
        }
        self.last.1.as_ref()
    }

    fn batch(
        &self,
        grids: Array,
        givens: Option<Array>,
        parts: &Parts,
        is_lenient: bool,
    ) -> Result<Batch, JsValue> {
        self.refuse_unknown(items(&grids).chain(givens.iter().flat_map(items)))?;
        self.expect_batch("the batch", Some(&grids), is_lenient)?;
        self.expect_batch("givens", givens.as_ref(), false)?;
        Batch::new(&self.judge, (grids, givens), parts.both(), is_lenient).map_err(wrong_call)
    }

    /// Throws if the list is one flat grid.
    fn expect_batch(
        &self,
        name: &str,
        list: Option<&Array>,
        are_answers: bool,
    ) -> Result<(), JsValue> {
        let Some(list) = list else { return Ok(()) };
        let scalars = items(list).map(|item| scalar(&item));
        values::expect_batch(&self.judge, (name, len(list)), are_answers, scalars)
            .map_err(wrong_option)
    }

    fn refuse_unknown(&self, objects: impl Iterator<Item = JsValue>) -> Result<(), JsValue> {
        objects
            .take_while(|_| self.judge.policy().rules().extract)
            .try_for_each(|item| refuse_unknown(&item))
    }

    fn read_one(&self, grid: &JsValue, givens: &JsValue, parts: &Parts) -> Result<Piece, JsValue> {
        self.refuse_unknown([grid, givens].into_iter().cloned())?;
        let mut judge = self.judge.clone();
        if let Some(map) = given(&parts.regions()) {
            judge = judge.with_map(region_map(&value(map, false)).map_err(wrong_call)?);
        }
        if let Some(set) = given(&parts.clues()) {
            judge = judge.with_clues(&value(set, false)).map_err(wrong_call)?;
        }
        let read = |object| value(object, judge.policy().rules().extract);
        judge.read_one(read(grid), given(givens).map(read)).map_err(wrong_call)
    }
}

/// JavaScript would round symbols past 2^53, so those become strings.
fn keep_exact(solution: &mut SymbolRows) {
    let is_rounded = |number: &i128| number.abs() > Number::MAX_SAFE_INTEGER as i128;
    if let SymbolRows::Numbers(rows) = solution
        && rows.iter().flatten().any(is_rounded)
    {
        let texts = rows.iter().map(|row| row.iter().map(i128::to_string).collect());
        *solution = SymbolRows::Labels(texts.collect());
    }
}
