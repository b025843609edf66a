//! Strings and nested lists as the values that the reader makes of a file's fields.
//! A malformed one is a value here. Only what cannot be converted at all raises `TypeError`.

use std::borrow::Cow;

use gridcheck_read::{Alphabet, Field, Grid, List, Record, Value, chat, text};
use gridcheck_run::values::Scalar;
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PySequence, PyString, PyTuple,
};

use crate::arrays;
use crate::cells::{CellReader, exact_text, is_missing};
use crate::tensors::refuse_odd_tensors;

pub type Object<'py> = Bound<'py, PyAny>;

/// With `extracts`, it may be a chat, and a missing value is empty text.
pub fn value<'o, 'py>(
    object: &'o Object<'py>,
    extracts: bool,
    alphabet: &Alphabet,
    reader: &mut CellReader<'py>,
) -> PyResult<Value<'o>> {
    let mut read = || match extracts.then(|| free_text(object)).transpose()?.flatten() {
        Some(value) => Ok(value),
        None => grid_value(object, alphabet, reader),
    };
    read().or_else(|error| {
        // Ctrl-C and the like get through too.
        let py = object.py();
        let is_malformed =
            error.is_instance_of::<PyException>(py) && !error.is_instance_of::<PyTypeError>(py);
        if is_malformed { Ok(Value::Broken(error.to_string().into())) } else { Err(error) }
    })
}

/// A grid of any labels, such as a map of regions.
pub fn labels<'o>(object: &'o Object) -> PyResult<Value<'o>> {
    value(object, false, Alphabet::any(), &mut CellReader::default())
}

/// The text of some clues, or a list of texts. `None`, NaN and the like are null.
pub fn clues<'o>(object: &'o Object) -> PyResult<Value<'o>> {
    match labels(object)? {
        Value::Broken(_) if is_missing(&plain(object)?)? => Ok(Value::Null),
        value => Ok(value),
    }
}

/// `None` for a list or any other object.
pub fn scalar(object: &Object) -> Option<Scalar> {
    if let Some(text) = whole_text(object) {
        return Some(Scalar::Text(text.into_owned()));
    }
    // An array of one number would pass for that number.
    if object.len().is_ok() {
        return None;
    }
    let number = object.extract().ok().map(Scalar::Number);
    number.or_else(|| is_missing(object).ok()?.then_some(Scalar::Missing))
}

/// What an item stands for in a log of replies. `None` for plain text, and for a grid of cells.
fn free_text(object: &Object) -> PyResult<Option<Value<'static>>> {
    if whole_text(object).is_some() {
        return Ok(None);
    }
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(Some(Value::String(text.to_string_lossy().into_owned().into())));
    }
    let object = plain(object)?;
    let is_grid = match items(&object)? {
        Some(items) => items.iter().all(is_cell_or_row),
        None if is_missing(&object)? => return Ok(Some(Value::String("".into()))),
        // pandas reads a packed grid as a number.
        None if is_number(&object) => {
            return Ok(Some(Value::Plain(object.str()?.to_string().into())));
        }
        None => whole_text(&object).is_some(),
    };
    if is_grid {
        return Ok(None);
    }
    let value = chat_value(&object, chat::DEPTH)?;
    if !chat::has_known_shape(&value) {
        let name = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a {name} of this shape is no text, grid or chat; give the text itself, or its messages"
        )));
    }
    Ok(Some(value))
}

fn is_number(object: &Object) -> bool {
    object.is_instance_of::<PyInt>() || object.hasattr("real").unwrap_or(false)
}

fn is_cell(item: &Object) -> bool {
    is_number(item)
        || item.is_instance_of::<PyString>()
        || item.is_instance_of::<PyBytes>()
        || is_missing(item).unwrap_or(false)
}

/// A message as a pair, such as `("assistant", "It is…")`, is no row. Nor is a list of messages.
fn is_cell_or_row(item: &Object) -> bool {
    if is_cell(item) {
        return true;
    }
    let Ok(row) = item.cast::<PySequence>() else { return false };
    let Ok(first) = row.get_item(0) else { return true };
    let is_role = exact_text(&first).is_some_and(chat::is_assistant);
    !is_role && member(&first, "content").is_none() && !first.is_instance_of::<PyDict>()
}

/// An object as plain values, with only the keys that the reader of chats looks at.
fn chat_value(object: &Object, depth: usize) -> PyResult<Value<'static>> {
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(Value::String(text.to_string_lossy().into_owned().into()));
    }
    if let Ok(truth) = object.cast::<PyBool>() {
        return Ok(Value::Plain(truth.is_true().to_string().into()));
    }
    if object.is_none() {
        return Ok(Value::Null);
    }
    if depth > 0
        && let Some(items) = items(object)?
    {
        let mut list = List::default();
        for item in items {
            list.push(0, chat_value(&item, depth - 1)?);
        }
        return Ok(list.into());
    }
    let field = |(name, depth): (&'static str, usize)| {
        let value = plain(&member(object, name)?).and_then(|own| chat_value(&own, depth));
        Some(value.map(|value| Field { name: name.into(), record: Record { line: 0, value } }))
    };
    chat::keys(depth).filter_map(field).collect::<PyResult<_>>().map(Value::Fields)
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
    alphabet: &Alphabet,
    reader: &mut CellReader<'py>,
) -> PyResult<Value<'o>> {
    if let Some(text) = whole_text(object) {
        return Ok(Value::String(text));
    }
    // A large matrix should not become a list of Python numbers.
    if let Ok(array) = object.cast_exact::<PyUntypedArray>()
        && let &[rows, columns] = array.shape()
        && let Ok(cells) = arrays::read(alphabet, object.call_method0("ravel")?.cast()?)
    {
        return Ok(Value::Grid(Grid::new(cells, vec![columns; rows]).into()));
    }
    let object = plain(object)?;
    Ok(match (whole_text(&object), items(&object)?) {
        (Some(text), _) => Value::String(text.into_owned().into()),
        (_, Some(items)) => list(&items, reader)?.into(),
        _ => Value::Broken("it is neither text nor a list".into()),
    })
}

/// A list of rows or of cells. What lies deeper is a cell, since a tuple can be a label.
fn list<'py>(items: &[Object<'py>], reader: &mut CellReader<'py>) -> PyResult<List> {
    let mut list = List::default();
    for item in items {
        let Some(cells) = self::items(item)? else {
            reader.push(item, &mut list)?;
            continue;
        };
        let mut row = List::default();
        cells.iter().try_for_each(|cell| reader.push(cell, &mut row))?;
        list.push(0, row.into());
    }
    Ok(list)
}

/// Bytes are decoded as a file's are.
fn whole_text<'o>(object: &'o Object) -> Option<Cow<'o, str>> {
    match object.cast::<PyBytes>() {
        Ok(bytes) => Some(text::decode(bytes.as_bytes())),
        Err(_) => exact_text(object).map(Cow::Borrowed),
    }
}

/// Arrays, columns, tensors and their scalars as Python's own lists and numbers.
fn plain<'py>(object: &Object<'py>) -> PyResult<Object<'py>> {
    let is_builtin = object.is_exact_instance_of::<PyInt>()
        || object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyTuple>()
        || object.is_instance_of::<PyFloat>()
        || object.is_instance_of::<PyDict>()
        || object.is_none();
    if is_builtin {
        return Ok(object.clone());
    }
    convert(object).map_err(|cause| {
        let py = object.py();
        // What has no shape is no array or tensor, but an item that is malformed.
        if !cause.is_instance_of::<PyException>(py) || !object.hasattr("shape").unwrap_or(false) {
            return cause;
        }
        let name = object.get_type().name().map(|name| name.to_string()).unwrap_or_default();
        let error = PyTypeError::new_err(format!("a {name} cannot be read as a grid: {cause}"));
        error.set_cause(py, Some(cause));
        error
    })
}

fn convert<'py>(object: &Object<'py>) -> PyResult<Object<'py>> {
    // Arrow and Polars keep their nulls only in their own conversions. A table has none to rows.
    for method in ["as_py", "to_pylist", "to_list"] {
        if object.hasattr(method)? && !object.hasattr("columns")? {
            refuse_odd_tensors(object)?;
            return object.call_method0(method);
        }
    }
    if object.hasattr("__array__")? {
        let array = object.py().import("numpy")?.call_method1("asanyarray", (object,))?;
        return array.call_method0("tolist");
    }
    if object.hasattr("__dlpack__")? || object.hasattr("__cuda_array_interface__")? {
        return Err(PyTypeError::new_err("copy it to a NumPy array first"));
    }
    Ok(object.clone())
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
