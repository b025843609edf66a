//! A vector with one 16-bit lane for each box of a 9×9 Sudoku, and its portable form.

use std::ops::{BitAnd, BitOr, BitXor};

/// The lanes by band and by stack. Each band has a spare fourth, and there is a spare band.
pub(crate) type Array = [[u16; 4]; 4];

/// All bits of the lanes that are not spare.
pub(super) const USED: Array = [[!0, !0, !0, 0], [!0, !0, !0, 0], [!0, !0, !0, 0], [0; 4]];
/// The shuffle of the bytes of two bands that makes [`PerBox::next_stack`].
pub(super) const NEXT_STACK: [u8; 16] = [2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15];

/// The lanes hold numbers below 2^15, or the masks of [`where_zero`](Self::where_zero). What the
/// spare ones hold is not defined. A value proves that the CPU has the operations.
pub(crate) trait PerBox:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn with(self, lanes: Array) -> Self;
    fn to_array(self) -> Array;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    fn without_lowest_bit(self) -> Self;
    /// At least the low 15 bits in each lane that is 0, and none in the others.
    fn where_zero(self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Each lane takes the value of the box to its right, wrapping round.
    fn next_stack(self) -> Self;
    /// Each lane takes the value of the box below it, wrapping round.
    fn next_band(self) -> Self;
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn splat(self, value: u16) -> Self {
        self.with([[value; 4]; 4])
    }
}

/// Work that is compiled once for each form of the vector. See [`Task`](super::Task).
pub(crate) trait BoxTask {
    type Output;

    fn run<V: PerBox>(self, zero: V) -> Self::Output;
}

/// One word for each band. Its spare lane stays 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Portable([u64; 3]);

const ONES: u64 = 1 | 1 << 16 | 1 << 32;
const TOPS: u64 = ONES << 15;

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, each: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([each(a[0], b[0]), each(a[1], b[1]), each(a[2], b[2])])
    }

    #[inline(always)]
    fn map(self, each: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |band, _| each(band))
    }
}

/// The low 15 bits of each lane in which `a` is at least `b`. A lane's top bit takes the borrow.
#[inline(always)]
fn at_least(a: u64, b: u64) -> u64 {
    let tops = ((a | TOPS) - b) & TOPS;
    tops - (tops >> 15)
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl PerBox for Portable {
    #[inline(always)]
    fn with(self, lanes: Array) -> Self {
        let word = |[a, b, c, _]: [u16; 4]| u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32;
        Self([word(lanes[0]), word(lanes[1]), word(lanes[2])])
    }

    #[inline(always)]
    fn to_array(self) -> Array {
        let lanes = |word: u64| [word as u16, (word >> 16) as u16, (word >> 32) as u16, 0];
        [lanes(self.0[0]), lanes(self.0[1]), lanes(self.0[2]), [0; 4]]
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self.map(|band| band & (band + (TOPS - ONES)))
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        self.map(|band| at_least(0, band))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| b ^ ((a ^ b) & at_least(a, b)))
    }

    #[inline(always)]
    fn next_stack(self) -> Self {
        self.map(|band| band >> 16 | (band & 0xffff) << 32)
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        Self([self.0[1], self.0[2], self.0[0]])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 3]
    }
}
