//! Messages in Python's terms, and the exception for a call that cannot be right.

use gridcheck_read::{Choice, Message};
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

/// For a call that is wrong whatever the grids hold.
pub fn wrong_call(why: impl Into<Message>) -> PyErr {
    PyValueError::new_err(why.into().worded(keyword))
}

/// Such as `max_steps`, `blank=0` or `symbols="any"`.
pub fn keyword(Choice { setting, value }: &Choice) -> String {
    let name = setting.spelled('_');
    match value {
        None => name,
        Some(value) if value.parse::<i64>().is_ok() => format!("{name}={value}"),
        Some(value) => format!("{name}={}", serde_json::json!(value)),
    }
}
