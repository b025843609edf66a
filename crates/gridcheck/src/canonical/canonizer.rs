//! The entry point, which checks a call and picks the way to its key.

use super::budget::Budget;
use super::bytes::{self, Body, by_first_appearance, write_cells, write_number};
use super::clues::outlines;
use super::graph::Graph;
use super::{UpTo, lines, nine, search};
use crate::spec::Spec;
use crate::{Cell, Checker, Clue, DEFAULT_MAX_STEPS, Error};

/// Where cells move, a set of lines is one `u64`.
const MAX_ORDER: usize = 64;

/// Gives each grid a key. Under the same rules and level, two keys are equal exactly if their grids
/// are the same [up to](UpTo) a disguise. It only borrows its checker, so it is cheap to make.
///
/// Blanks are allowed, and no rule is checked. Regions move with their grid, so keys from checkers
/// that differ only in their maps can be compared. Properties do not limit the moves.
///
/// ```
/// use gridcheck::{Canonizer, Checker, UpTo};
///
/// let checker = Checker::latin(3)?;
/// let (square, transpose) = ([1, 2, 0, 0, 0, 0, 0, 0, 0], [3, 0, 0, 1, 0, 0, 0, 0, 0]);
///
/// let by_symmetry = Canonizer::new(&checker, UpTo::Symmetry)?;
/// assert_eq!(by_symmetry.key(&square)?, by_symmetry.key(&transpose)?);
///
/// let by_isotopy = Canonizer::new(&checker, UpTo::Isotopy)?;
/// assert_ne!(by_isotopy.key(&square)?, by_isotopy.key(&transpose)?);
/// # Ok::<(), gridcheck::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Canonizer<'a> {
    checker: &'a Checker,
    up_to: UpTo,
    clues: &'a [Clue],
    max_steps: u64,
}

impl<'a> Canonizer<'a> {
    /// The first byte of every key. Keys of one version are the same on every machine.
    pub const VERSION: u8 = 1;

    /// Fails for a rectangle, for paratopy with units beyond rows and columns, and for an order
    /// past 64 at a level that moves cells.
    pub fn new(checker: &'a Checker, up_to: UpTo) -> Result<Self, Error> {
        let Spec { geometry, is_rectangle, .. } = &checker.spec;
        let is_latin = geometry.boxes.is_none() && geometry.extras.is_empty();
        if *is_rectangle {
            return Err(Error::Conflict { first: "a rectangle", second: "a comparison of grids" });
        }
        if up_to == UpTo::Paratopy && !is_latin {
            let second = "units beyond rows and columns";
            return Err(Error::Conflict { first: "paratopy", second });
        }
        if up_to.moves_cells() && geometry.order > MAX_ORDER {
            return Err(Error::KeyOrder { order: geometry.order, limit: MAX_ORDER });
        }
        Ok(Self { checker, up_to, clues: &[], max_steps: DEFAULT_MAX_STEPS })
    }

    /// The grid has these clues, in any order. They move with their cells, and if there are any,
    /// symbols are never renamed. Fails where [`Checker::with_clues`] does, and under paratopy.
    pub fn with_clues(self, clues: &'a [Clue]) -> Result<Self, Error> {
        self.checker.with_clues(clues)?;
        if self.up_to == UpTo::Paratopy && !clues.is_empty() {
            return Err(Error::Conflict { first: "paratopy", second: "clues" });
        }
        Ok(Self { clues, ..self })
    }

    /// One key may take so many steps, in place of [`DEFAULT_MAX_STEPS`].
    #[must_use]
    pub fn max_steps(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }

    /// The key of one grid. Fails if a cell is neither a symbol nor a blank, and with
    /// [`Error::Undecided`] if the steps run out.
    pub fn key<T: Cell>(&self, cells: &[T]) -> Result<Vec<u8>, Error> {
        let mut key = Vec::new();
        self.append_key(cells, &mut key, || true).map(|()| key)
    }

    /// As [`key`](Self::key), but adds the key to `out`, which a failure leaves as it was. A long
    /// search calls `go_on` many times a second, and ends undecided once that returns false.
    pub fn append_key<T: Cell>(
        &self,
        cells: &[T],
        out: &mut Vec<u8>,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let (spec, start) = (&self.checker.spec, out.len());
        if cells.len() != spec.geometry.area() {
            return Err(Error::Length { cells: cells.len(), grids: 1, order: spec.order() });
        }
        let mut budget = Budget::new(self.max_steps, &mut go_on);
        let written = match as_codes(cells, spec) {
            Some(codes) => self.write_bytes(codes, &mut budget, out),
            None => self.write_wide(&to_codes(cells, spec)?, &mut budget, out),
        };
        written.inspect_err(|_| out.truncate(start))
    }

    /// Whether two keys of [`UpTo::Exact`] are of grids that are the same up to [`UpTo::Symbols`].
    /// So a caller that keeps exact keys can say how a repeat came about.
    ///
    /// ```
    /// use gridcheck::{Canonizer, Checker, UpTo};
    ///
    /// let checker = Checker::latin(2)?;
    /// let key = |cells: [u8; 4]| Canonizer::new(&checker, UpTo::Exact)?.key(&cells);
    /// assert!(Canonizer::is_renaming(&key([1, 2, 0, 0])?, &key([2, 1, 0, 0])?));
    /// assert!(!Canonizer::is_renaming(&key([1, 2, 0, 0])?, &key([0, 0, 1, 2])?));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn is_renaming(one: &[u8], other: &[u8]) -> bool {
        let header = [Self::VERSION, UpTo::Exact as u8];
        let split = |key| bytes::read_number(<[u8]>::strip_prefix(key, &header)?);
        let (Some((order, body)), Some((other_order, other_body))) = (split(one), split(other))
        else {
            return false;
        };
        if one == other || order != other_order {
            return one == other;
        }
        bytes::after_renamed_cells([body, other_body], order).is_some_and(|[rest, other_rest]| {
            let has_clues = rest.first().is_some_and(|&count| count != 0);
            rest == other_rest && !has_clues
        })
    }

    fn write_wide(
        &self,
        codes: &[u32],
        budget: &mut Budget,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        if !self.up_to.moves_cells() {
            return self.write_in_place(codes, out);
        }
        self.write_moved(&Vec::from_iter(codes.iter().map(|&code| code as u8)), budget, out)
    }

    fn write_bytes(
        &self,
        codes: &[u8],
        budget: &mut Budget,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        match self.up_to.moves_cells() {
            true => self.write_moved(codes, budget, out),
            false => self.write_in_place(codes, out),
        }
    }

    fn write_header(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&[Self::VERSION, self.up_to as u8]);
        write_number(self.checker.order(), out);
    }

    /// The cells where they stand, then any clues and regions.
    fn write_in_place<C: Copy + Into<u32>>(
        &self,
        codes: &[C],
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let (order, regions) = (self.checker.order(), &self.checker.spec.geometry.regions);
        self.write_header(out);
        if self.up_to == UpTo::Symbols && self.clues.is_empty() {
            write_cells(codes, order, by_first_appearance(&mut vec![0; order + 1]), out);
        } else {
            write_cells(codes, order, |code| code, out);
        }
        if regions.is_some() || !self.clues.is_empty() {
            let clues = outlines(self.clues, order)?;
            write_number(clues.len(), out);
            clues.iter().for_each(|clue| clue.write(out));
            regions.iter().flat_map(|cells| cells.iter()).for_each(|&cell| write_number(cell, out));
        }
        Ok(())
    }

    /// The height of a box and the cells in their chosen disguise, or else a graph.
    fn write_moved(
        &self,
        codes: &[u8],
        budget: &mut Budget,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let (geometry, order) = (&self.checker.spec.geometry, self.checker.order());
        self.write_header(out);
        if !geometry.extras.is_empty() || !self.clues.is_empty() {
            let graph = Graph::of_units(codes, geometry, &outlines(self.clues, order)?, self.up_to);
            return write_graph(&graph, budget, out);
        }
        if geometry.is_classic_sudoku()
            && let Ok(codes) = codes.try_into()
            && let Some(arranged) = nine::arrange(codes, self.up_to == UpTo::Symmetry)
        {
            budget.spend(arranged.len())?;
            out.push(3);
            write_cells(&arranged, 9, by_first_appearance(&mut [0; 10]), out);
            return Ok(());
        }
        let cells = lines::filled_cells(codes, order);
        // With a duplicate, an exchange of roles would put two symbols in one cell.
        if self.up_to == UpTo::Paratopy && lines::has_duplicates(&cells) {
            return write_graph(&Graph::of_axes(&cells, order), budget, out);
        }
        // A box that is one row or one column is no further unit.
        let boxes = geometry.boxes.filter(|&(rows, columns)| rows > 1 && columns > 1);
        let arranged = lines::arrange(cells, (order, boxes), self.up_to, budget)?;
        out.push(boxes.map_or(0, |(rows, _)| rows as u8));
        write_cells(&arranged, order, |code| code, out);
        Ok(())
    }
}

fn write_graph(graph: &Graph, budget: &mut Budget, out: &mut Vec<u8>) -> Result<(), Error> {
    out.extend([0, Body::Graph as u8]);
    out.extend(search::describe(graph, budget)?);
    Ok(())
}

/// The cells as they are, if they are bytes with 0 for a blank and symbols from 1.
#[inline]
fn as_codes<'c, T: Cell>(cells: &'c [T], spec: &Spec) -> Option<&'c [u8]> {
    if !T::IS_U8 || spec.first != 1 || !spec.is_blank(0u8) {
        return None;
    }
    let codes: &[u8] = bytemuck::cast_slice(cells);
    let largest = codes.iter().fold(0, |largest, &code| code.max(largest));
    (usize::from(largest) <= spec.order()).then_some(codes)
}

fn to_codes<T: Cell>(cells: &[T], spec: &Spec) -> Result<Vec<u32>, Error> {
    let code = |(index, &cell): (usize, &T)| match spec.rank(cell) {
        Some(rank) => Ok(rank as u32 + 1),
        None if spec.is_blank(cell) => Ok(0),
        None => Err(Error::StrayCell { row: index / spec.order(), column: index % spec.order() }),
    };
    cells.iter().enumerate().map(code).collect()
}
