//! The AVX-512 back end.

use std::arch::x86_64::*;

use super::lanes::{Lanes, Task, instructions, tile_start, unrolled};

/// Only [`Avx512::detect`] makes one, so holding it proves that the CPU has the features.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi2,popcnt")]
        fn enter<T: Task>(lanes: Avx512, task: T) -> T::Output {
            task.vector(lanes)
        }
        // SAFETY: `self` proves every feature that `enter` enables.
        unsafe { enter(self, task) }
    }
}

impl Lanes for Avx512 {
    type Bytes = __m512i;

    instructions! {
        shuffle: _mm512_shuffle_epi8,
        or: _mm512_or_si512,
        and: _mm512_and_si512,
        xor: _mm512_xor_si512,
        max: _mm512_max_epu8,
        wrapping_sub: _mm512_sub_epi8,
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn repeat(self, block: &[u8; 16]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and `block` has the 16 bytes that are read.
        unsafe { _mm512_broadcast_i32x4(_mm_loadu_si128(block.as_ptr().cast())) }
    }

    #[inline(always)]
    fn load_tile(self, bytes: &[u8], stride: usize) -> [__m512i; 16] {
        let start = tile_start(bytes, stride, Self::WIDTH);
        let mut tile = [self.splat(0); 16];
        unrolled!(row in 0..16 => {
            // SAFETY: `self` proves AVX-512, and `tile_start` that each row is inside `bytes`.
            tile[row] = unsafe {
                let at = |block: usize| start.add((row + 16 * block) * stride).cast();
                let vector = _mm512_castsi128_si512(_mm_loadu_si128(at(0)));
                let vector = _mm512_inserti32x4::<1>(vector, _mm_loadu_si128(at(1)));
                let vector = _mm512_inserti32x4::<2>(vector, _mm_loadu_si128(at(2)));
                _mm512_inserti32x4::<3>(vector, _mm_loadu_si128(at(3)))
            };
        });
        tile
    }

    #[inline(always)]
    fn zip(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn lookup(self, table: [u8; 16], index: __m512i) -> __m512i {
        // The shuffle gives 0 where the top bit is set, which adding 0x70 does from 16 up.
        // SAFETY: `self` proves AVX-512.
        self.shuffle(self.repeat(&table), unsafe { _mm512_adds_epu8(index, self.splat(0x70)) })
    }

    #[inline(always)]
    fn bit_at(self, counts: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_sllv_epi32(_mm512_set1_epi32(1), counts) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}
