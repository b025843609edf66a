//! Converts what the plan of a batch asks for.

use gridcheck_run::values::{self, BatchClues, region_map};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::wrong_call;
use crate::judge::{Judge, Usual};
use crate::objects::{self, Object};

#[pyclass]
pub struct Plan(values::Plan);

#[pymethods]
impl Plan {
    #[new]
    fn new(
        judge: &Judge,
        count: usize,
        puzzles: Option<usize>,
        is_lenient: bool,
    ) -> PyResult<Self> {
        values::Plan::new(&judge.0, count, puzzles, is_lenient).map(Self).map_err(wrong_call)
    }

    /// `len` is the length of `clues`, if that is a list.
    fn set_clues(&mut self, clues: Object, len: Option<usize>) -> PyResult<()> {
        let clues = match len {
            Some(len) => BatchClues::List(len),
            None => BatchClues::Shared(objects::clues(&clues)?),
        };
        self.0.set_clues(clues).map_err(wrong_call)
    }

    fn set_array(&mut self, order: usize, of_puzzles: Option<usize>) -> PyResult<()> {
        self.0.set_array(order, of_puzzles).map_err(wrong_call)
    }

    /// The distance between the items of a sample.
    #[getter]
    fn sample_step(&self) -> usize {
        self.0.sample_step()
    }

    fn set_items(&mut self, sample: Vec<Object>) -> PyResult<()> {
        let judge = self.judge();
        let values = sample.iter().map(|item| Ok(judge.item(item, None)?.0));
        self.0.set_items(values.collect::<PyResult<_>>()?).map_err(wrong_call)
    }

    /// `whole` is the regions as one grid, or the `ValueError` that says why they are none.
    /// `item_at` is called with an index.
    fn set_regions(&mut self, whole: Object, len: Option<usize>, item_at: Object) -> PyResult<()> {
        let whole = match whole.is_instance_of::<PyValueError>() {
            true => Err(whole.to_string().into()),
            false => region_map(&objects::labels(&whole)?),
        };
        let mut failure = Ok(());
        let read = |index: usize| Ok(region_map(&objects::labels(&item_at.call1((index,))?)?).ok());
        let map_at = |index| read(index).map_err(|why| failure = Err(why)).ok()?;
        let outcome = self.0.set_regions(whole, len, map_at);
        failure.and(outcome.map_err(wrong_call))
    }

    /// It has the regions and the clues that all grids share.
    #[getter]
    fn judge(&self) -> Judge {
        Judge(self.0.judge.clone())
    }

    #[getter]
    fn usual(&self) -> Usual {
        (self.0.orders.usual, self.0.orders.is_lenient)
    }

    #[getter]
    fn has_map_for_each(&self) -> bool {
        self.0.has_map_for_each
    }

    /// The start and the end of each piece.
    fn pieces(&self, threads: usize) -> Vec<(usize, usize)> {
        self.0.pieces(threads).map(|piece| (piece.start, piece.end)).collect()
    }

    /// The regions and the clues of `among`, from those of these grids and its own.
    fn parts_of_among<'py>(
        &self,
        of_grids: [Option<Object<'py>>; 2],
        own: [Option<Object<'py>>; 2],
    ) -> PyResult<[Option<Object<'py>>; 2]> {
        let names = ["among_regions", "among_clues"];
        values::parts_of_among(&self.0, of_grids, own, names).map_err(wrong_call)
    }
}
