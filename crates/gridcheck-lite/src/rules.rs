//! The options that are the same at every order.

use gridcheck::{Checker, DEFAULT_MAX_STEPS, Error, Requirement};
use gridcheck_read::Code;
use gridcheck_run::{BoxShape, requirement};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Rules {
    sudoku: bool,
    diagonals: bool,
    partial: bool,
    is_search: bool,
    boxes: Option<BoxShape>,
    require: Vec<Requirement>,
}

#[wasm_bindgen]
impl Rules {
    /// `boxes` is such as `2x3`, and `require` has commas between its names. Throws a string if
    /// either cannot be read.
    #[wasm_bindgen(constructor)]
    pub fn new(
        sudoku: bool,
        diagonals: bool,
        partial: bool,
        is_search: bool,
        boxes: Option<String>,
        require: Option<String>,
    ) -> Result<Self, String> {
        let boxes = boxes.map(|text| text.parse()).transpose();
        let require = require.iter().flat_map(|names| names.split(',')).map(requirement);
        let require: Result<_, _> = require.collect();
        Ok(Self {
            sudoku,
            diagonals,
            partial,
            is_search,
            boxes: boxes.map_err(|why| format!("box: {why}"))?,
            require: require.map_err(|why| format!("require: {why}"))?,
        })
    }

    /// The order that the shape of the boxes implies.
    #[wasm_bindgen(getter)]
    pub fn order(&self) -> Option<usize> {
        self.boxes.map(|shape| shape.rows * shape.columns)
    }

    /// Why the rules cannot go together, or cannot apply to the order that is asked for.
    pub fn conflict(&self, order: Option<usize>, has_regions: bool) -> Option<String> {
        // A conflict is found before the order is looked at, so the smallest will do.
        let error = match self.checker(1, has_regions.then_some(&[0])) {
            Err(error @ Error::Conflict { .. }) => error,
            _ => Checker::new(self.at(order?, None)).err()?,
        };
        Some(error.to_string())
    }
}

impl Rules {
    pub fn checker(&self, order: usize, map: Option<&[u16]>) -> Result<Checker, Error> {
        let checker = Checker::new(self.at(order, map))?;
        // A search refuses its order before it looks at the puzzle.
        match self.is_search.then(|| checker.count_up_to::<Code>(&[], 0, 0, || true)) {
            Some(Err(error @ Error::SearchOrder { .. })) => Err(error),
            _ => Ok(checker),
        }
    }

    fn at(&self, order: usize, map: Option<&[u16]>) -> gridcheck::Rules {
        let rules = match self.boxes {
            Some(BoxShape { rows, columns }) => gridcheck::Rules::latin(order).boxes(rows, columns),
            None if self.sudoku => gridcheck::Rules::sudoku(order),
            None => gridcheck::Rules::latin(order),
        };
        let rules = map.into_iter().fold(rules, gridcheck::Rules::regions);
        let rules = self.require.iter().copied().fold(rules, gridcheck::Rules::require);
        let rules = if self.diagonals { rules.diagonals() } else { rules };
        if self.partial || self.is_search { rules.partial() } else { rules }
    }
}

#[wasm_bindgen(js_name = defaultMaxSteps)]
pub fn default_max_steps() -> f64 {
    DEFAULT_MAX_STEPS as f64
}
