//! What can be asked of a piece of a batch. The GIL is released for each question.

use std::collections::BTreeSet;

use gridcheck_run::values;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::errors::{keyword, wrong_call};
use crate::objects::{self, Object};
use crate::repeats::Keys;
use crate::stop::Stop;

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Diagnosed<'py> = (Vector<'py, u8>, Vector<'py, bool>, Vector<'py, i32>, BTreeSet<usize>);

#[pyclass(frozen)]
pub struct Piece(pub values::Piece);

#[pymethods]
impl Piece {
    fn rows(&self) -> Option<Vec<Vec<Option<String>>>> {
        self.0.rows()
    }

    fn with_maps(&self, maps: Vec<Object>) -> PyResult<Self> {
        let maps = maps.iter().map(objects::labels).collect::<PyResult<Vec<_>>>()?;
        Ok(Self(self.0.with_maps(&maps)))
    }

    fn with_clues(&self, sets: Vec<Object>) -> PyResult<Self> {
        let sets = sets.iter().map(objects::clues).collect::<PyResult<Vec<_>>>()?;
        Ok(Self(self.0.with_clues(&sets)))
    }

    pub fn tallies<'py>(&self, py: Python<'py>, stop: &Stop) -> PyResult<Vector<'py, i8>> {
        Ok(stop.watch(py, |go_on| self.0.tallies(go_on))?.into_pyarray(py))
    }

    /// The kinds, masks, counts and orders of a [`values::Diagnosis`].
    fn diagnose<'py>(
        &self,
        py: Python<'py>,
        order: usize,
        stop: &Stop,
    ) -> PyResult<Diagnosed<'py>> {
        let found = stop.watch(py, |go_on| self.0.diagnose(order, go_on))?;
        let (kinds, masks) = (found.kinds.into_pyarray(py), found.masks.into_pyarray(py));
        Ok((kinds, masks, found.counts.into_pyarray(py), found.orders))
    }

    fn scores<'py>(
        &self,
        py: Python<'py>,
        first: usize,
        stop: &Stop,
    ) -> PyResult<Vector<'py, f64>> {
        let scores = stop.watch(py, |go_on| self.0.scores(first, go_on))?;
        Ok(scores.map_err(wrong_call)?.into_pyarray(py))
    }

    /// An error names its item as `name[first + index]`.
    fn keys(&self, py: Python, name: &str, first: usize, stop: &Stop) -> PyResult<Keys> {
        stop.watch(py, |go_on| self.0.keys((name, first), go_on))?.map(Keys).map_err(wrong_call)
    }

    /// Each violation of the first item, as JSON.
    fn explain(&self, py: Python, limit: usize) -> PyResult<Vec<String>> {
        let found = Stop::default().watch(py, |go_on| self.0.explain(limit, keyword, go_on))?;
        Ok(found.map_err(wrong_call)?.iter().flat_map(serde_json::to_string).collect())
    }

    fn counts<'py>(&self, py: Python<'py>, limit: u64, stop: &Stop) -> PyResult<Vector<'py, i64>> {
        Ok(stop.watch(py, |go_on| self.0.counts(limit, go_on))?.into_pyarray(py))
    }

    /// The first item's solutions, as JSON.
    fn solutions(&self, py: Python, limit: usize) -> PyResult<String> {
        let found = Stop::default().watch(py, |go_on| self.0.solutions(limit, go_on))?;
        Ok(serde_json::to_string(&found.map_err(wrong_call)?).unwrap_or_default())
    }
}
