//! Instruction sets, chosen at run time. All of the library's `unsafe` is in the back ends here.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
mod per_box;
#[cfg(target_feature = "simd128")]
mod wasm;

pub(crate) use per_box::{BoxTask, PerBox};

/// A loop of up to 16 rounds, written out, so that arrays of vectors stay in registers.
macro_rules! unrolled {
    ($index:ident in 0..$end:expr => $body:block) => {
        unrolled!($index, $end, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($index:ident, $end:expr, $body:block, $($round:literal)*) => {$(
        let $index: usize = $round;
        if $index < $end $body
    )*};
}
pub(crate) use unrolled;

/// Methods of [`Lanes`] that are one instruction on two vectors.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! instructions {
    ($($method:ident: $instruction:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
            // SAFETY: `self` proves the back end's features, and the instruction needs no more.
            unsafe { $instruction(a, b) }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use instructions;

/// An instruction set that the kernels can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// Portable code.
    Scalar,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512 F, BW and VL.
    Avx512,
    /// 64-bit Arm.
    Neon,
    /// WebAssembly that is built with the target feature `simd128`.
    Simd128,
}

/// The vector operations that the kernels need. A value proves that the CPU has them.
///
/// A vector is one or more blocks of 16 bytes; `zip`, `shuffle` and `lookup` work within each block.
pub(crate) trait Lanes: Copy {
    type Bytes: bytemuck::Pod;
    const WIDTH: usize = size_of::<Self::Bytes>();

    fn splat(self, byte: u8) -> Self::Bytes;
    /// The same 16 bytes in each block.
    fn repeat(self, block: &[u8; 16]) -> Self::Bytes;
    /// Sixteen vectors: block `b` of vector `v` is the 16 bytes at `(16 * b + v) * stride`.
    fn load_tile(self, bytes: &[u8], stride: usize) -> [Self::Bytes; 16];
    /// The bytes of `a` and `b` in turn: first of their low halves, then of their high halves.
    fn zip(self, a: Self::Bytes, b: Self::Bytes) -> [Self::Bytes; 2];
    /// `bytes[index]` for each byte. An index of 16 or more gives any byte.
    fn shuffle(self, bytes: Self::Bytes, index: Self::Bytes) -> Self::Bytes;
    /// `table[index]` for each byte, or 0 where the index is 16 or more.
    fn lookup(self, table: [u8; 16], index: Self::Bytes) -> Self::Bytes;
    fn or(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn xor(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn max(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn wrapping_sub(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// `1 << count` for each 32-bit word, or 0 where the count is 32 or more.
    fn bit_at(self, counts: Self::Bytes) -> Self::Bytes;
    /// Asks for the cache line at `address`, which need not be valid.
    fn prefetch(self, address: *const u8);
}

/// Work that is compiled once for each instruction set.
///
/// Implementations are `#[inline(always)]`, down to their inner loops, so that they
/// take on the target features of the back end that calls them.
pub(crate) trait Task {
    type Output;

    fn vector<L: Lanes>(self, lanes: L) -> Self::Output;
    fn scalar(self) -> Self::Output;
}

#[derive(Clone, Copy)]
pub(crate) enum Backend {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(wasm::Simd128),
}

/// The best instruction set of this architecture with vectors of at most 32 bytes.
const NARROW: Simd = if cfg!(target_arch = "aarch64") {
    Simd::Neon
} else if cfg!(target_family = "wasm") {
    Simd::Simd128
} else {
    Simd::Avx2
};

impl Backend {
    pub fn best() -> Self {
        Self::capped(if NARROW == Simd::Avx2 { Simd::Avx512 } else { NARROW })
    }

    /// As [`best`](Self::best) and then [`narrow`](Self::narrow), but quicker.
    #[inline]
    pub fn best_narrow() -> Self {
        Self::capped(NARROW)
    }

    /// The same with vectors of at most 32 bytes.
    #[inline]
    pub fn narrow(self) -> Self {
        if self.simd() == Simd::Avx512 { Self::best_narrow() } else { self }
    }

    #[inline]
    pub fn capped(cap: Simd) -> Self {
        match cap {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => {
                avx512::Avx512::detect().map_or_else(|| Self::capped(Simd::Avx2), Self::Avx512)
            }
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::Avx2::detect().map_or(Self::Scalar, Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon => neon::Neon::detect().map_or(Self::Scalar, Self::Neon),
            #[cfg(target_feature = "simd128")]
            Simd::Simd128 => Self::Simd128(wasm::Simd128),
            _ => Self::Scalar,
        }
    }

    #[inline]
    pub fn simd(self) -> Simd {
        match self {
            Self::Scalar => Simd::Scalar,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Simd::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Simd::Avx512,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Simd::Neon,
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => Simd::Simd128,
        }
    }

    pub fn run_on_boxes<T: BoxTask>(self, task: T) -> T::Output {
        match self.narrow() {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.run_on_boxes(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(lanes) => lanes.run_on_boxes(task),
            #[cfg(target_feature = "simd128")]
            Self::Simd128(lanes) => lanes.run_on_boxes(task),
            _ => task.run(per_box::Portable::default()),
        }
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Scalar => task.scalar(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.run(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(lanes) => lanes.run(task),
            #[cfg(target_feature = "simd128")]
            Self::Simd128(lanes) => task.vector(lanes),
        }
    }
}

/// The start of `bytes`, once it is certain that a tile of `width` rows lies inside them.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn tile_start(bytes: &[u8], stride: usize, width: usize) -> *const u8 {
    assert!(stride <= 1 << 16 && (width - 1) * stride + 16 <= bytes.len());
    bytes.as_ptr()
}
