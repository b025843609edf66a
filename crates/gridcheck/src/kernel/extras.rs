//! The units beyond rows, columns and boxes, in one grid of any order.

use crate::Cell;
use crate::spec::Spec;

/// Up to this order, the working memory is on the stack.
const SMALL: usize = 64;

/// Whether no symbol repeats in any of them. Other cells are for the main kernels to find.
pub(super) fn check<T: Cell>(spec: &Spec, first: T, cells: &[T]) -> bool {
    let (geometry, order) = (&spec.geometry, spec.order());
    let (mut small, mut large) = ([0; SMALL + 1], Vec::new());
    large.resize(if order > SMALL { order + 1 } else { 0 }, 0);
    // For each symbol, and then for all else, the last unit that held it.
    let last_unit = if order > SMALL { &mut large[..] } else { &mut small[..] };
    geometry.extra_units().zip(1usize..).all(|((unit, number), serial)| {
        geometry.cells(unit, number).fold(true, |holds, (row, column)| {
            let cell = cells[row * order + column];
            let is_new =
                std::mem::replace(&mut last_unit[cell.rank(first, order)], serial) != serial;
            holds & (is_new | !cell.is_within(first, order))
        })
    })
}
