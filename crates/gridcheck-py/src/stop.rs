//! Lets Ctrl-C end a long search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridcheck_run::values::GoOn;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

/// Looking for Ctrl-C takes the GIL, so it is not done after every puzzle.
const PATIENCE: Duration = Duration::from_millis(50);

/// Lets the main thread end the searches of the others.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Stop(AtomicBool);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.0.store(true, Relaxed);
    }
}

impl Stop {
    /// Does the work without the GIL, and looks now and then whether it should end early.
    pub fn watch<T: Send>(&self, py: Python, work: impl FnOnce(GoOn) -> T + Send) -> PyResult<T> {
        py.detach(|| {
            let (mut looked, mut interrupted) = (Instant::now(), Ok(()));
            let result = work(&mut || {
                if interrupted.is_ok() && looked.elapsed() > PATIENCE {
                    (interrupted, looked) = (self.interruption(), Instant::now());
                }
                interrupted.is_ok()
            });
            interrupted.map(|()| result)
        })
    }

    fn interruption(&self) -> PyResult<()> {
        if self.0.load(Relaxed) {
            Err(PyKeyboardInterrupt::new_err(()))
        } else {
            Python::attach(|py| py.check_signals())
        }
    }
}
