//! The NEON back end.

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Lanes, Task, instructions, tile_start, unrolled};
use super::per_box::{Array, BoxTask, NEXT_STACK, PerBox, USED};

/// Only [`Neon::detect`] makes one, so holding it proves that the CPU has the features.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        let present = std::arch::is_aarch64_feature_detected!("neon");
        present.then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "neon")]
        fn enter<T: Task>(lanes: Neon, task: T) -> T::Output {
            task.vector(lanes)
        }
        // SAFETY: `self` proves every feature that `enter` enables.
        unsafe { enter(self, task) }
    }

    pub fn run_on_boxes<T: BoxTask>(self, task: T) -> T::Output {
        #[target_feature(enable = "neon")]
        fn enter<T: BoxTask>(task: T) -> T::Output {
            task.run(Boxes([vdupq_n_u16(0); 2]))
        }
        // SAFETY: `self` proves every feature that `enter` enables.
        unsafe { enter(task) }
    }
}

impl Lanes for Neon {
    type Bytes = uint8x16_t;

    instructions! {
        shuffle: vqtbl1q_u8,
        or: vorrq_u8,
        and: vandq_u8,
        xor: veorq_u8,
        max: vmaxq_u8,
        wrapping_sub: vsubq_u8,
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe { vdupq_n_u8(byte) }
    }

    #[inline(always)]
    fn repeat(self, block: &[u8; 16]) -> uint8x16_t {
        // SAFETY: `self` proves NEON, and `block` has the 16 bytes that are read.
        unsafe { vld1q_u8(block.as_ptr()) }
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
        // NEON's shuffle gives 0 from 16 up by itself.
        self.shuffle(self.repeat(&table), index)
    }

    #[inline(always)]
    fn bit_at(self, counts: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves NEON.
        unsafe {
            // NEON looks only at the lowest byte of a count.
            let counts = vminq_u32(vreinterpretq_u32_u8(counts), vdupq_n_u32(32));
            vreinterpretq_u8_u32(vshlq_u32(vdupq_n_u32(1), vreinterpretq_s32_u32(counts)))
        }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address.addr(), options(nostack, nomem, preserves_flags));
        }
    }
}

/// Two bands in each vector. Only [`Neon::run_on_boxes`] makes one from nothing, so holding it proves NEON too.
#[derive(Clone, Copy)]
struct Boxes([uint16x8_t; 2]);

/// Methods that are one instruction on each half.
macro_rules! binary {
    ($($method:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, Self([c, d]): Self) -> Self {
            // SAFETY: `self` proves NEON.
            Self(unsafe { [$instruction(self.0[0], c), $instruction(self.0[1], d)] })
        }
    )*};
}

impl BitAnd for Boxes {
    type Output = Self;
    binary!(bitand: vandq_u16);
}

impl BitOr for Boxes {
    type Output = Self;
    binary!(bitor: vorrq_u16);
}

impl BitXor for Boxes {
    type Output = Self;
    binary!(bitxor: veorq_u16);
}

impl PerBox for Boxes {
    binary!(without: vbicq_u16, plus: vaddq_u16, max: vmaxq_u16);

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
        // SAFETY: `self` proves NEON.
        Self(unsafe { [vceqzq_u16(self.0[0]), vceqzq_u16(self.0[1])] })
    }

    #[inline(always)]
    fn next_stack(self) -> Self {
        let ([a, b], from) = (bytemuck::cast(self.0), bytemuck::cast(NEXT_STACK));
        // SAFETY: `self` proves NEON.
        Self(bytemuck::cast(unsafe { [vqtbl1q_u8(a, from), vqtbl1q_u8(b, from)] }))
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        // SAFETY: `self` proves NEON.
        Self([unsafe { vextq_u16::<4>(self.0[0], self.0[1]) }, self.0[0]])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        let Self([a, b]) = self & self.with(USED);
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u16(vorrq_u16(a, b)) == 0 }
    }
}
