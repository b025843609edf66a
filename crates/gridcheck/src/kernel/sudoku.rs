//! One 9×9 Sudoku, with vectors.
//!
//! A word holds the three cells that a band has in one column, as three sets of ten bits. The OR
//! of three such words then has a box, and the OR of all nine has the band's three rows.

use bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};

use crate::Cell;
use crate::simd::{Lanes, Task, unrolled};

/// A set has a bit for each symbol, and one for all else.
const BITS: usize = 10;
const ALL: u32 = 0o777;

/// The cells, and the first symbol.
pub(super) struct Sudoku<'a, T>(pub &'a [T; 81], pub T);

impl<T: Cell> Task for Sudoku<'_, T> {
    type Output = bool;

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) -> bool {
        let Self(cells, first) = self;
        let (mut columns, mut rows, mut boxes) = ([0; 9], u32::MAX, u32::MAX);
        unrolled!(band in 0..3 => {
            let words = words(lanes, &cells[27 * band..][..27], first);
            let mut in_band = 0;
            unrolled!(stack in 0..3 => {
                let in_box = words[3 * stack] | words[3 * stack + 1] | words[3 * stack + 2];
                (boxes, in_band) = (boxes & merged(in_box), in_band | in_box);
            });
            rows &= in_band;
            (0..9).for_each(|column| columns[column] |= words[column]);
        });
        let rows = rows & rows >> BITS & rows >> (2 * BITS);
        columns.into_iter().fold(rows & boxes & ALL, |all, column| all & merged(column)) == ALL
    }

    fn scalar(self) -> bool {
        unreachable!("only a vector back end takes this way");
    }
}

/// The union of a word's three sets, in its lowest bits.
#[inline(always)]
fn merged(word: u32) -> u32 {
    word | word >> BITS | word >> (2 * BITS)
}

/// The word of each column of a band. Eight columns fill vectors, and the ninth goes alone.
#[inline(always)]
fn words<L: Lanes, T: Cell>(lanes: L, band: &[T], first: T) -> [u32; 9] {
    let (mut words, mut last) = ([0u32; 16], 0);
    unrolled!(row in 0..3 => {
        let count = |column: usize| (band[9 * row + column].rank(first, 9) + BITS * row) as u32;
        let mut counts = [0; 16];
        unrolled!(column in 0..8 => { counts[column] = count(column) });
        for at in (0..32).step_by(L::WIDTH) {
            let bits = lanes.bit_at(pod_read_unaligned(&cast_slice(&counts)[at..][..L::WIDTH]));
            let bytes = &mut cast_slice_mut(&mut words)[at..][..L::WIDTH];
            let both = lanes.or(bits, pod_read_unaligned(bytes));
            bytes.copy_from_slice(bytes_of(&both));
        }
        last |= 1 << count(8);
    });
    std::array::from_fn(|column| if column < 8 { words[column] } else { last })
}
