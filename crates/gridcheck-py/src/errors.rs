//! The exception for a call that cannot be right, whatever the grids hold.

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pub fn wrong_call(why: impl ToString) -> PyErr {
    PyValueError::new_err(why.to_string())
}
