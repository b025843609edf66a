//! A rule set, and the ways to read a piece of a batch under it.

use std::sync::Arc;

use gridcheck::{Checker, DEFAULT_MAX_STEPS};
use gridcheck_judge::{Boxes, Policy, Regions, requirement};
use gridcheck_read::{Alphabet, Batch, FieldReader, Purpose, Symbols};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::arrays::{self, Array};
use crate::arrow::Column;
use crate::cells::{CellReader, exact_text};
use crate::errors::wrong_call;
use crate::objects::{self, Object};
use crate::piece::Piece;
use crate::tally::Stop;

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
    solvable: bool,
    minimal: bool,
    require: Vec<String>,
    rectangle: bool,
    /// The map is given later, for all grids or with each.
    has_regions: bool,
    orthogonal: Option<usize>,
    keeps_solutions: bool,
    extract: bool,
    /// The grids are puzzles, which are found in text by a rule of their own.
    are_puzzles: bool,
    max_steps: Option<u64>,
    order: Option<usize>,
    symbols: Option<SymbolsArgument>,
    blanks: Vec<String>,
}

/// The order of most items, and the smallest other order that text without a puzzle may have.
type Orders = (Option<usize>, Option<usize>);

#[pyclass(frozen)]
pub struct Judge {
    policy: Arc<Policy>,
    blanks: Vec<String>,
    purpose: Purpose,
    /// With `order=`, a grid of another order is invalid and no wrong call.
    is_order_asked: bool,
}

#[pymethods]
impl Judge {
    #[new]
    fn new(keywords: Keywords) -> PyResult<Self> {
        let Keywords { order, blanks, .. } = keywords;
        let symbols = keywords.symbols.map(|symbols| match symbols {
            SymbolsArgument::Text(text) => text.parse(),
            SymbolsArgument::Labels(labels) => Symbols::listed(labels),
        });
        let symbols = symbols.transpose().map_err(|why| wrong_call(format!("symbols: {why}")))?;
        let alphabet = Alphabet::new(symbols, &blanks);
        let boxes = match keywords.boxes {
            Some(shape) => shape.parse().map_err(|why| wrong_call(format!("box: {why}")))?,
            None if keywords.sudoku => Boxes::Squarest,
            None => Boxes::None,
        };
        let required = keywords.require.iter().map(|name| requirement(name));
        let policy = Policy {
            boxes,
            regions: if keywords.has_regions { Regions::PerGrid } else { Regions::None },
            diagonals: keywords.diagonals,
            required: required.collect::<Result<_, _>>().map_err(wrong_call)?,
            rectangle: keywords.rectangle,
            orthogonal: keywords.orthogonal,
            partial: keywords.partial,
            unique: keywords.unique,
            solvable: keywords.solvable,
            minimal: keywords.minimal,
            keeps_solutions: keywords.keeps_solutions,
            extract: keywords.extract,
            max_steps: keywords.max_steps.unwrap_or(DEFAULT_MAX_STEPS),
            order,
            ..Policy::new(alphabet)
        };
        Ok(Self {
            // The keywords are the flags without their dashes.
            policy: policy.settled().map_err(|why| wrong_call(why.replace("--", "")))?.into(),
            blanks,
            purpose: if keywords.are_puzzles { Purpose::Puzzles } else { Purpose::Alone },
            is_order_asked: order.is_some(),
        })
    }

    /// The same rules with one map of regions for all grids, and that map's order.
    fn with_map(&self, map: Object) -> PyResult<(Self, usize)> {
        let map = objects::region_map(&map)?.map_err(wrong_call)?;
        let order = map.labels.len();
        let policy = Policy { regions: Regions::Shared(map.into()), ..Policy::clone(&self.policy) };
        Ok((Self { policy: policy.into(), blanks: self.blanks.clone(), ..*self }, order))
    }

    #[getter]
    fn order(&self) -> Option<usize> {
        self.policy.required_order()
    }

    #[getter]
    fn extracts(&self) -> bool {
        self.policy.extract
    }

    #[getter]
    fn searches(&self) -> bool {
        self.policy.searches()
    }

    #[getter]
    fn takes_rectangles(&self) -> bool {
        self.policy.rectangle
    }

    /// Raises `ValueError` if the rules cannot apply to grids of this order.
    fn expect_order(&self, order: usize) -> PyResult<()> {
        if self.policy.order.is_some_and(|required| required != order) && self.is_order_asked {
            return Ok(());
        }
        let checker = Checker::new(self.policy.rules(order, false)).map_err(wrong_call)?;
        match checker.count_solutions::<u8>(&[], 0) {
            Err(error @ gridcheck::Error::SearchOrder { .. }) if self.policy.searches() => {
                Err(wrong_call(error))
            }
            _ => Ok(()),
        }
    }

    /// As `read_arrays(…).tallies(…)`, but where it can it checks the cells where they lie.
    fn tally_arrays<'py>(
        &self,
        cells: Array<'_, 'py>,
        givens: Option<Array<'_, 'py>>,
        order: usize,
        stop: &Stop,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        match arrays::check(&self.policy, &self.blanks, cells, givens, order)? {
            Some(valid) => {
                Ok(valid.into_iter().map(i8::from).collect::<Vec<_>>().into_pyarray(cells.py()))
            }
            None => self.read_arrays(cells, givens, order)?.tallies(cells.py(), stop),
        }
    }

    /// The grids in a flat, contiguous array of a native type.
    fn read_arrays(&self, cells: Array, givens: Option<Array>, order: usize) -> PyResult<Piece> {
        Ok(self.piece(arrays::batch(&self.policy.alphabet, cells, givens, order)?))
    }

    fn read_columns(
        &self,
        py: Python,
        grids: &Column,
        givens: Option<&Column>,
        bounds: (usize, usize),
        orders: Orders,
    ) -> Piece {
        let (start, stop) = bounds;
        py.detach(|| {
            self.read_texts(
                &grids.texts(start..stop),
                givens.map(|givens| givens.texts(start..stop)),
                orders,
            )
        })
    }

    /// Strings and lists. A malformed one is an item like any other.
    fn read_objects<'py>(
        &self,
        py: Python<'py>,
        grids: Vec<Object<'py>>,
        givens: Option<Vec<Object<'py>>>,
        orders: Orders,
    ) -> PyResult<Piece> {
        fn texts<'o>(objects: &'o [Object]) -> Option<Vec<&'o [u8]>> {
            objects.iter().map(|object| exact_text(object).map(str::as_bytes)).collect()
        }
        if let (Some(grids), givens @ (None | Some(Some(_)))) =
            (texts(&grids), givens.as_deref().map(texts))
        {
            return Ok(py.detach(|| self.read_texts(&grids, givens.flatten(), orders)));
        }
        let mut values = Vec::with_capacity(grids.len());
        for (index, grid) in grids.iter().enumerate() {
            let mut reader = CellReader::default();
            let mut value = |object| {
                objects::value(object, self.policy.extract, &self.policy.alphabet, &mut reader)
            };
            values.push((
                value(grid)?,
                givens.as_ref().and_then(|givens| givens.get(index)).map(value).transpose()?,
            ));
        }
        Ok(py.detach(|| {
            let (reader, mut batch) = (self.reader(orders), Batch::default());
            values.iter().for_each(|(grid, puzzle)| reader.push(grid, puzzle.as_ref(), &mut batch));
            self.piece(batch)
        }))
    }
}

impl Judge {
    fn piece(&self, batch: Batch) -> Piece {
        Piece { batch, policy: self.policy.clone() }
    }

    fn reader(&self, (usual, smallest_other): Orders) -> FieldReader<'_> {
        FieldReader::new(
            self.policy.options(self.purpose),
            usual,
            smallest_other.unwrap_or(usize::MAX),
        )
    }

    fn read_texts(&self, grids: &[&[u8]], givens: Option<Vec<&[u8]>>, orders: Orders) -> Piece {
        let (reader, mut batch) = (self.reader(orders), Batch::default());
        let usual = orders
            .0
            .filter(|order| grids.first().is_some_and(|first| first.len() == order * order));
        batch.reserve(grids.len(), usual.unwrap_or(0), givens.is_some());
        let puzzles = givens.as_deref().unwrap_or_default();
        reader.push_texts(
            grids.iter().enumerate().map(|(index, &grid)| (grid, puzzles.get(index).copied())),
            &mut batch,
        );
        self.piece(batch)
    }
}
