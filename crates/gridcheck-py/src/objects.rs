//! Grids in strings and nested lists. A malformed one is a value here, never an exception.

use gridcheck_common::number::has_zero_decimals;
use gridcheck_common::{Alphabet, BLANK, Cells, Grid, WORD, counted, packed, square_root};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyList, PySequence, PyString, PyTuple};

use crate::{Object, arrays};

/// The inner error completes "the grid …". A flat grid must have `order`, if that is given.
pub fn grid(
    object: &Object,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> PyResult<Result<Grid, String>> {
    // A large matrix should not become a list of Python numbers.
    if let Ok(array) = object.cast_exact::<PyUntypedArray>()
        && let &[rows, columns] = array.shape()
        && let Ok(cells) = arrays::read(alphabet, object.call_method0("ravel")?.cast()?)
    {
        return Ok(Ok(Grid { cells, widths: vec![columns; rows] }));
    }
    let object = plain(object)?;
    if let Some(text) = text(&object) {
        return Ok(packed::read(&text, order, alphabet).map(packed::Flat::into_grid));
    }
    let Some(items) = items(&object)? else {
        return Ok(Err("is neither a string nor a list".into()));
    };
    let is_packed_row = |item: &Object| {
        text(item).is_some_and(|text| {
            items.len() > 1 && text.chars().count() == items.len() && !has_zero_decimals(&text)
        })
    };
    let mut grid = Grid::default();
    let are_packed_rows = items.iter().all(is_packed_row);
    for item in &items {
        let before = grid.cells.codes.len();
        match self::items(item)? {
            Some(row) => row.iter().for_each(|cell| push(cell, alphabet, &mut grid.cells)),
            None if are_packed_rows => {
                alphabet.push_packed(&text(item).unwrap_or_default(), items.len(), &mut grid.cells)
            }
            None => {
                push(item, alphabet, &mut grid.cells);
                continue;
            }
        }
        grid.widths.push(grid.cells.codes.len() - before);
    }
    let side = square_root(items.len()).filter(|&side| order.is_none_or(|order| order == side));
    Ok(match (grid.widths.len(), side) {
        (0, Some(side)) => Ok(Grid::square(grid.cells, side)),
        (0, None) => Err(format!(
            "is a list of {}, which makes no square of its order",
            counted(items.len(), "cell")
        )),
        (rows, _) if rows == items.len() => Ok(grid),
        _ => Err("mixes rows and cells".into()),
    })
}

/// Arrays, tensors and NumPy scalars as Python's own lists and numbers.
fn plain<'py>(object: &Object<'py>) -> PyResult<Object<'py>> {
    let is_builtin = object.is_exact_instance_of::<PyInt>()
        || object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyTuple>()
        || object.is_instance_of::<PyFloat>()
        || object.is_none();
    if is_builtin || !object.hasattr("__array__")? {
        return Ok(object.clone());
    }
    object.py().import("numpy")?.call_method1("asanyarray", (object,))?.call_method0("tolist")
}

fn text(object: &Object) -> Option<String> {
    match object.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy().into()),
        Err(_) => Some(String::from_utf8_lossy(object.cast::<PyBytes>().ok()?.as_bytes()).into()),
    }
}

fn items<'py>(object: &Object<'py>) -> PyResult<Option<Vec<Object<'py>>>> {
    let is_cell = object.is_instance_of::<PyInt>()
        || object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>();
    if is_cell || object.cast::<PySequence>().is_err() {
        return Ok(None);
    }
    object.try_iter()?.map(|item| plain(&item?)).collect::<PyResult<_>>().map(Some)
}

fn push(cell: &Object, alphabet: &Alphabet, cells: &mut Cells) {
    if cell.is_none() {
        cells.codes.push(BLANK);
    } else if let Ok(value) = cell.cast::<PyFloat>() {
        alphabet.push_float(value.value(), cells);
    } else if let Some(value) = cell
        .cast::<PyInt>()
        .ok()
        .filter(|_| !cell.is_instance_of::<PyBool>())
        .and_then(|value| value.extract::<i64>().ok())
    {
        alphabet.push_integer(value.into(), cells);
    } else {
        // `True`, a huge integer or a `Decimal` is judged by how it is written.
        match text(cell).or_else(|| Some(cell.str().ok()?.to_string_lossy().into())) {
            Some(text) => alphabet.push(text.trim(), cells),
            None => cells.push(WORD, "?"),
        }
    }
}
