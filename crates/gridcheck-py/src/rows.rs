//! The quick way for one small grid as lists of integers, where reading it in general would take
//! many times as long as checking it.

use gridcheck::{Checker, Rules};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString};

const MOST_ORDER: usize = 25;

/// The verdict, or `None` unless this is a square of small integers under the plainest keywords.
#[pyfunction]
pub fn check_rows(grid: &Bound<PyAny>, keywords: &Bound<PyDict>) -> Option<bool> {
    let rows = grid.cast_exact::<PyList>().ok()?;
    let order = Some(rows.len()).filter(|order| (1..=MOST_ORDER).contains(order))?;
    let mut cells = [0u8; MOST_ORDER * MOST_ORDER];
    let cells = &mut cells[..order * order];
    for (index, cells) in cells.chunks_exact_mut(order).enumerate() {
        let row = rows.get_item(index).ok()?;
        let row = row.cast_exact::<PyList>().ok().filter(|row| row.len() == order)?;
        for (column, cell) in cells.iter_mut().enumerate() {
            // `True` is no `int` exactly, and no symbol.
            *cell = row.get_item(column).ok()?.cast_exact::<PyInt>().ok()?.extract().ok()?;
        }
    }
    let (mut sudoku, mut partial) = (false, false);
    for (name, value) in keywords {
        *match name.cast::<PyString>().ok()?.to_str().ok()? {
            "sudoku" => &mut sudoku,
            "partial" => &mut partial,
            _ => return None,
        } = value.cast_exact::<PyBool>().ok()?.is_true();
    }
    let rules = if sudoku { Rules::sudoku(order) } else { Rules::latin(order) };
    Some(Checker::new(if partial { rules.partial() } else { rules }).ok()?.is_valid(cells))
}
