//! The WebAssembly back end. A module cannot ask what its engine has, so the build decides.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{cast, pod_read_unaligned};

use super::lanes::{Lanes, unrolled};
use super::per_box::{Array, BoxTask, NEXT_STACK, PerBox, USED};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

impl Simd128 {
    pub fn run_on_boxes<T: BoxTask>(self, task: T) -> T::Output {
        task.run(Boxes([u16x8_splat(0); 2]))
    }
}

/// Methods of [`Lanes`] that are one instruction on two vectors.
macro_rules! instructions {
    ($($method:ident: $instruction:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, a: v128, b: v128) -> v128 {
            $instruction(a, b)
        }
    )*};
}

impl Lanes for Simd128 {
    type Bytes = v128;

    instructions! {
        shuffle: u8x16_swizzle,
        or: v128_or,
        and: v128_and,
        xor: v128_xor,
        max: u8x16_max,
        wrapping_sub: u8x16_sub,
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> v128 {
        u8x16_splat(byte)
    }

    #[inline(always)]
    fn repeat(self, block: &[u8; 16]) -> v128 {
        cast(*block)
    }

    #[inline(always)]
    fn load_tile(self, bytes: &[u8], stride: usize) -> [v128; 16] {
        let mut tile = [self.splat(0); 16];
        unrolled!(row in 0..16 => { tile[row] = pod_read_unaligned(&bytes[row * stride..][..16]) });
        tile
    }

    #[inline(always)]
    fn zip(self, a: v128, b: v128) -> [v128; 2] {
        [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
        ]
    }

    #[inline(always)]
    fn lookup(self, table: [u8; 16], index: v128) -> v128 {
        // The swizzle gives 0 from 16 up by itself.
        self.shuffle(self.repeat(&table), index)
    }

    #[inline(always)]
    fn bit_at(self, counts: v128) -> v128 {
        // No instruction shifts each word by its own count, but a float with that exponent is the bit.
        const BIAS: u32 = 127;
        let powers = u32x4_shl(u32x4_add(counts, u32x4_splat(BIAS)), f32::MANTISSA_DIGITS - 1);
        v128_and(u32x4_trunc_sat_f32x4(powers), u32x4_lt(counts, u32x4_splat(32)))
    }

    #[inline(always)]
    fn prefetch(self, _: *const u8) {}
}

/// Two bands in each vector.
#[derive(Clone, Copy)]
struct Boxes([v128; 2]);

/// Methods that are one instruction on each half.
macro_rules! binary {
    ($($method:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, Self([c, d]): Self) -> Self {
            Self([$instruction(self.0[0], c), $instruction(self.0[1], d)])
        }
    )*};
}

impl BitAnd for Boxes {
    type Output = Self;
    binary!(bitand: v128_and);
}

impl BitOr for Boxes {
    type Output = Self;
    binary!(bitor: v128_or);
}

impl BitXor for Boxes {
    type Output = Self;
    binary!(bitxor: v128_xor);
}

impl PerBox for Boxes {
    binary!(without: v128_andnot, plus: u16x8_add, max: u16x8_max);

    #[inline(always)]
    fn with(self, lanes: Array) -> Self {
        Self(cast(lanes))
    }

    #[inline(always)]
    fn to_array(self) -> Array {
        cast(self.0)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.plus(self.splat(u16::MAX))
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        Self([u16x8_eq(self.0[0], u16x8_splat(0)), u16x8_eq(self.0[1], u16x8_splat(0))])
    }

    #[inline(always)]
    fn next_stack(self) -> Self {
        let from = cast(NEXT_STACK);
        Self([u8x16_swizzle(self.0[0], from), u8x16_swizzle(self.0[1], from)])
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        Self([u64x2_shuffle::<1, 2>(self.0[0], self.0[1]), self.0[0]])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        let Self([a, b]) = self & self.with(USED);
        !v128_any_true(v128_or(a, b))
    }
}
