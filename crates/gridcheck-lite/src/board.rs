//! A grid of codes, whose cells JavaScript spells when a message needs them.

use gridcheck_read::{BLANK, Code};
use gridcheck_run::Notation;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TEXTS: &str = "export interface Texts {
    cell(index: number, inPuzzle: boolean): string;
    symbol(code: number): string;
    region(number: number): string;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Texts")]
    pub type Texts;

    #[wasm_bindgen(method)]
    fn cell(this: &Texts, index: usize, in_puzzle: bool) -> String;

    #[wasm_bindgen(method)]
    fn symbol(this: &Texts, code: Code) -> String;

    #[wasm_bindgen(method)]
    fn region(this: &Texts, number: usize) -> String;
}

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub widths: &'a [usize],
    pub cells: &'a [Code],
    pub texts: &'a Texts,
    pub required_order: Option<usize>,
}

impl<'a> Notation<'a> for Board<'a> {
    fn widths(self) -> &'a [usize] {
        self.widths
    }

    fn required_order(self) -> Option<usize> {
        self.required_order
    }

    fn is_blank(self, index: usize) -> bool {
        self.cells[index] == BLANK
    }

    fn cell_text(self, index: usize, in_puzzle: bool) -> String {
        self.texts.cell(index, in_puzzle)
    }

    fn symbol_text(self, code: Code) -> String {
        self.texts.symbol(code)
    }

    fn region_label(self, number: usize) -> String {
        self.texts.region(number)
    }
}
