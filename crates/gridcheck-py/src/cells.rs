//! A Python object as one cell. Two that differ never become the same label.

use std::collections::HashMap;

use gridcheck_read::{List, Value, text};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyString};

/// The types of `pandas.NA` and `pandas.NaT`, by name so that pandas need not be imported.
const MISSING_VALUES: [&str; 2] = ["NAType", "NaTType"];

/// Reads the cells of one grid and its puzzle.
#[derive(Default)]
pub struct CellReader<'py> {
    /// For each text that does not tell objects apart, those that have been written so.
    namesakes: HashMap<String, Vec<Bound<'py, PyAny>>>,
}

impl<'py> CellReader<'py> {
    pub fn push(&mut self, cell: &Bound<'py, PyAny>, row: &mut List) -> PyResult<()> {
        let integer = cell.cast::<PyInt>().ok().filter(|_| !cell.is_instance_of::<PyBool>());
        if let Some(value) = integer.and_then(|value| value.extract().ok()) {
            row.push_integer(value);
        } else if let Ok(value) = cell.cast::<PyFloat>() {
            row.push_scalar(0, Value::of_word(format!("{:?}", value.value()).into()));
        } else if let Some(label) = exact_text(cell).filter(|label| !label.contains('\\')) {
            row.push_scalar(0, Value::String(text::trim(label).into()));
        } else if is_missing(cell)? {
            row.push_scalar(0, Value::Null);
        } else if cell.is_instance_of::<PyString>() || cell.is_instance_of::<PyBytes>() {
            row.push_scalar(0, Value::String(self.distinct_label(cell)?.into()));
        } else {
            row.push_scalar(0, Value::Plain(self.distinct_label(cell)?.into()));
        }
        Ok(())
    }

    /// Its label, with a number after it if a different object has the same.
    fn distinct_label(&mut self, cell: &Bound<'py, PyAny>) -> PyResult<String> {
        let label = label(cell)?;
        let earlier = self.namesakes.entry(label.clone()).or_default();
        let is_same = |other: &Bound<PyAny>| {
            other.is(cell)
                || exact_text(other).is_some() && exact_text(cell).is_some()
                || other.eq(cell).unwrap_or(false)
        };
        let place = earlier.iter().position(is_same).unwrap_or_else(|| {
            earlier.push(cell.clone());
            earlier.len() - 1
        });
        // Other labels are trimmed, so none ends in a space.
        Ok(if place == 0 { label } else { format!("{label} ({}) ", place + 1) })
    }
}

/// The text of a string or of bytes, if it is Unicode.
pub fn exact_text<'o>(object: &'o Bound<PyAny>) -> Option<&'o str> {
    match object.cast::<PyString>() {
        Ok(text) => text.to_str().ok(),
        Err(_) => std::str::from_utf8(object.cast::<PyBytes>().ok()?.as_bytes()).ok(),
    }
}

pub fn is_missing(cell: &Bound<PyAny>) -> PyResult<bool> {
    if cell.is_none() || MISSING_VALUES.contains(&cell.get_type().name()?.to_str()?) {
        return Ok(true);
    }
    // A `Decimal` or a long double that is not a number differs from itself.
    Ok(cell.hasattr("real")? && cell.ne(cell).unwrap_or(false))
}

/// How an object is written, as a cell or in a list of symbols.
#[pyfunction]
pub fn label(object: &Bound<PyAny>) -> PyResult<String> {
    let written = if let Some(text) = exact_text(object) {
        return Ok(text::trim(text).into());
    } else if object.is_instance_of::<PyInt>() && !object.is_instance_of::<PyBool>() {
        // `str` refuses an integer of over 4300 digits.
        object.py().import("decimal")?.call_method1("Decimal", (object,))?.str()
    } else if object.is_instance_of::<PyString>() {
        object.repr()
    } else {
        object.str()
    };
    match written {
        Ok(written) => Ok(text::trim(&written.to_string_lossy()).into()),
        Err(_) => Ok(format!("<{}>", object.get_type().name()?)),
    }
}
