//! What each back end provides, and the helpers that they share.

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
pub(super) use instructions;

/// The start of `bytes`, once it is certain that a tile of `width` rows lies inside them.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
pub(super) fn tile_start(bytes: &[u8], stride: usize, width: usize) -> *const u8 {
    assert!(stride <= 1 << 16 && (width - 1) * stride + 16 <= bytes.len());
    bytes.as_ptr()
}
