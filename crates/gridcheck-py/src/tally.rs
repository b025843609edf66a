//! The verdicts on a batch, in a way that Ctrl-C can stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridcheck::Solutions;
use gridcheck_judge::{Checkers, Outcome, Sets, Verdicts, judge_item};
use gridcheck_read::Batch;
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
    fn interruption(&self) -> PyResult<()> {
        if self.0.load(Relaxed) {
            Err(PyKeyboardInterrupt::new_err(()))
        } else {
            Python::attach(|py| py.check_signals())
        }
    }
}

/// Looks now and then whether work should end early, and remembers why.
pub struct Watch<'a> {
    stop: &'a Stop,
    looked: Instant,
    interrupted: PyResult<()>,
}

impl<'a> Watch<'a> {
    pub fn new(stop: &'a Stop) -> Self {
        Self { stop, looked: Instant::now(), interrupted: Ok(()) }
    }

    pub fn may_go_on(&mut self) -> bool {
        if self.interrupted.is_ok() && self.looked.elapsed() > PATIENCE {
            (self.interrupted, self.looked) = (self.stop.interruption(), Instant::now());
        }
        self.interrupted.is_ok()
    }

    pub fn finish(self) -> PyResult<()> {
        self.interrupted
    }
}

pub fn verdicts(batch: &Batch, checkers: &mut Checkers, stop: &Stop) -> PyResult<Verdicts> {
    let mut verdicts = Verdicts::default();
    if !checkers.policy.searches() {
        verdicts.check(batch, checkers);
        Sets::default().judge(batch, &mut verdicts, checkers);
        return Ok(verdicts);
    }
    verdicts.reset(batch.len());
    let mut watch = Watch::new(stop);
    for (index, item) in batch.items().enumerate() {
        verdicts.set(index, judge_item(batch, item, checkers, || watch.may_go_on()));
        if !watch.may_go_on() {
            break;
        }
    }
    watch.finish().map(|()| verdicts)
}

/// For each item: 1 if it is valid, 2 if it has several solutions, -1 if the search was undecided, and otherwise 0.
pub fn tallies(verdicts: &Verdicts, has_searched: bool) -> Vec<i8> {
    if !has_searched {
        return verdicts.valid.iter().map(|&valid| valid.into()).collect();
    }
    let tally = |index| match verdicts.outcome(index) {
        Outcome::Valid(_) => 1,
        outcome if matches!(outcome.solutions(), Some(Solutions::Several(..))) => 2,
        outcome => -i8::from(outcome.is_undecided()),
    };
    (0..verdicts.valid.len()).map(tally).collect()
}
