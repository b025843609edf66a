//! `gridcheck._native`: judges one piece of a batch at a time, without the GIL.
//! The Python side cuts the pieces and runs the threads.

mod arrays;
mod cells;
mod errors;
mod objects;
mod tally;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridcheck::{Checker, DEFAULT_MAX_STEPS};
use gridcheck_judge::{Boxes, Case, Checkers, Finding, Outcome, Policy, findings};
use gridcheck_read::{Alphabet, Pair, Symbols, shape};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::Array;
use crate::cells::CellReader;
use crate::errors::wrong_call;
use crate::objects::Object;

/// Lets the main thread end the searches of the others.
#[pyclass(frozen)]
#[derive(Default)]
struct Stop(AtomicBool);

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

#[derive(FromPyObject)]
enum SymbolsArgument {
    Text(String),
    Labels(Vec<String>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Keywords {
    sudoku: bool,
    boxes: Option<String>,
    diagonals: bool,
    partial: bool,
    unique: bool,
    max_steps: Option<u64>,
    order: Option<usize>,
    symbols: SymbolsArgument,
    blanks: Vec<String>,
}

/// A rule set.
#[pyclass(frozen)]
struct Judge {
    policy: Policy,
    blanks: Vec<String>,
    /// With `order=`, a grid of another order is invalid and no wrong call.
    is_order_asked: bool,
}

#[pymethods]
impl Judge {
    #[new]
    fn new(keywords: Keywords) -> PyResult<Self> {
        let Keywords {
            sudoku,
            boxes,
            diagonals,
            partial,
            unique,
            max_steps,
            order,
            symbols,
            blanks,
        } = keywords;
        let symbols = match symbols {
            SymbolsArgument::Text(text) => text.parse(),
            SymbolsArgument::Labels(labels) => Symbols::listed(labels),
        };
        let alphabet =
            Alphabet::new(symbols.map_err(|why| wrong_call(format!("symbols: {why}")))?, &blanks);
        let boxes = match boxes {
            Some(shape) => shape.parse().map_err(|why| wrong_call(format!("box: {why}")))?,
            None if sudoku => Boxes::Squarest,
            None => Boxes::None,
        };
        let max_steps = max_steps.unwrap_or(DEFAULT_MAX_STEPS);
        let policy =
            Policy { alphabet, boxes, diagonals, partial, unique, max_steps, order, simd: None };
        Ok(Self {
            policy: policy.settled().map_err(wrong_call)?,
            blanks,
            is_order_asked: order.is_some(),
        })
    }

    #[getter]
    fn order(&self) -> Option<usize> {
        self.policy.required_order()
    }

    /// Raises `ValueError` if the rules cannot apply to grids of this order.
    fn expect_order(&self, order: usize) -> PyResult<()> {
        if self.policy.order.is_some_and(|required| required != order) && self.is_order_asked {
            return Ok(());
        }
        let checker = Checker::new(self.policy.rules(order, false)).map_err(wrong_call)?;
        match checker.count_solutions::<u8>(&[], 0) {
            Err(error @ gridcheck::Error::SearchOrder { .. }) if self.policy.unique => {
                Err(wrong_call(error))
            }
            _ => Ok(()),
        }
    }

    /// The order of a grid given as a string or a list, if it is square.
    fn order_of(&self, grid: &Object) -> PyResult<Option<usize>> {
        Ok(self.case(grid, None, None)?.ok().and_then(|case| case.grid.order()))
    }

    /// A [`tally`] for each grid in a flat, contiguous array of a native type.
    fn arrays<'py>(
        &self,
        cells: Array<'_, 'py>,
        givens: Option<Array<'_, 'py>>,
        order: usize,
        stop: &Stop,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let py = cells.py();
        let tallies = match arrays::check(&self.policy, &self.blanks, cells, givens, order)? {
            Some(valid) => valid.into_iter().map(i8::from).collect(),
            None => {
                let cases = arrays::cases(&self.policy.alphabet, cells, givens, order)?;
                py.detach(|| tally::all(cases.into_iter().map(Some), &self.policy, &stop.0))?
            }
        };
        Ok(tallies.into_pyarray(py))
    }

    /// A [`tally`] for each string or list. Flat ones must have `order`, unless a puzzle sets it.
    fn objects<'py>(
        &self,
        py: Python<'py>,
        grids: Vec<Object<'py>>,
        givens: Option<Vec<Object<'py>>>,
        order: Option<usize>,
        stop: &Stop,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let case = |(index, grid)| {
            Ok(self.case(grid, givens.as_ref().and_then(|givens| givens.get(index)), order)?.ok())
        };
        let cases: Vec<Option<Case>> =
            grids.iter().enumerate().map(case).collect::<PyResult<_>>()?;
        Ok(py.detach(|| tally::all(cases.into_iter(), &self.policy, &stop.0))?.into_pyarray(py))
    }

    /// The fields of each violation.
    fn explain<'py>(
        &self,
        grid: &Object<'py>,
        givens: Option<&Object<'py>>,
        limit: usize,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let py = grid.py();
        let malformed = |message| vec![Finding { rule: "shape", message, ..Finding::default() }];
        let findings = match self.case(grid, givens, None)? {
            Err(message) => malformed(message),
            Ok(case) => {
                // "fail" has a square length by chance, so it says nothing about the call.
                let is_word = |order: usize| {
                    order < 4 && givens.is_none() && grid.is_instance_of::<PyString>()
                };
                if let Some(order) = case.puzzle().order().filter(|&order| !is_word(order)) {
                    self.expect_order(order)?;
                }
                py.detach(|| {
                    let mut checkers = Checkers::new(&self.policy);
                    match tally::judge(&case, &mut checkers, &AtomicBool::new(false))? {
                        outcome if outcome.is_undecided() => {
                            Err(wrong_call("undecided; raise max_steps to search longer"))
                        }
                        Outcome::Error(message) => Ok(malformed(message)),
                        outcome => {
                            Ok(findings(&case, &outcome, &mut checkers, 0).take(limit).collect())
                        }
                    }
                })?
            }
        };
        findings.into_iter().map(|finding| fields(py, finding)).collect()
    }
}

impl Judge {
    /// The inner error says why the grid or its puzzle is malformed.
    fn case(
        &self,
        grid: &Object,
        givens: Option<&Object>,
        order: Option<usize>,
    ) -> PyResult<Result<Case, String>> {
        let alphabet = &self.policy.alphabet;
        let mut reader = CellReader::new(alphabet);
        let answer = shape::grid(
            &objects::value(grid, &mut reader)?,
            order.filter(|_| givens.is_none()),
            alphabet,
        );
        let puzzle = givens.map(|givens| objects::value(givens, &mut reader)).transpose()?;
        let givens = puzzle.map(|puzzle| shape::grid(&puzzle, None, alphabet)).transpose();
        Ok(match (answer, givens) {
            (Ok(grid), Ok(givens)) => Ok(Case::new(Pair { grid, givens }, alphabet)),
            (Err(why), _) => Err(format!("the grid {why}")),
            (_, Err(why)) => Err(format!("the puzzle {why}")),
        })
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

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Judge, Stop, cells::label};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
