//! Batches of small grids, cut into blocks of byte codes with one grid for each vector lane.

use std::ops::RangeInclusive;

use super::batch::{Batch, keeps};
use super::block::Block;
use crate::Cell;
use crate::simd::{Backend, Lanes};
use crate::spec::Spec;
use crate::units::UnitTable;

/// A tile needs 16 cells, and five planes of bits hold 40 symbols.
const ORDERS: RangeInclusive<usize> = 4..=40;
/// Past this order, a block of 64 grids no longer fits the first cache, and 32 at a time are quicker.
pub(super) const MOST_FOR_WIDE: usize = 16;
/// With fewer grids, too many lanes are idle.
const MIN_GRIDS: usize = 16;

/// How many bytes past the next block's start the cells are asked for.
const PREFETCH_DISTANCE: usize = 4096;

pub(super) fn suits(order: usize, grids: usize) -> bool {
    ORDERS.contains(&order) && grids >= MIN_GRIDS
}

#[inline(always)]
pub(super) fn check<L: Lanes, T: Cell>(
    lanes: L,
    backend: Backend,
    batch: Batch<T>,
    first: T,
    units: &UnitTable,
) {
    let spec = batch.spec;
    let (area, block) = (spec.geometry.area(), spec.geometry.area() * L::WIDTH);
    let are_codes = size_of::<T>() == 1 && spec.first == 1 && spec.blanks::<T>().count() == 1;
    let mut codes = Vec::new();
    let mut bits = vec![lanes.splat(0); area * spec.order().div_ceil(8)];
    let blocks = batch.cells.chunks(block).zip(batch.verdicts.chunks_mut(L::WIDTH));
    for (index, (cells, verdicts)) in blocks.enumerate() {
        let codes = if are_codes && cells.len() == block {
            bytemuck::cast_slice(cells)
        } else {
            codes.resize(block, 0);
            encode(spec, first, cells, &mut codes);
            &codes[..]
        };
        let ahead =
            cells.as_ptr().cast::<u8>().wrapping_add(size_of_val(cells) + PREFETCH_DISTANCE);
        let bits = bytemuck::cast_slice_mut(&mut bits);
        Block { spec, units, codes, ahead, bits, verdicts }.check(backend);
        let Some(givens) = batch.givens else { continue };
        let givens = &givens[index * block..][..cells.len()];
        // A changed given is rare, so try a few grids at once before each on its own.
        let groups = cells.chunks(8 * area).zip(givens.chunks(8 * area));
        for ((cells, givens), verdicts) in groups.zip(verdicts.chunks_mut(8)) {
            if !keeps(spec, cells, givens) {
                let pairs = cells.chunks(area).zip(givens.chunks(area));
                for (verdict, (answer, puzzle)) in verdicts.iter_mut().zip(pairs) {
                    *verdict = *verdict && keeps(spec, answer, puzzle);
                }
            }
        }
    }
}

/// Writes 1 to N for the symbols and more than N for the rest, or 0 for an allowed blank.
#[inline(always)]
fn encode<T: Cell>(spec: &Spec, first: T, cells: &[T], codes: &mut [u8]) {
    let order = spec.order().min(*ORDERS.end());
    for (code, cell) in codes.iter_mut().zip(cells) {
        *code = cell.rank(first, order) as u8 + 1;
    }
    if spec.partial {
        for blank in spec.blanks::<T>() {
            for (code, &cell) in codes.iter_mut().zip(cells) {
                *code = if cell == blank { 0 } else { *code };
            }
        }
    }
}
