//! A rule set, and the ways to read Python's values under it.

use gridcheck_read::Value;
use gridcheck_run::values::{self, Orders, region_map};
use gridcheck_run::{from_json, level};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::arrays::{self, Array};
use crate::arrow::Column;
use crate::cells::{CellReader, exact_text};
use crate::errors::wrong_call;
use crate::objects::{self, Object};
use crate::piece::Piece;
use crate::stop::Stop;

/// The order of most items, and whether an answer may have another.
pub type Usual = (Option<usize>, bool);

#[pyclass(frozen)]
pub struct Judge(pub values::Judge);

#[pymethods]
impl Judge {
    /// All three are JSON. The maps and the clues that are `apart` are given later.
    #[new]
    fn new(rules: &str, question: &str, apart: &str) -> PyResult<Self> {
        let question = from_json(question).map_err(wrong_call)?;
        let rules = from_json(rules).map_err(wrong_call)?;
        let apart = from_json(apart).map_err(wrong_call)?;
        values::Judge::new(rules, question, apart).map(Self).map_err(wrong_call)
    }

    /// The same rules for grids that are compared at this level, and not checked.
    fn comparing(&self, up_to: &str) -> PyResult<Self> {
        let up_to = level(up_to).map_err(|why| wrong_call(format!("up_to: {why}")))?;
        self.0.comparing(up_to).map(Self).map_err(wrong_call)
    }

    /// The same rules with one map of regions for all grids.
    fn with_map(&self, map: Object) -> PyResult<Self> {
        Ok(Self(self.0.with_map(region_map(&objects::labels(&map)?).map_err(wrong_call)?)))
    }

    /// The same rules with one set of clues for all grids.
    fn with_clues(&self, clues: Object) -> PyResult<Self> {
        self.0.with_clues(&objects::clues(&clues)?).map(Self).map_err(wrong_call)
    }

    #[getter]
    fn order(&self) -> Option<usize> {
        self.0.policy().required_order()
    }

    #[getter]
    fn extracts(&self) -> bool {
        self.0.policy().rules().extract
    }

    #[getter]
    fn searches(&self) -> bool {
        self.0.policy().searches()
    }

    #[getter]
    fn takes_rectangles(&self) -> bool {
        self.0.policy().rules().rectangle
    }

    /// Raises `ValueError` if the rules cannot apply to grids of this order.
    fn expect_order(&self, order: usize) -> PyResult<()> {
        self.0.expect_order(order).map_err(wrong_call)
    }

    /// Raises `ValueError` if the `count` items are the cells of one flat grid.
    fn expect_batch(
        &self,
        name: &str,
        count: usize,
        are_answers: bool,
        items: Bound<PyIterator>,
    ) -> PyResult<()> {
        let mut failure = Ok(());
        let items =
            items.map(|item| objects::scalar(&item.map_err(|why| failure = Err(why)).ok()?));
        values::expect_batch(&self.0, (name, count), are_answers, items).map_err(wrong_call)?;
        failure
    }

    /// As `read_arrays(…).tallies(…)`, but where it can it checks the cells where they lie.
    fn tally_arrays<'py>(
        &self,
        cells: Array<'_, 'py>,
        givens: Option<Array<'_, 'py>>,
        order: usize,
        stop: &Stop,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        match arrays::check(&self.0, cells, givens, order)? {
            Some(valid) => {
                Ok(Vec::from_iter(valid.into_iter().map(i8::from)).into_pyarray(cells.py()))
            }
            None => self.read_arrays(cells, givens, order)?.tallies(cells.py(), stop),
        }
    }

    /// The grids in a flat, contiguous array of a native type.
    fn read_arrays(&self, grids: Array, givens: Option<Array>, order: usize) -> PyResult<Piece> {
        let read = |array| arrays::read(&self.0.policy().alphabet, array);
        let (cells, givens) = (read(grids)?, givens.map(read).transpose()?);
        Ok(Piece(grids.py().detach(|| self.0.read_cells(&cells, givens.as_ref(), order))))
    }

    fn read_columns(
        &self,
        py: Python,
        grids: &Column,
        givens: Option<&Column>,
        bounds: (usize, usize),
        usual: Usual,
    ) -> Piece {
        let texts = |column| Column::texts(column, bounds.0..bounds.1);
        let read = || self.0.read_texts(&texts(grids), givens.map(texts).as_deref(), orders(usual));
        Piece(py.detach(read))
    }

    /// Strings and lists. A malformed one is an item like any other.
    fn read_objects<'py>(
        &self,
        py: Python<'py>,
        grids: Vec<Object<'py>>,
        givens: Option<Vec<Object<'py>>>,
        usual: Usual,
    ) -> PyResult<Piece> {
        if let (Some(grids), givens @ (None | Some(Some(_)))) =
            (texts(&grids), givens.as_deref().map(texts))
        {
            let read = || self.0.read_texts(&grids, givens.flatten().as_deref(), orders(usual));
            return Ok(Piece(py.detach(read)));
        }
        let puzzle = |index: usize| givens.as_ref().and_then(|givens| givens.get(index));
        let items = grids.iter().enumerate().map(|(index, grid)| self.item(grid, puzzle(index)));
        let items = items.collect::<PyResult<Vec<_>>>()?;
        Ok(Piece(py.detach(|| self.0.read_values(&items, orders(usual)))))
    }

    /// Raises `ValueError` if the rules cannot apply to the grid.
    fn read_one<'py>(&self, grid: Object<'py>, givens: Option<Object<'py>>) -> PyResult<Piece> {
        let (value, puzzle) = self.item(&grid, givens.as_ref())?;
        grid.py().detach(|| self.0.read_one(value, puzzle)).map(Piece).map_err(wrong_call)
    }
}

impl Judge {
    /// A grid and its puzzle are read together, since they share their labels.
    pub fn item<'o, 'py>(
        &self,
        grid: &'o Object<'py>,
        puzzle: Option<&'o Object<'py>>,
    ) -> PyResult<(Value<'o>, Option<Value<'o>>)> {
        let (policy, mut reader) = (self.0.policy(), CellReader::default());
        let mut value =
            |object| objects::value(object, policy.rules().extract, &policy.alphabet, &mut reader);
        Ok((value(grid)?, puzzle.map(value).transpose()?))
    }
}

fn orders((usual, is_lenient): Usual) -> Orders {
    Orders { usual, is_lenient }
}

/// `None` unless all are strings or bytes.
fn texts<'o>(objects: &'o [Object]) -> Option<Vec<&'o [u8]>> {
    objects.iter().map(|object| exact_text(object).map(str::as_bytes)).collect()
}
