//! What `gridcheck/lite` calls: the library's checks and searches, and the main module's sentences.
//!
//! Grids come as codes, where 0 is a blank and the first symbol is 1. Nothing here reads a grid
//! from text or knows of clues, so the linker leaves those parts out.

mod board;
mod rules;

use gridcheck::Checker;
use gridcheck_read::Code;
use gridcheck_run::{Violation, Wording, values};
use wasm_bindgen::prelude::*;

use crate::board::{Board, Texts};
use crate::rules::Rules;

/// The rules at one order.
#[wasm_bindgen]
pub struct Square(Checker);

#[wasm_bindgen]
impl Square {
    /// `map` has the number of each cell's region. Throws a string if the rules do not fit.
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, order: usize, map: Option<Vec<u16>>) -> Result<Self, String> {
        rules.checker(order, map.as_deref()).map(Self).map_err(|why| why.to_string())
    }

    /// The violations as JSON. A grid with no puzzle is its own, and so changes no given.
    pub fn explain(&self, cells: &[Code], puzzle: &[Code], texts: &Texts, limit: usize) -> String {
        let widths = &vec![self.0.order(); self.0.order()];
        let words = Wording(Board { widths, cells, texts, required_order: None });
        let found = self.0.answer_violations(cells, puzzle);
        json(found.map(|violation| words.violation(&violation)), limit)
    }

    /// The number of solutions up to the limit, unless the search is undecided.
    pub fn count(&self, puzzle: &[Code], limit: f64, steps: f64) -> Option<f64> {
        let count = self.0.count_up_to(puzzle, limit as u64, steps as u64, || true);
        count.ok().map(|count| count as f64)
    }

    /// The cells of up to two solutions, end to end, unless the search is undecided.
    pub fn solutions(&self, puzzle: &[Code], steps: f64) -> Option<Vec<Code>> {
        let found = self.0.solutions(puzzle, 2, steps as u64, || true).ok()?;
        Some(found.iter().flatten().map(|&code| code as Code).collect())
    }
}

/// Why rows of these lengths cannot be valid, as JSON.
#[wasm_bindgen(js_name = explainShape)]
pub fn explain_shape(
    widths: &[usize],
    required_order: Option<usize>,
    texts: &Texts,
    limit: usize,
) -> String {
    json(Wording(Board { widths, cells: &[], texts, required_order }).shape(), limit)
}

#[wasm_bindgen(js_name = usualOrder)]
pub fn usual_order(orders: &[usize]) -> Option<usize> {
    values::usual_order(orders.iter().copied())
}

#[wasm_bindgen]
pub fn quote(text: &str) -> String {
    gridcheck_read::quote(text)
}

fn json(violations: impl Iterator<Item = Violation>, limit: usize) -> String {
    serde_json::to_string(&Vec::from_iter(violations.take(limit))).unwrap_or_default()
}
