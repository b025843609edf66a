//! Arrow's tensors, which PyArrow and Polars hand over as flat lists.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

const NAME: &str = "arrow.fixed_shape_tensor";

/// The size of each axis, and their order if the type gives one.
type Axes = (Vec<u64>, Option<Vec<usize>>);

/// Fails for a column or a scalar of tensors whose flat list would be misread. That list is taken
/// for the rows of a square, so a tensor must be flat or square, and have its axes in order.
#[pyfunction]
pub fn refuse_odd_tensors(object: &Bound<PyAny>) -> PyResult<()> {
    let Some((mut shape, permutation)) = axes(object)? else { return Ok(()) };
    shape.retain(|&size| size != 1);
    let is_flat_or_square = shape.len() <= 2 && shape.first() == shape.last();
    if is_flat_or_square && permutation.unwrap_or_default().is_sorted() {
        return Ok(());
    }
    Err(PyTypeError::new_err(
        "Arrow tensors that are permuted or not square cannot be read; convert them to NumPy first",
    ))
}

/// `None` unless the object holds tensors.
fn axes(object: &Bound<PyAny>) -> PyResult<Option<Axes>> {
    let is_tensor =
        |name: PyResult<Bound<PyAny>>| name.and_then(|name| name.eq(NAME)).unwrap_or(false);
    // PyArrow has the axes as attributes, and Polars as JSON.
    if let Ok(kind) = object.getattr("type")
        && is_tensor(kind.getattr("extension_name"))
    {
        return Ok(Some((
            kind.getattr("shape")?.extract()?,
            kind.getattr("permutation")?.extract()?,
        )));
    }
    if let Ok(kind) = object.getattr("dtype")
        && is_tensor(kind.call_method0("ext_name"))
    {
        let json = object.py().import("json")?;
        let axes = json.call_method1("loads", (kind.call_method0("ext_metadata")?,))?;
        let permutation = axes.call_method1("get", ("permutation",))?;
        return Ok(Some((axes.get_item("shape")?.extract()?, permutation.extract()?)));
    }
    Ok(None)
}
