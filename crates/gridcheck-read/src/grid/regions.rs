//! The map of a jigsaw Sudoku: a grid of any N labels, with N cells each.

use std::borrow::Cow;
use std::collections::HashMap;

use super::shape;
use crate::cell::missing::is_error_value;
use crate::cell::number::canonical;
use crate::cell::{Alphabet, BLANK, Grid, WORD};
use crate::message::{Message, counted, message, quote};
use crate::record::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionMap {
    /// In order of first appearance. There are as many as the map has rows.
    pub labels: Vec<String>,
    /// For each cell, the place of its label among those.
    pub cells: Vec<usize>,
}

impl RegionMap {
    /// The error completes a sentence that starts with the value's name.
    pub fn of_value(value: &Value) -> Result<Self, Message> {
        Self::new(&*shape::grid(value, None, Alphabet::any())?)
            .map_err(|why| message!["is wrong: ", why])
    }

    /// The grid has been read with [`Alphabet::any`].
    pub fn new(grid: &Grid) -> Result<Self, String> {
        let order = grid.order().ok_or("the map of regions is not square")?;
        let (mut words, mut numbers) = (grid.cells.words.iter(), HashMap::new());
        let (mut map, mut sizes) = (Self { labels: Vec::new(), cells: Vec::new() }, Vec::new());
        for &code in &grid.cells.codes {
            let word = if code == WORD { words.next().unwrap_or_default() } else { "" };
            let key: (_, Cow<str>) = (code, canonical(word));
            let number = *numbers.entry(key).or_insert(sizes.len());
            if number == sizes.len() {
                sizes.push(0);
                map.labels.push(match code {
                    WORD if !is_error_value(word) => word.into(),
                    BLANK | WORD => return Err("the map of regions has a blank cell".into()),
                    _ => Alphabet::any().text(code),
                });
            }
            sizes[number] += 1;
            map.cells.push(number);
        }
        match sizes.iter().zip(&map.labels).find(|&(&size, _)| size != order) {
            Some((&size, label)) => Err(format!(
                "region {} of the map has {}, not {order}",
                quote(label),
                counted(size, "cell")
            )),
            None => Ok(map),
        }
    }
}
