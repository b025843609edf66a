//! The fast way to read a row of plain numbers, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, mask8x64, u8x64, u16x32, u32x16};

use crate::cell::{Alphabet, Code};
use crate::limits::MAX_ORDER;
use crate::split::Separator;

const BLOCK: usize = 64;
/// A number is read backwards from its end, which may be a block's first byte.
const BEHIND: usize = 8;
const WINDOW: usize = BEHIND + BLOCK;

/// Reads unsigned integers and dots, parted by spaces and at most one delimiter.
#[derive(Clone, Copy)]
pub struct Numbers {
    offset: Code,
    delimiter: Option<u8>,
}

/// A bit for each byte of a block.
struct Masks {
    digits: u64,
    dots: u64,
    spaces: u64,
    delimiters: u64,
}

impl Numbers {
    pub fn new(alphabet: &Alphabet, separator: Separator) -> Option<Self> {
        let delimiter = match separator {
            Separator::Spaces => None,
            Separator::Char(letter @ (',' | ';' | '\t')) => Some(letter as u8),
            _ => return None,
        };
        Some(Self {
            offset: alphabet.offset().filter(|_| cfg!(target_endian = "little"))?,
            delimiter,
        })
    }

    /// Adds the cells from `start` up to the first byte of another kind, and returns its place.
    ///
    /// `None` if they need the general reader; the caller then drops what was added.
    #[inline(always)]
    pub fn read<S: Simd>(
        self,
        simd: S,
        text: &[u8],
        start: usize,
        codes: &mut Vec<Code>,
    ) -> Option<usize> {
        let mut at = start;
        // The cells and dots of the block before.
        let (mut last_cells, mut last_dots) = (0, 0);
        let mut padded;
        loop {
            let window = match at
                .checked_sub(BEHIND)
                .and_then(|from| text[from..].first_chunk::<WINDOW>())
            {
                Some(window) => window,
                None => {
                    let bytes = &text[at.saturating_sub(BEHIND)..text.len().min(at + BLOCK)];
                    padded = [0; WINDOW];
                    padded[BEHIND.saturating_sub(at)..][..bytes.len()].copy_from_slice(bytes);
                    &padded
                }
            };
            let masks = self.classify(u8x64::from_slice(simd, &window[BEHIND..]), simd);
            let stops = !(masks.digits | masks.dots | masks.spaces | masks.delimiters);
            let inside = stops.wrapping_sub(1) & !stops;
            let (cells, dots) = ((masks.digits | masks.dots) & inside, masks.dots & inside);
            let after_cell = |distance: u32| cells << distance | last_cells >> (64 - distance);
            let empty_cells = masks.delimiters & inside & !after_cell(1);
            let decimals = dots & after_cell(1) | (dots << 1 | last_dots >> 63) & cells;
            if empty_cells | decimals != 0 {
                return None;
            }

            let ends = after_cell(1) & !cells;
            let len = codes.len();
            codes.extend_from_slice(&[0; BLOCK / 2]);
            let room = codes.last_chunk_mut()?;
            let count = if ends & after_cell(2) == 0 {
                self.single_digits(simd, window, ends, room)
            } else if (dots | last_dots) == 0
                && ends & after_cell(2) & after_cell(3) & after_cell(4) & after_cell(5) == 0
            {
                self.short_numbers(simd, window, ends, room)
            } else {
                self.long_numbers(window, ends, room)?
            };
            codes.truncate(len + count);

            if stops != 0 {
                let end = at + stops.trailing_zeros() as usize;
                let ends_on_cell = ends & stops & stops.wrapping_neg() != 0;
                return (ends_on_cell || self.delimiter.is_none()).then_some(end);
            }
            (last_cells, last_dots) = (cells, dots);
            at += BLOCK;
        }
    }

    #[inline(always)]
    fn classify<S: Simd>(self, bytes: u8x64<S>, simd: S) -> Masks {
        // Between spaces, the bars of a frame are spaces too.
        let marks = bytes.simd_eq(self.delimiter.unwrap_or(b'|')).to_bitmask();
        Masks {
            digits: (bytes - b'0').simd_le(u8x64::splat(simd, 9)).to_bitmask(),
            dots: bytes.simd_eq(b'.').to_bitmask(),
            spaces: bytes.simd_eq(b' ').to_bitmask()
                | if self.delimiter.is_none() { marks } else { 0 },
            delimiters: if self.delimiter.is_some() { marks } else { 0 },
        }
    }

    #[inline(always)]
    fn single_digits<S: Simd>(
        self,
        simd: S,
        window: &[u8; WINDOW],
        mut ends: u64,
        room: &mut [Code; 32],
    ) -> usize {
        let count = ends.count_ones() as usize;
        if can_compress::<S>() {
            let last_bytes = u8x64::from_slice(simd, &window[BEHIND - 1..][..BLOCK]);
            let digits = last_bytes.compress(mask8x64::from_bitmask(simd, ends)).widen().0;
            (digits + self.offset).saturating_sub(u16::from(b'0')).store_slice(room);
            return count;
        }
        for code in room.iter_mut().take(count) {
            *code = self.digit(window[BEHIND - 1 + ends.trailing_zeros() as usize % BLOCK].into());
            ends &= ends - 1;
        }
        count
    }

    /// The code of a digit or a dot. A dot lies two below '0', so it stays at 0, which is a blank.
    #[inline(always)]
    pub fn digit(self, byte: Code) -> Code {
        (byte + self.offset).saturating_sub(b'0'.into())
    }

    /// Numbers of up to four digits, sixteen at a time so that the loop's end is easy to predict.
    #[inline(always)]
    fn short_numbers<S: Simd>(
        self,
        simd: S,
        window: &[u8; WINDOW],
        mut ends: u64,
        room: &mut [Code; 32],
    ) -> usize {
        let count = ends.count_ones() as usize;
        for (half, room) in room.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            // The four bytes before each end.
            let words: u8x64<S> = if can_compress::<S>() {
                let all = u8x64::from_fn(simd, |at| at as u8);
                let places = all.compress(mask8x64::from_bitmask(simd, ends));
                let places =
                    places.swizzle_dyn(u8x64::from_fn(simd, |at| (at / 4) as u8) + 16 * half as u8);
                let (early, late) = (
                    u8x64::from_slice(simd, &window[BEHIND - 4..][..BLOCK]),
                    u8x64::from_slice(simd, &window[BEHIND..]),
                );
                early.concat_swizzle_dyn(late.slide::<60>(late), places + (all & 3))
            } else {
                let mut words = [0; 16];
                for word in &mut words {
                    let end = BEHIND + ends.trailing_zeros() as usize;
                    *word = u32::from_le_bytes([
                        window[end - 4],
                        window[end - 3],
                        window[end - 2],
                        window[end - 1],
                    ]);
                    ends &= ends.wrapping_sub(1);
                }
                u32x16::from_slice(simd, &words).bitcast()
            };
            let values = words ^ b'0';
            // Clears each byte that is no digit, and all before it.
            let others: u32x16<S> = values.simd_gt(9).to_vector().bitcast();
            let others = others | others >> 8;
            let digits: u16x32<S> =
                (values.bitcast::<u32x16<S>>() & !(others | others >> 16)).bitcast();
            let pairs: i16x32<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
            let numbers: i32x16<S> = pairs
                .pairwise_dot_product(i32x16::splat(simd, 1 << 16 | 100).bitcast::<i16x32<S>>());
            let (low, high) = (numbers + i32::from(self.offset)).split();
            low.relaxed_narrow(high).cast_unsigned().store_slice(room);
            if count <= 16 {
                break;
            }
        }
        count
    }

    /// Numbers of up to seven digits, and dots. `None` for one that is no symbol at any order.
    fn long_numbers(
        self,
        window: &[u8; WINDOW],
        mut ends: u64,
        room: &mut [Code; 32],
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
            let code = if word[7] == b'.' { 0 } else { value + u64::from(self.offset) };
            room[count % 32] = (code <= MAX_ORDER as u64).then_some(code as Code)?;
            (count, ends) = (count + 1, ends & (ends - 1));
        }
        Some(count)
    }
}

/// Only AVX-512 packs chosen bytes together in one step.
#[inline(always)]
fn can_compress<S: Simd>() -> bool {
    size_of::<S::u8s>() == 64
}
