//! The NEON back end.

use std::arch::aarch64::*;

use super::{Lanes, Task, tile_start, unrolled};

/// Only [`Neon::detect`] makes one, so holding it proves that the CPU has the features.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        let present = std::arch::is_aarch64_feature_detected!("neon");
        present.then_some(Self(()))
    }

    pub fn run(self, task: impl Task) {
        #[target_feature(enable = "neon")]
        fn enter(lanes: Neon, task: impl Task) {
            task.vector(lanes);
        }
        // SAFETY: `self` proves every feature that `enter` enables.
        unsafe { enter(self, task) }
    }
}

impl Lanes for Neon {
    type Bytes = uint8x16_t;

    #[inline(always)]
    fn splat(self, byte: u8) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vdupq_n_u8(byte) }
    }

    #[inline(always)]
    fn load_tile(self, bytes: &[u8], stride: usize) -> [uint8x16_t; 16] {
        let start = tile_start(bytes, stride, Self::WIDTH);
        let mut tile = [self.splat(0); 16];
        unrolled!(row in 0..16 => {
            // SAFETY: `self` proves NEON, and `tile_start` that each row is inside `bytes`.
            tile[row] = unsafe { vld1q_u8(start.add(row * stride)) };
        });
        tile
    }

    #[inline(always)]
    fn zip(self, a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
        // SAFETY: `self` proves NEON.
        unsafe { [vzip1q_u8(a, b), vzip2q_u8(a, b)] }
    }

    #[inline(always)]
    fn lookup(self, table: [u8; 16], index: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vqtbl1q_u8(bytemuck::cast(table), index) }
    }

    #[inline(always)]
    fn or(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vorrq_u8(a, b) }
    }

    #[inline(always)]
    fn and(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vandq_u8(a, b) }
    }

    #[inline(always)]
    fn wrapping_sub(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vsubq_u8(a, b) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address.addr(), options(nostack, nomem, preserves_flags));
        }
    }
}
