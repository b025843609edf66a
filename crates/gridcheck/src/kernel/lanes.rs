//! Batches of small grids. A block of grids is transposed so that each has one byte
//! lane; a unit is then an OR of whole vectors, whatever its shape.

use std::ops::RangeInclusive;

use super::{Batch, keeps};
use crate::Cell;
use crate::simd::Lanes;
use crate::spec::Spec;

/// A tile needs 16 cells, and five planes of bits hold 40 symbols.
const ORDERS: RangeInclusive<usize> = 4..=40;
/// With fewer grids, too many lanes are idle.
const MIN_GRIDS: usize = 16;

const LOW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
const CACHE_LINE: usize = 64;
/// How many bytes ahead of the work the cells are asked for.
const PREFETCH_DISTANCE: usize = 4096;

pub(super) fn suits(order: usize, grids: usize) -> bool {
    ORDERS.contains(&order) && grids >= MIN_GRIDS
}

#[inline(always)]
pub(super) fn check<L: Lanes, T: Cell>(lanes: L, batch: Batch<T>, first: T, units: &[u16]) {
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
            cells.as_ptr().cast::<u8>().wrapping_add(size_of_val(cells).max(PREFETCH_DISTANCE));
        let work = Block { lanes, spec, units, codes, ahead };
        let faults = match spec.order().div_ceil(8) {
            1 => work.faults::<1>(&mut bits),
            2 => work.faults::<2>(&mut bits),
            3 => work.faults::<3>(&mut bits),
            4 => work.faults::<4>(&mut bits),
            _ => work.faults::<5>(&mut bits),
        };
        for (verdict, &fault) in verdicts.iter_mut().zip(bytemuck::bytes_of(&faults)) {
            *verdict = fault == 0;
        }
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

/// As many grids as a vector has bytes.
struct Block<'a, L> {
    lanes: L,
    spec: &'a Spec,
    units: &'a [u16],
    codes: &'a [u8],
    /// Where the cells of a later block lie.
    ahead: *const u8,
}

impl<L: Lanes> Block<'_, L> {
    /// A byte for each grid, which is 0 if it is valid. Plane `p` has the bits of symbols 8p+1 to 8p+8.
    #[inline(always)]
    fn faults<const PLANES: usize>(&self, bits: &mut [L::Bytes]) -> L::Bytes {
        let (lanes, order) = (self.lanes, self.spec.order());
        let bits = bits.as_chunks_mut::<PLANES>().0;
        let mut faults = self.spread(bits);
        let none = lanes.splat(0);
        let mut common = [lanes.splat(0xFF); PLANES];
        for unit in self.units.chunks_exact(order) {
            let mut seen = [none; PLANES];
            if self.spec.partial {
                for &cell in unit {
                    for (seen, &bit) in seen.iter_mut().zip(&bits[usize::from(cell)]) {
                        faults = lanes.or(faults, lanes.and(*seen, bit));
                        *seen = lanes.or(*seen, bit);
                    }
                }
                continue;
            }
            for &cell in unit {
                for (seen, &bit) in seen.iter_mut().zip(&bits[usize::from(cell)]) {
                    *seen = lanes.or(*seen, bit);
                }
            }
            for plane in 0..PLANES {
                common[plane] = lanes.and(common[plane], seen[plane]);
            }
        }
        for (plane, &common) in common.iter().enumerate() {
            let all = lanes.splat(u8::MAX >> (8 * plane + 8).saturating_sub(order));
            faults = lanes.or(faults, lanes.wrapping_sub(all, lanes.and(common, all)));
        }
        faults
    }

    /// Fills `bits` with one bit for each cell's symbol, and flags grids with a code past N.
    #[inline(always)]
    fn spread<const PLANES: usize>(&self, bits: &mut [[L::Bytes; PLANES]]) -> L::Bytes {
        let (lanes, area) = (self.lanes, bits.len());
        let largest = lanes.splat(self.spec.order() as u8);
        let mut strangers = lanes.splat(0);
        for start in (0..area).step_by(16) {
            // The last tile overlaps the one before it, so no load leaves its grid.
            let start = start.min(area - 16);
            for line in 0..16 * L::WIDTH / CACHE_LINE {
                lanes.prefetch(self.ahead.wrapping_add(start * L::WIDTH + line * CACHE_LINE));
            }
            let tile = transpose(lanes, lanes.load_tile(&self.codes[start..], area));
            for (planes, &codes) in bits[start..start + 16].iter_mut().zip(&tile) {
                strangers = lanes.or(strangers, lanes.saturating_sub(codes, largest));
                for (plane, bits) in planes.iter_mut().enumerate() {
                    let index = lanes.wrapping_sub(codes, lanes.splat(1 + 16 * (plane / 2) as u8));
                    *bits = lanes.lookup(if plane % 2 == 0 { LOW_BITS } else { HIGH_BITS }, index);
                }
            }
        }
        strangers
    }
}

/// Transposes each 16×16 block of bytes. Four perfect shuffles swap the row and column bits.
#[inline(always)]
fn transpose<L: Lanes>(lanes: L, tile: [L::Bytes; 16]) -> [L::Bytes; 16] {
    shuffle(lanes, shuffle(lanes, shuffle(lanes, shuffle(lanes, tile))))
}

#[inline(always)]
fn shuffle<L: Lanes>(lanes: L, tile: [L::Bytes; 16]) -> [L::Bytes; 16] {
    let mut next = tile;
    for row in 0..8 {
        [next[2 * row], next[2 * row + 1]] = lanes.zip(tile[row], tile[row + 8]);
    }
    next
}
