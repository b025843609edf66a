//! All that the page needs to draw one grid.

use std::collections::BTreeSet;

use gridcheck::{Checker, Clue, Unit};
use gridcheck_run::{Case, Checkers, Violation, cell_rows};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A larger grid is not drawn.
const MOST_COLUMNS: usize = 36;
const MOST_ROWS: usize = 144;

/// Each list of numbers or flags has one entry for each cell of a square, or none.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct Drawing {
    /// A blank is empty text.
    cells: Vec<Vec<String>>,
    puzzle: Option<Vec<Vec<String>>>,
    /// What the source calls the rows and the columns.
    names: [Vec<String>; 2],
    /// The labels that stood beside the rows and above the columns. Either may be empty.
    labels: [Vec<String>; 2],
    /// The number of each cell's box or region.
    areas: Vec<usize>,
    /// The labels of the regions by number, if the grid came with its own.
    own_regions: Option<Vec<String>>,
    /// Whether a cell is in a window or on a diagonal.
    shaded: Vec<bool>,
    /// The cells of all violations, listed or not.
    marked: Vec<(usize, usize)>,
    clues: Vec<DrawnClue>,
    /// False if its verdict rests on something that is not drawn, such as a plot entered twice.
    pub is_whole: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DrawnClue {
    text: String,
    #[tsify(type = "ClueKind")]
    kind: String,
    numbers: Vec<String>,
    cells: Vec<(usize, usize)>,
    /// How many of the cells each group has.
    group_sizes: Vec<usize>,
    is_broken: bool,
}

impl DrawnClue {
    fn new(clue: &Clue, broken: &BTreeSet<&str>) -> Self {
        let text = clue.to_string();
        Self {
            kind: clue.kind().into(),
            numbers: clue.numbers().iter().map(ToString::to_string).collect(),
            cells: clue.cells().to_vec(),
            group_sizes: clue.groups().map(<[_]>::len).collect(),
            is_broken: broken.contains(&*text),
            text,
        }
    }
}

/// Reads each text as one clue. The result is JSON: for each a [`DrawnClue`], or null if it is none.
#[wasm_bindgen(js_name = drawClues)]
pub fn draw_clues(texts: Vec<String>) -> String {
    let draw = |text: &String| match &Clue::parse_list([text]).ok()?[..] {
        [clue] => Some(DrawnClue::new(clue, &BTreeSet::new())),
        _ => None,
    };
    serde_json::to_string(&Vec::from_iter(texts.iter().map(draw))).unwrap_or_default()
}

impl Drawing {
    pub fn fits((rows, columns): (usize, usize)) -> bool {
        columns > 0 && columns <= MOST_COLUMNS && rows <= MOST_ROWS
    }

    pub fn new(case: &Case, found: &[Violation], checkers: &mut Checkers) -> Self {
        let policy = checkers.policy;
        let (rows, columns) =
            (case.grid.widths.len(), case.grid.widths.iter().copied().max().unwrap_or(0));
        let puzzle = case.givens.as_ref().filter(|puzzle| puzzle.widths == case.grid.widths);
        let mut marked =
            Vec::from_iter(found.iter().flat_map(|violation| violation.cells.iter().copied()));
        marked.sort_unstable();
        marked.dedup();
        let (mut areas, mut shaded) = (Vec::new(), vec![false; rows * columns]);
        for ((unit, number), cells) in case.checker(checkers).into_iter().flat_map(Checker::units) {
            for index in cells.into_iter().map(|(row, column)| row * columns + column) {
                if let Unit::Box | Unit::Region = unit {
                    areas.resize(rows * columns, 0);
                    areas[index] = number;
                }
                shaded[index] |= matches!(unit, Unit::Window | Unit::Diagonal);
            }
        }
        let broken = found.iter().filter_map(|violation| violation.clue.as_deref()).collect();
        let places = case.grid.places.as_deref().cloned().unwrap_or_default();
        Self {
            clues: case.clues.iter().map(|clue| DrawnClue::new(clue, &broken)).collect(),
            is_whole: places.repeated.is_empty()
                && !matches!(places.signs, Some(Err(_)))
                && puzzle.is_some() == case.givens.is_some(),
            labels: places.labels,
            cells: cell_rows(case, false, policy),
            puzzle: puzzle.map(|_| cell_rows(case, true, policy)),
            names: [
                (0..rows).map(|row| case.row_name(row, 1)).collect(),
                (0..columns).map(|column| case.column_name(column, 1)).collect(),
            ],
            own_regions: case
                .regions
                .as_ref()
                .filter(|_| !areas.is_empty())
                .map(|map| map.labels.clone()),
            areas,
            shaded,
            marked,
        }
    }
}
