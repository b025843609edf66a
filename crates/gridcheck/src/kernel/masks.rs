//! One grid of a small or middle order: the symbols of a unit are the bits of a word.

use crate::Cell;
use crate::spec::Spec;

pub(super) const MAX_ORDER: usize = 64;

#[inline(always)]
pub(super) fn check<'a, T: Cell>(spec: &Spec, first: T, row: impl Fn(usize) -> &'a [T]) -> bool {
    // The smaller size saves clearing memory that a small grid never uses.
    if spec.order() <= 16 {
        within::<T, 16>(spec, first, row)
    } else {
        within::<T, MAX_ORDER>(spec, first, row)
    }
}

#[inline(always)]
fn within<'a, T: Cell, const SIZE: usize>(
    spec: &Spec,
    first: T,
    row: impl Fn(usize) -> &'a [T],
) -> bool {
    let (geometry, order) = (&spec.geometry, spec.order());
    let bit = |cell: T| {
        let rank = cell.rank(first, order);
        u64::from(rank < order) << (rank % 64)
    };
    let distinct = |symbols: u64| symbols.count_ones() as usize;
    // Without boxes, each column stands in for one.
    let (box_rows, box_columns) = geometry.boxes.unwrap_or((order, 1));
    let (mut filled, mut in_rows, mut in_boxes) = (0, 0, 0);
    let mut columns = [0; SIZE];
    for band in 0..box_columns {
        let mut in_band = [0; SIZE];
        for index in band * box_rows..(band + 1) * box_rows {
            let mut seen = 0;
            for (column, &cell) in in_band.iter_mut().zip(row(index)) {
                seen |= bit(cell);
                *column |= bit(cell);
            }
            filled += spec.filled(row(index));
            in_rows += distinct(seen);
        }
        for stack in 0..box_rows {
            let pieces = &in_band[stack * box_columns..][..box_columns];
            in_boxes += distinct(pieces.iter().fold(0, |all, piece| all | piece));
        }
        for (column, piece) in columns.iter_mut().zip(in_band) {
            *column |= piece;
        }
    }
    let in_columns: usize = columns[..order].iter().map(|&column| distinct(column)).sum();
    // No unit has more distinct symbols than filled cells, so equal totals mean that each is equal.
    [in_rows, in_columns, in_boxes] == [filled; 3]
}
