//! Instruction sets, chosen at run time. All of the library's `unsafe` is in the back ends here.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod lanes;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
mod per_box;
#[cfg(target_feature = "simd128")]
mod wasm;

pub(crate) use lanes::{Lanes, Task, unrolled};
pub(crate) use per_box::{BoxTask, PerBox};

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
