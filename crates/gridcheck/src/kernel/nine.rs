//! One full 9×9 grid, with a vector for each row.
//!
//! Eight symbols get a bit each, and the ninth none. Nine symbols then have an XOR of 255 only
//! if they all differ: each of the eight must come an odd number of times, which leaves one cell
//! for the ninth.

use bytemuck::{bytes_of, cast_slice, pod_read_unaligned};

use super::block::LOW_BITS;
use crate::Cell;
use crate::simd::{Lanes, Task, unrolled};

/// The cells, and the first symbol.
pub(super) struct Nine<'a, T, const HAS_BOXES: bool>(pub &'a [T; 81], pub T);

impl<T: Cell, const HAS_BOXES: bool> Task for Nine<'_, T, HAS_BOXES> {
    type Output = bool;

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) -> bool {
        let Self(cells, first) = self;
        let (mut rows, mut largest) = ([lanes.splat(0); 9], lanes.splat(8));
        let mut ranks = [0; 81];
        let (bytes, first) = if size_of::<T>() == 1 {
            (cast_slice(cells), first.low_bits() as u8)
        } else {
            (0..81).for_each(|cell| ranks[cell] = cells[cell].rank(first, 9) as u8);
            (&ranks[..], 0)
        };
        unrolled!(row in 0..9 => {
            // A row's vector runs on into the next row. The last starts early, to stay in the grid.
            let start = (9 * row).min(81 - 16);
            let cells = lanes.repeat(&bytes[start..].as_chunks().0[0]);
            let ranks = lanes.wrapping_sub(cells, lanes.splat(first));
            largest = lanes.max(largest, ranks);
            let bits = lanes.shuffle(lanes.repeat(&LOW_BITS), ranks);
            rows[row] = shifted(lanes, bits, 9 * row - start);
        });
        let mut bands = [lanes.splat(0); 3];
        unrolled!(row in 0..9 => { bands[row / 3] = lanes.xor(bands[row / 3], rows[row]) });

        let columns = lanes.xor(lanes.xor(bands[0], bands[1]), bands[2]);
        let mut faults = lanes.xor(largest, lanes.splat(8));
        faults = lanes.or(faults, gaps(lanes, columns, 0b1_1111_1111));
        // The columns hold each symbol nine times, so the last row is right if the others are.
        faults = lanes.or(faults, gaps(lanes, first_eight_rows(lanes, rows), 0b1111_1111));
        if HAS_BOXES {
            // Likewise, the last box of a band or a stack is right if the other two are.
            // The first two bands take turns byte by byte, so these boxes end up in bytes 0, 1, 6 and 7.
            let [pairs, _] = lanes.zip(bands[0], bands[1]);
            let boxes = lanes.xor(shifted(lanes, pairs, 2), shifted(lanes, pairs, 4));
            faults = lanes.or(faults, gaps(lanes, lanes.xor(pairs, boxes), 0b1100_0011));
        }
        pod_read_unaligned::<u128>(&bytes_of(&faults)[..16]) == 0
    }

    fn scalar(self) -> bool {
        unreachable!("only a vector back end takes this way");
    }
}

/// The XOR of each of the first eight rows, in the first eight bytes and in some order.
///
/// Three rounds of zips transpose them. Each round also halves what is left of a row.
#[inline(always)]
fn first_eight_rows<L: Lanes>(lanes: L, rows: [L::Bytes; 9]) -> L::Bytes {
    // The first eight cells of some rows, and their ninth cells.
    let mut parts = [[lanes.splat(0); 2]; 4];
    unrolled!(pair in 0..4 => { parts[pair] = lanes.zip(rows[2 * pair], rows[2 * pair + 1]) });
    let [eights, ninths] =
        merged(lanes, merged(lanes, parts[0], parts[1]), merged(lanes, parts[2], parts[3]));
    lanes.xor(lanes.xor(eights, shifted(lanes, eights, 8)), ninths)
}

#[inline(always)]
fn merged<L: Lanes>(lanes: L, a: [L::Bytes; 2], b: [L::Bytes; 2]) -> [L::Bytes; 2] {
    let ([low, high], [ninths, _]) = (lanes.zip(a[0], b[0]), lanes.zip(a[1], b[1]));
    [lanes.xor(low, high), ninths]
}

/// Moves each byte so many places towards the start.
#[inline(always)]
fn shifted<L: Lanes>(lanes: L, bytes: L::Bytes, places: usize) -> L::Bytes {
    let mut from = [0; 16];
    unrolled!(at in 0..16 => { from[at] = ((at + places) % 16) as u8 });
    lanes.shuffle(bytes, lanes.repeat(&from))
}

/// The bits that are missing from those bytes that `chosen` has a bit for.
#[inline(always)]
fn gaps<L: Lanes>(lanes: L, units: L::Bytes, chosen: u16) -> L::Bytes {
    let mut all = [0; 16];
    unrolled!(at in 0..16 => { all[at] = (chosen >> at & 1) as u8 * u8::MAX });
    lanes.xor(lanes.and(units, lanes.repeat(&all)), lanes.repeat(&all))
}
