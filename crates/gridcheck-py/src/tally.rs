//! One small number for each grid: 1 if it is valid, 2 if it has several solutions,
//! -1 if the search was undecided, and otherwise 0.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridcheck::Solutions;
use gridcheck_judge::{Case, Checkers, Outcome, Policy};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

/// Looking for Ctrl-C takes the GIL, so it is not done after every puzzle.
const PATIENCE: Duration = Duration::from_millis(50);

fn interruption(stop: &AtomicBool) -> PyResult<()> {
    if stop.load(Relaxed) {
        Err(PyKeyboardInterrupt::new_err(()))
    } else {
        Python::attach(|py| py.check_signals())
    }
}

pub fn judge(case: &Case, checkers: &mut Checkers, stop: &AtomicBool) -> PyResult<Outcome> {
    let mut interrupted = Ok(());
    let outcome = case.judge(checkers, || {
        if interrupted.is_ok() {
            interrupted = interruption(stop);
        }
        interrupted.is_ok()
    });
    interrupted.map(|()| outcome)
}

/// `None` stands for a malformed grid.
pub fn all(
    cases: impl Iterator<Item = Option<Case>>,
    policy: &Policy,
    stop: &AtomicBool,
) -> PyResult<Vec<i8>> {
    let (mut checkers, mut looked) = (Checkers::new(policy), Instant::now());
    let tally = |case: Option<Case>| {
        if policy.unique && looked.elapsed() > PATIENCE {
            interruption(stop)?;
            looked = Instant::now();
        }
        Ok(match case.map(|case| judge(&case, &mut checkers, stop)).transpose()? {
            Some(Outcome::Valid) => 1,
            Some(Outcome::Invalid(Some(Solutions::Several(..)))) => 2,
            Some(outcome) if outcome.is_undecided() => -1,
            _ => 0,
        })
    };
    cases.map(tally).collect()
}
