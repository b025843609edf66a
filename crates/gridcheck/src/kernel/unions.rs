//! From a set of symbols in each 32-bit word of a vector, to the set of the whole vector.

use bytemuck::{bytes_of, pod_read_unaligned};

use crate::simd::Lanes;

/// The OR of each vector's words. Byte `4 * b + v` of the result is byte `b` of vector `v`'s.
///
/// Four vectors together take less than half the steps of one after another.
#[inline(always)]
pub(super) fn of_four<L: Lanes>(lanes: L, [a, b, c, d]: [L::Bytes; 4]) -> u128 {
    let blocks = halved(lanes, halved(lanes, a, c), halved(lanes, b, d));
    let mut all = blocks;
    for block in &bytes_of(&blocks).as_chunks().0[1..] {
        all = lanes.or(all, lanes.repeat(block));
    }
    pod_read_unaligned(&bytes_of(&all)[..16])
}

/// ORs the two halves of each block, and gives the bytes of `a` and `b` in turn.
#[inline(always)]
fn halved<L: Lanes>(lanes: L, a: L::Bytes, b: L::Bytes) -> L::Bytes {
    let [low, high] = lanes.zip(a, b);
    lanes.or(low, high)
}
