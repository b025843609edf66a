//! A piece of a batch that has been read, and what can be asked of it. The GIL is released for each question.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridcheck_judge::{Case, Checkers, Finding, Outcome, Policy, findings};
use gridcheck_read::{BLANK, Batch, Pair};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::diagnosis::diagnose;
use crate::errors::wrong_call;
use crate::tally::{self, Stop};

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Diagnosed<'py> =
    (Vector<'py, u8>, Vector<'py, f64>, Vector<'py, bool>, Vector<'py, i32>, BTreeSet<usize>);

#[pyclass(frozen)]
pub struct Piece {
    pub batch: Batch,
    pub policy: Arc<Policy>,
}

#[pymethods]
impl Piece {
    /// The order of each item's puzzle, or else of its grid, if that is square.
    fn orders(&self) -> Vec<Option<usize>> {
        let order = |pair: Pair| pair.givens.unwrap_or(pair.grid).order();
        self.batch.items().map(|item| order(self.batch.pair(item).ok()?)).collect()
    }

    /// The first item's cells as they are written, row by row, with `None` for a blank.
    fn rows(&self) -> Option<Vec<Vec<Option<String>>>> {
        let (case, mut start) = (self.first_case().ok()?, 0);
        let cell = |index: usize| {
            (case.grid.cells.codes[index] != BLANK)
                .then(|| case.cell_text(index, false, &self.policy.alphabet))
        };
        let row = |&width: &usize| {
            start += width;
            (start - width..start).map(cell).collect()
        };
        Some(case.grid.widths.iter().map(row).collect::<Vec<_>>()).filter(|rows| !rows.is_empty())
    }

    pub fn tallies<'py>(&self, py: Python<'py>, stop: &Stop) -> PyResult<Vector<'py, i8>> {
        let tallies = py.detach(|| {
            let verdicts = tally::verdicts(&self.batch, &mut Checkers::new(&self.policy), stop)?;
            PyResult::Ok(tally::tallies(&verdicts, self.policy.unique))
        })?;
        Ok(tallies.into_pyarray(py))
    }

    /// The kinds, scores, masks, counts and orders of a [`Diagnosis`](crate::diagnosis::Diagnosis).
    fn diagnose<'py>(
        &self,
        py: Python<'py>,
        order: usize,
        stop: &Stop,
    ) -> PyResult<Diagnosed<'py>> {
        let found = py.detach(|| {
            let mut checkers = Checkers::new(&self.policy);
            let verdicts = tally::verdicts(&self.batch, &mut checkers, stop)?;
            PyResult::Ok(diagnose(&self.batch, &verdicts, order, &mut checkers))
        })?;
        let (kinds, scores) = (found.kinds.into_pyarray(py), found.scores.into_pyarray(py));
        Ok((
            kinds,
            scores,
            found.masks.into_pyarray(py),
            found.counts.into_pyarray(py),
            found.orders,
        ))
    }

    /// The fields of each of the first item's violations.
    fn explain<'py>(&self, py: Python<'py>, limit: usize) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let malformed = |message| vec![Finding { rule: "shape", message, ..Finding::default() }];
        let findings = py.detach(|| {
            let mut checkers = Checkers::new(&self.policy);
            let verdicts = tally::verdicts(&self.batch, &mut checkers, &Stop::default())?;
            match (verdicts.outcome(0), self.first_case()) {
                (outcome, _) if outcome.is_undecided() => {
                    Err(wrong_call("undecided; raise max_steps to search longer"))
                }
                (Outcome::Error(message), _) => Ok(malformed(message.clone())),
                (_, Err(message)) => Ok(malformed(message)),
                (outcome, Ok(case)) => {
                    Ok(findings(&case, outcome, &mut checkers, 0).take(limit).collect())
                }
            }
        })?;
        findings.into_iter().map(|finding| fields(py, finding)).collect()
    }
}

impl Piece {
    fn first_case(&self) -> Result<Case, String> {
        let item = self.batch.items().next().ok_or("there is no grid")?;
        Ok(Case::new(self.batch.pair(item)?, &self.policy.alphabet))
    }
}

fn fields(py: Python, finding: Finding) -> PyResult<Bound<PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("rule", finding.rule)?;
    fields.set_item("cells", finding.cells)?;
    fields.set_item("unit", finding.unit.map(|(unit, _)| unit.to_string()))?;
    fields.set_item("number", finding.unit.map(|(_, number)| number))?;
    fields.set_item("symbol", finding.symbol)?;
    fields.set_item("expected", finding.expected)?;
    fields.set_item("solutions", finding.solutions)?;
    fields.set_item("message", finding.message)?;
    Ok(fields)
}
