//! The canonical keys of a piece of a batch, and the repeats among such pieces.

use gridcheck_run::values;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

#[pyclass(frozen)]
pub struct Keys(pub values::Keys);

#[pymethods]
impl Keys {
    fn to_list<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyBytes>> {
        self.0.iter().map(|key| PyBytes::new(py, key)).collect()
    }
}

#[pyfunction]
pub fn find_repeats<'py>(
    py: Python<'py>,
    grids: Vec<Bound<'py, Keys>>,
    among: Option<Vec<Bound<'py, Keys>>>,
) -> Bound<'py, PyArray1<i64>> {
    let (grids, among) = (contents(&grids), among.as_deref().map(contents));
    py.detach(|| values::find_repeats(&grids, among.as_deref())).into_pyarray(py)
}

fn contents<'a>(pieces: &'a [Bound<Keys>]) -> Vec<&'a values::Keys> {
    pieces.iter().map(|keys| &keys.get().0).collect()
}
