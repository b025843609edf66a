//! Strings and nested lists as the values that the reader makes of a file's fields.
//! A malformed one is a value here, never an exception.

use std::borrow::Cow;

use gridcheck_read::{Alphabet, Cells, Grid, RegionMap, Value, shape, text};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyMapping, PySequence, PyString, PyTuple};

use crate::arrays;
use crate::cells::{CellReader, exact_text};

pub type Object<'py> = Bound<'py, PyAny>;

/// With `extracts`, chat messages stand for the last one's text, and what is no text or list is empty text.
pub fn value<'o, 'py>(
    object: &'o Object<'py>,
    extracts: bool,
    reader: &mut CellReader<'_, 'py>,
) -> PyResult<Value<'o>> {
    let mut read = || match extracts.then(|| message_text(object)).transpose()?.flatten() {
        Some(text) => Ok(Value::Text(text.into())),
        None => grid_value(object, reader),
    };
    match read() {
        // Only Ctrl-C and the like get through.
        Err(error) if error.is_instance_of::<PyException>(object.py()) => {
            Ok(Value::Misshapen(error.to_string()))
        }
        read => read,
    }
}

/// The map of regions that an object holds, or why it holds none.
pub fn region_map(object: &Object) -> PyResult<Result<RegionMap, String>> {
    let value = value(object, false, &mut CellReader::new(Alphabet::any()))?;
    Ok(RegionMap::of_value(&value, Alphabet::any()))
}

/// The text that an item stands for in a log of replies. `None` for plain text, and for a grid of cells.
fn message_text(object: &Object) -> PyResult<Option<String>> {
    if whole_text(object).is_some() {
        return Ok(None);
    }
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(Some(text.to_string_lossy().into()));
    }
    let object = plain(object)?;
    let items = items(&object)?;
    let message = items.as_ref().map_or(Some(&object), |items| items.last());
    let Some(content) = message.and_then(|message| member(message, "content")) else {
        return Ok((items.is_none() && whole_text(&object).is_none()).then(String::new));
    };
    // A content may be a list of parts, of which some are text.
    let parts = self::items(&plain(&content)?)?.unwrap_or_else(|| vec![content]);
    let texts = parts
        .into_iter()
        .filter_map(|part| member(&part, "text").unwrap_or(part).cast_into::<PyString>().ok());
    Ok(Some(texts.map(|text| text.to_string_lossy().into_owned()).collect::<Vec<_>>().join("\n")))
}

/// A key of a mapping, or an attribute.
fn member<'py>(object: &Object<'py>, name: &str) -> Option<Object<'py>> {
    match object.cast::<PyMapping>() {
        Ok(mapping) => mapping.get_item(name).ok(),
        Err(_) => object.getattr(name).ok(),
    }
}

fn grid_value<'o, 'py>(
    object: &'o Object<'py>,
    reader: &mut CellReader<'_, 'py>,
) -> PyResult<Value<'o>> {
    if let Some(text) = whole_text(object) {
        return Ok(Value::Text(text));
    }
    // A large matrix should not become a list of Python numbers.
    if let Ok(array) = object.cast_exact::<PyUntypedArray>()
        && let &[rows, columns] = array.shape()
        && let Ok(cells) = arrays::read(reader.alphabet, object.call_method0("ravel")?.cast()?)
    {
        return Ok(Value::Rows(Grid::new(cells, vec![columns; rows]).into()));
    }
    let object = plain(object)?;
    Ok(match (whole_text(&object), items(&object)?) {
        (Some(text), _) => Value::Text(text.into_owned().into()),
        (_, Some(items)) => list(&items, reader)?,
        _ => Value::Misshapen("it is neither text nor a list".into()),
    })
}

fn list<'py>(items: &[Object<'py>], reader: &mut CellReader<'_, 'py>) -> PyResult<Value<'static>> {
    let texts: Option<Vec<&str>> = items.iter().map(exact_text).collect();
    if let Some(grid) =
        texts.and_then(|texts| shape::packed_rows(texts.into_iter(), reader.alphabet))
    {
        return Ok(Value::Rows(grid.into()));
    }
    let (mut cells, mut widths) = (Cells::default(), Vec::new());
    for item in items {
        match self::items(item)? {
            Some(row) => {
                row.iter().try_for_each(|cell| reader.push(cell, &mut cells))?;
                widths.push(row.len());
            }
            None => reader.push(item, &mut cells)?,
        }
    }
    Ok(match widths.len() {
        0 => Value::Cells(cells),
        rows if rows == items.len() => Value::Rows(Grid::new(cells, widths).into()),
        _ => Value::Misshapen("it mixes rows and cells".into()),
    })
}

/// Bytes are decoded as a file's are.
fn whole_text<'o>(object: &'o Object) -> Option<Cow<'o, str>> {
    match object.cast::<PyBytes>() {
        Ok(bytes) => Some(text::decode(bytes.as_bytes())),
        Err(_) => exact_text(object).map(Cow::Borrowed),
    }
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

fn items<'py>(object: &Object<'py>) -> PyResult<Option<Vec<Object<'py>>>> {
    let is_cell = object.is_instance_of::<PyInt>()
        || object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>();
    if is_cell || object.cast::<PySequence>().is_err() {
        return Ok(None);
    }
    object.try_iter()?.map(|item| plain(&item?)).collect::<PyResult<_>>().map(Some)
}
