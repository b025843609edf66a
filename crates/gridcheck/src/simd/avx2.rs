//! The AVX2 back end.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Lanes, Task, instructions, tile_start, unrolled};
use super::per_box::{Array, BoxTask, NEXT_STACK, PerBox, USED};

/// Only [`Avx2::detect`] makes one, so holding it proves that the CPU has the features.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,bmi2,popcnt")]
        fn enter<T: Task>(lanes: Avx2, task: T) -> T::Output {
            task.vector(lanes)
        }
        // SAFETY: `self` proves every feature that `enter` enables.
        unsafe { enter(self, task) }
    }

    pub fn run_on_boxes<T: BoxTask>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,bmi2,popcnt")]
        fn enter<T: BoxTask>(task: T) -> T::Output {
            task.run(Boxes(_mm256_setzero_si256()))
        }
        // SAFETY: `self` proves every feature that `enter` enables.
        unsafe { enter(task) }
    }
}

impl Lanes for Avx2 {
    type Bytes = __m256i;

    instructions! {
        shuffle: _mm256_shuffle_epi8,
        or: _mm256_or_si256,
        and: _mm256_and_si256,
        xor: _mm256_xor_si256,
        max: _mm256_max_epu8,
        wrapping_sub: _mm256_sub_epi8,
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn repeat(self, block: &[u8; 16]) -> __m256i {
        // SAFETY: `self` proves AVX2, and `block` has the 16 bytes that are read.
        unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(block.as_ptr().cast())) }
    }

    #[inline(always)]
    fn load_tile(self, bytes: &[u8], stride: usize) -> [__m256i; 16] {
        let start = tile_start(bytes, stride, Self::WIDTH);
        let mut tile = [self.splat(0); 16];
        unrolled!(row in 0..16 => {
            // SAFETY: `self` proves AVX2, and `tile_start` that each row is inside `bytes`.
            tile[row] = unsafe {
                _mm256_loadu2_m128i(
                    start.add((row + 16) * stride).cast(),
                    start.add(row * stride).cast(),
                )
            };
        });
        tile
    }

    #[inline(always)]
    fn zip(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn lookup(self, table: [u8; 16], index: __m256i) -> __m256i {
        // The shuffle gives 0 where the top bit is set, which adding 0x70 does from 16 up.
        // SAFETY: `self` proves AVX2.
        self.shuffle(self.repeat(&table), unsafe { _mm256_adds_epu8(index, self.splat(0x70)) })
    }

    #[inline(always)]
    fn bit_at(self, counts: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sllv_epi32(_mm256_set1_epi32(1), counts) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}

/// Only [`Avx2::run_on_boxes`] makes one from nothing, so holding it proves AVX2 too.
#[derive(Clone, Copy)]
struct Boxes(__m256i);

/// Methods that are one instruction on two vectors.
macro_rules! binary {
    ($($method:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: `self` proves AVX2.
            Self(unsafe { $instruction(other.0, self.0) })
        }
    )*};
}

impl BitAnd for Boxes {
    type Output = Self;
    binary!(bitand: _mm256_and_si256);
}

impl BitOr for Boxes {
    type Output = Self;
    binary!(bitor: _mm256_or_si256);
}

impl BitXor for Boxes {
    type Output = Self;
    binary!(bitxor: _mm256_xor_si256);
}

impl PerBox for Boxes {
    binary!(without: _mm256_andnot_si256, plus: _mm256_add_epi16, max: _mm256_max_epu16);

    #[inline(always)]
    fn with(self, lanes: Array) -> Self {
        Self(bytemuck::cast(lanes))
    }

    #[inline(always)]
    fn to_array(self) -> Array {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.plus(self.splat(u16::MAX))
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) })
    }

    #[inline(always)]
    fn next_stack(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_shuffle_epi8(self.0, bytemuck::cast([NEXT_STACK; 2])) })
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_permute4x64_epi64::<0b11_00_10_01>(self.0) })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(self.0, self.with(USED).0) == 1 }
    }
}
