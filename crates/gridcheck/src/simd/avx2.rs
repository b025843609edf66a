//! The AVX2 back end.

use std::arch::x86_64::*;

use super::{Lanes, Task, tile_start, unrolled};

/// Only [`Avx2::detect`] makes one, so holding it proves that the CPU has the features.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn run(self, task: impl Task) {
        #[target_feature(enable = "avx2,bmi2,popcnt")]
        fn enter(lanes: Avx2, task: impl Task) {
            task.vector(lanes);
        }
        // SAFETY: `self` proves every feature that `enter` enables.
        unsafe { enter(self, task) }
    }
}

impl Lanes for Avx2 {
    type Bytes = __m256i;

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi8(byte as i8) }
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
        unsafe {
            let table = _mm256_broadcastsi128_si256(bytemuck::cast(table));
            _mm256_shuffle_epi8(table, _mm256_adds_epu8(index, self.splat(0x70)))
        }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn wrapping_sub(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sub_epi8(a, b) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }
}
