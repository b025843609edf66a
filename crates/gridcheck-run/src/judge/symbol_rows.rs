//! A solution, written with the symbols of its puzzle.

use serde::Serialize;

/// A solution as rows. Numbers stay numbers, so that it can be read back as a matrix.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum SymbolRows {
    Numbers(#[cfg_attr(feature = "typescript", tsify(type = "number[][]"))] Vec<Vec<i128>>),
    Labels(Vec<Vec<String>>),
}

impl SymbolRows {
    pub(crate) fn new(rows: Vec<Vec<String>>) -> Self {
        let number =
            |text: &String| text.parse().ok().filter(|number: &i128| number.to_string() == *text);
        let numbers = rows.iter().map(|row| row.iter().map(number).collect()).collect();
        match numbers {
            Some(numbers) => Self::Numbers(numbers),
            None => Self::Labels(rows),
        }
    }
}
