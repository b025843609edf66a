//! Turns the digits of the cells that end in one block of text into codes.
//!
//! A cell's end is the byte after it. Each function takes a bit for each end, writes the codes
//! and counts them. `offset` is the code of the number 0.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u16x8, u16x32};

use crate::cell::Code;
use crate::limits::MAX_ORDER;

pub const BLOCK: usize = 64;
/// A number is read backwards from its end, which may be a block's first byte.
pub const BEHIND: usize = 8;

/// A block, and the bytes before it.
pub type Window = [u8; BEHIND + BLOCK];
/// No pair of bytes has two ends, so a vector with a lane for each pair has room for every cell.
pub type Room = [Code; BLOCK / 2];

/// Cells of one digit or one dot.
#[inline(always)]
pub fn single_digits<S: Simd>(
    simd: S,
    window: &Window,
    ends: u64,
    offset: Code,
    room: &mut Room,
) -> usize {
    let before_ends = pairs(simd, window, 1);
    let (early, late) = (before_ends & 0xff, before_ends >> 8);
    let ends_late = (late - u16::from(b'0')).simd_le(9) | late.simd_eq(u16::from(b'.'));
    // A dot lies two below '0', so it stays at 0, which is a blank.
    let codes = (ends_late.select(late, early) + offset).saturating_sub(u16::from(b'0'));
    keep_cells(simd, codes, ends, room)
}

/// Numbers of up to four digits.
#[inline(always)]
pub fn short_numbers<S: Simd>(
    simd: S,
    window: &Window,
    ends: u64,
    offset: Code,
    room: &mut Room,
) -> usize {
    const ZEROS: u16 = u16::from_le_bytes(*b"00");
    // If a pair starts with a digit, only its second byte can be an end.
    let ends_late = ((pairs(simd, window, 1) ^ ZEROS) >> 8).simd_le(9);
    let low = ends_late.select(pairs(simd, window, 1), pairs(simd, window, 2)) ^ ZEROS;
    let high = ends_late.select(pairs(simd, window, 3), pairs(simd, window, 4)) ^ ZEROS;
    // Clears each byte that is no digit, and all before it.
    let (low_others, high_others) = (non_digits(low), non_digits(high));
    let high = high & !(high_others | high_others >> 8 | low_others << 8 | low_others);
    keep_cells(simd, two_digits(high) * 100 + two_digits(low & !low_others) + offset, ends, room)
}

/// Numbers of up to seven digits, and dots. `None` for one that is no symbol at any order.
pub fn long_numbers(
    window: &Window,
    mut ends: u64,
    offset: Code,
    room: &mut Room,
) -> Option<usize> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let mut count = 0;
    while ends != 0 {
        let word = window[ends.trailing_zeros() as usize..].first_chunk()?;
        let values = u64::from_le_bytes(*word) ^ (ONES * u64::from(b'0'));
        let others = (((values & (ONES * 0x7f)) + ONES * 0x76) | values) & (ONES * 0x80);
        let digits = values & !(u64::MAX.checked_shr(others.leading_zeros())?);
        // Adds neighbours in pairs, fours and eights.
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let value = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
        let code = if word[7] == b'.' { 0 } else { value + u64::from(offset) };
        room[count % 32] = (code <= MAX_ORDER as u64).then_some(code as Code)?;
        (count, ends) = (count + 1, ends & (ends - 1));
    }
    Some(count)
}

/// The bytes of a block in pairs, starting so many bytes before it.
#[inline(always)]
fn pairs<S: Simd>(simd: S, window: &Window, back: usize) -> u16x32<S> {
    u8x64::from_slice(simd, &window[BEHIND - back..][..BLOCK]).bitcast()
}

/// All ones in each byte above 9.
#[inline(always)]
fn non_digits<S: Simd>(values: u16x32<S>) -> u16x32<S> {
    values.bitcast::<u8x64<S>>().simd_gt(9).to_vector().bitcast()
}

/// Ten times the first byte of each pair, plus the second.
#[inline(always)]
fn two_digits<S: Simd>(values: u16x32<S>) -> u16x32<S> {
    (values * (10 << 8 | 1)) >> 8
}

/// Writes the codes of those pairs of bytes that have an end in them, and counts them.
#[inline(always)]
fn keep_cells<S: Simd>(simd: S, codes: u16x32<S>, ends: u64, room: &mut Room) -> usize {
    let has_end = (ends | ends >> 1) & 0x5555_5555_5555_5555;
    // The eight bits for each 16 bytes move into one byte.
    let choices = has_end | has_end >> 7;
    let (low, high) = codes.split();
    let ((first, second), (third, fourth)) = (low.split(), high.split());
    let mut count = 0;
    for (part, codes) in [first, second, third, fourth].into_iter().enumerate() {
        let choice = (choices >> (16 * part)) as u8;
        let shuffle = u8x16::from_slice(simd, &SHUFFLES[usize::from(choice)]);
        let kept: u16x8<S> = codes.swizzle_dyn_within_blocks(shuffle);
        kept.store_slice(&mut room[count..][..8]);
        count += choice.count_ones() as usize;
    }
    count
}

/// For each choice among eight codes, the shuffle that moves them to the front. The even bits
/// of a choice stand for the first four codes, and the odd bits for the others.
static SHUFFLES: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut code, mut to) = (0, 0);
        while code < 8 {
            if choice >> (code % 4 * 2 + code / 4) & 1 == 1 {
                (shuffles[choice][to], shuffles[choice][to + 1]) = (2 * code, 2 * code + 1);
                to += 2;
            }
            code += 1;
        }
        choice += 1;
    }
    shuffles
};
