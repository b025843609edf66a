//! A piece of a batch that has been read, and what can be asked of it. The GIL is released for each question.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridcheck_judge::{Case, Checkers, Finding, Kind, Outcome, Policy, findings};
use gridcheck_read::{BLANK, Batch, Pair};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::diagnosis::diagnose;
use crate::errors::wrong_call;
use crate::objects::{Object, region_map};
use crate::score::scores;
use crate::tally::{self, Stop};

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Diagnosed<'py> = (Vector<'py, u8>, Vector<'py, bool>, Vector<'py, i32>, BTreeSet<usize>);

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

    /// The same items, each with its own map of regions. A malformed map spoils only its item.
    fn with_maps(&self, maps: Vec<Object>) -> PyResult<Self> {
        let mut batch = Batch::default();
        batch.unreadable_puzzles.clone_from(&self.batch.unreadable_puzzles);
        for (item, map) in self.batch.items().zip(&maps) {
            match (self.batch.pair(item), region_map(map)?) {
                (Ok(pair), Ok(map)) => {
                    batch.push_pair(0, Pair { regions: Some(map.into()), ..pair })
                }
                (Err(why), _) => batch.push_error(0, why),
                (_, Err(why)) => batch.push_error(0, why),
            }
        }
        Ok(Self { batch, policy: self.policy.clone() })
    }

    /// The first item's one solution, as rows of symbols.
    fn solution(&self, py: Python) -> PyResult<Option<Vec<Vec<String>>>> {
        let outcome = py.detach(|| self.first_outcome(&mut Checkers::new(&self.policy)))?;
        let found = outcome.solution().zip(self.first_case().ok());
        Ok(found.map(|(codes, case)| case.symbol_rows(codes, &self.policy.alphabet)))
    }

    pub fn tallies<'py>(&self, py: Python<'py>, stop: &Stop) -> PyResult<Vector<'py, i8>> {
        let tallies = py.detach(|| {
            let verdicts = tally::verdicts(&self.batch, &mut Checkers::new(&self.policy), stop)?;
            PyResult::Ok(tally::tallies(&verdicts, self.policy.searches()))
        })?;
        Ok(tallies.into_pyarray(py))
    }

    /// The kinds, masks, counts and orders of a [`Diagnosis`](crate::diagnosis::Diagnosis).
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
        let (kinds, masks) = (found.kinds.into_pyarray(py), found.masks.into_pyarray(py));
        Ok((kinds, masks, found.counts.into_pyarray(py), found.orders))
    }

    /// `first` is the index of the first item in the whole batch, which an error names.
    fn scores<'py>(
        &self,
        py: Python<'py>,
        first: usize,
        stop: &Stop,
    ) -> PyResult<Vector<'py, f64>> {
        let scores = py.detach(|| {
            let mut checkers = Checkers::new(&self.policy);
            let verdicts = tally::verdicts(&self.batch, &mut checkers, stop)?;
            scores(&self.batch, first, &verdicts, &mut checkers, stop)
        })?;
        Ok(scores.into_pyarray(py))
    }

    /// The fields of each of the first item's violations.
    fn explain<'py>(&self, py: Python<'py>, limit: usize) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let malformed = |message| vec![Finding::new(Kind::Shape, Vec::new(), message)];
        let findings = py.detach(|| {
            let mut checkers = Checkers::new(&self.policy);
            PyResult::Ok(match (self.first_outcome(&mut checkers)?, self.first_case()) {
                (Outcome::Error(message), _) | (_, Err(message)) => malformed(message),
                (outcome, Ok(case)) => {
                    findings(&case, &outcome, &mut checkers, 0).take(limit).collect()
                }
            })
        })?;
        findings.into_iter().map(|finding| fields(py, finding)).collect()
    }
}

impl Piece {
    fn first_case(&self) -> Result<Case, String> {
        let item = self.batch.items().next().ok_or("there is no grid")?;
        Ok(Case::new(self.batch.pair(item)?, &self.policy))
    }

    /// The outcome of the first item. An undecided search is an exception.
    fn first_outcome(&self, checkers: &mut Checkers) -> PyResult<Outcome> {
        let outcome = tally::verdicts(&self.batch, checkers, &Stop::default())?.outcome(0).clone();
        match outcome.is_undecided() {
            true => Err(wrong_call("undecided; raise max_steps to search longer")),
            false => Ok(outcome),
        }
    }
}

fn fields(py: Python, finding: Finding) -> PyResult<Bound<PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("rule", finding.rule.name())?;
    fields.set_item("cells", finding.cells)?;
    fields.set_item("unit", finding.unit.map(|(unit, _)| unit.to_string()))?;
    fields.set_item("number", finding.unit.map(|(_, number)| number))?;
    fields.set_item("symbol", finding.symbol)?;
    fields.set_item("expected", finding.expected)?;
    fields.set_item("solutions", finding.solutions)?;
    fields.set_item("message", finding.message)?;
    Ok(fields)
}
