//! Kernels answer yes or no, and this module picks one by order and batch length.
//!
//! They share one argument: a unit has no repeat and nothing but symbols and blanks exactly when the
//! number of distinct symbols in it equals the number of its filled cells.

mod batch;
mod block;
mod extras;
mod lanes;
mod masks;
mod nine;
mod share;
pub(crate) mod small;
mod strips;
mod unions;
mod words;

pub(crate) use batch::Batch;
pub(crate) use share::Share;

use crate::simd::{Backend, Lanes, Task};
use crate::spec::Spec;
use crate::units::UnitTable;
use crate::{Cell, Simd, explain, properties};

/// Whether the work on one grid can be shared.
pub(crate) fn can_share(spec: &Spec) -> bool {
    spec.is_plain && spec.order() > *words::ORDERS.end()
}

pub(crate) fn check<'a, T: Cell>(
    backend: Backend,
    mut batch: Batch<'a, T>,
    unit_table: impl FnOnce() -> &'a UnitTable,
) {
    let (spec, cells, order) = (batch.spec, batch.cells, batch.spec.order());
    let is_tabled = order <= masks::MAX_ORDER || strips::table_len(spec).is_some();
    let has_kernel = is_tabled && spec.geometry.rows == order && !cells.is_empty();
    batch.verdicts.fill(true);
    let Some(first) = spec.first_cell().filter(|_| has_kernel) else {
        // No kernel takes a rectangle, a symbol that does not fit the type, or a blank that lies oddly.
        batch.require(|grid| explain::violations(spec, grid, None).next().is_none());
        return batch.require_givens();
    };
    if lanes::suits(order, batch.verdicts.len()) && backend.simd() != Simd::Scalar {
        let backend = if order > lanes::MOST_FOR_WIDE { backend.narrow() } else { backend };
        let batch = Batch { verdicts: &mut *batch.verdicts, ..batch };
        backend.run(Together { backend, batch, first, units: unit_table() });
    } else {
        if small::check(backend, spec, &cells[..order * order]).is_some() {
            batch.require(|grid| small::check(backend, spec, grid) == Some(true));
        } else {
            let row = |grid: usize, index: usize| &cells[(grid * order + index) * order..][..order];
            backend.run(Apart { spec, first, share: Share::ALL, row, verdicts: batch.verdicts });
        }
        if !spec.geometry.extras.is_empty() {
            batch.require(|grid| extras::check(spec, first, grid));
        }
        batch.require_givens();
    }
    if !spec.properties.is_empty() {
        batch.require(|grid| properties::violations(spec, grid).next().is_none());
    }
}

/// Checks the rows, columns and boxes of one grid, whose rows may lie apart in memory.
pub(crate) fn check_rows<'a, T: Cell>(
    backend: Backend,
    spec: &Spec,
    share: Share,
    row: impl Fn(usize) -> &'a [T],
) -> bool {
    let is_valid = |first| {
        let mut verdict = [false];
        backend.run(Apart {
            share,
            spec,
            first,
            row: |_, index| row(index),
            verdicts: &mut verdict,
        });
        verdict[0]
    };
    spec.first_cell().is_some_and(is_valid)
}

/// Many small grids, one in each byte lane.
struct Together<'a, T> {
    backend: Backend,
    batch: Batch<'a, T>,
    first: T,
    units: &'a UnitTable,
}

impl<T: Cell> Task for Together<'_, T> {
    type Output = ();

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        lanes::check(lanes, self.backend, self.batch, self.first, self.units);
    }

    fn scalar(self) {
        unreachable!("only a vector back end takes many grids at once");
    }
}

/// One grid after another, by their rows, columns and boxes.
struct Apart<'a, T, R> {
    spec: &'a Spec,
    first: T,
    /// The strips check only this much. The other kernels check all.
    share: Share,
    /// Gives a row by the index of its grid and its own.
    row: R,
    verdicts: &'a mut [bool],
}

impl<'r, T: Cell, R: Fn(usize, usize) -> &'r [T]> Apart<'_, T, R> {
    #[inline(always)]
    fn by_masks_or_strips(self, prefetch: impl Fn(*const u8)) {
        let Self { spec, first, share, row, verdicts } = self;
        let is_large = spec.order() > masks::MAX_ORDER;
        let mut tables = strips::table_len(spec).filter(|_| is_large).map(strips::Tables::new);
        for (grid, verdict) in verdicts.iter_mut().enumerate() {
            *verdict = match &mut tables {
                Some(tables) => {
                    tables.check(spec, first, share, |index| row(grid, index), &prefetch)
                }
                None => masks::check(spec, first, |index| row(grid, index)),
            };
        }
    }
}

impl<'r, T: Cell, R: Fn(usize, usize) -> &'r [T]> Task for Apart<'_, T, R> {
    type Output = ();

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        if !words::ORDERS.contains(&self.spec.order()) {
            return self.by_masks_or_strips(|at| lanes.prefetch(at));
        }
        let mut words = words::Words::new(lanes, self.spec);
        for (grid, verdict) in self.verdicts.iter_mut().enumerate() {
            *verdict = words.check(self.spec, self.first, |index| (self.row)(grid, index));
        }
    }

    fn scalar(self) {
        self.by_masks_or_strips(|_| ());
    }
}
