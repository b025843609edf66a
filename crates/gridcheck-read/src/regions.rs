//! The map of a jigsaw Sudoku: a grid of any N labels, with N cells each.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::cell::number::canonical;
use crate::cell::{Alphabet, BLANK, Grid, WORD};
use crate::quote::{counted, quote};
use crate::record::Value;
use crate::shape;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionMap {
    /// In order of first appearance. There are as many as the map has rows.
    pub labels: Vec<String>,
    /// For each cell, the place of its label among those.
    pub cells: Vec<usize>,
}

impl RegionMap {
    /// The map in a field. Any lists in it have been read with this alphabet.
    pub fn of_value(value: &Value, alphabet: &Alphabet) -> Result<Self, String> {
        let alphabet = if matches!(value, Value::Text(_)) { Alphabet::any() } else { alphabet };
        let grid = shape::grid(value, None, alphabet);
        Self::new(&*grid.map_err(|why| format!("the map of regions {why}"))?, alphabet)
    }

    pub fn new(grid: &Grid, alphabet: &Alphabet) -> Result<Self, String> {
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
                    WORD => word.into(),
                    // An alphabet of numbers from 1 has made a blank of it.
                    BLANK if alphabet.code("0") == BLANK => "0".into(),
                    BLANK => return Err("the map of regions has a blank cell".into()),
                    _ => alphabet.text(code),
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
