//! Colours: hashes of what is known about a line, a symbol or a cell, whatever its name or place.

pub type Colour = u64;

/// Scrambles a value, so that the sum of several results stands for those values in any order.
#[inline(always)]
pub fn mix(value: u64) -> Colour {
    let value = (value ^ value >> 32 ^ 0x2545_f491_4f6c_dd1d).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value ^ value >> 32
}

/// One colour for two values whose order matters.
#[inline(always)]
pub fn blend(first: u64, second: u64) -> Colour {
    mix(first.rotate_left(23).wrapping_add(second))
}

#[inline(always)]
pub fn add(sum: &mut Colour, colour: Colour) {
    *sum = sum.wrapping_add(colour);
}
