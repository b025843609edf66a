//! The fast way to read a row of plain numbers, 64 bytes at a time.

use bytemuck::cast;
use gridcheck_common::{Alphabet, Code, MAX_ORDER};
use wide::{i16x8, u8x16, u16x8, u32x4};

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
#[derive(Default)]
struct Masks {
    digits: u64,
    dots: u64,
    spaces: u64,
    delimiters: u64,
}

impl Numbers {
    pub fn new(alphabet: &Alphabet, delimiter: Option<u8>) -> Option<Self> {
        Some(Self {
            offset: alphabet.offset().filter(|_| cfg!(target_endian = "little"))?,
            delimiter,
        })
    }

    /// Adds the cells from `start` up to the first byte of another kind, and returns its place.
    ///
    /// `None` if they need the general reader; the caller then drops what was added.
    #[inline(always)]
    pub fn read(self, text: &[u8], start: usize, codes: &mut Vec<Code>) -> Option<usize> {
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
            let masks = self.classify(window);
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
                self.single_digits(window, ends, room)
            } else if (dots | last_dots) == 0
                && ends & after_cell(2) & after_cell(3) & after_cell(4) & after_cell(5) == 0
            {
                self.short_numbers(window, ends, room)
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

    /// Sorts the bytes, up to the 16 in which the row ends.
    #[inline(always)]
    fn classify(self, window: &[u8; WINDOW]) -> Masks {
        let mut masks = Masks::default();
        for (index, &bytes) in window[BEHIND..].as_chunks::<16>().0.iter().enumerate() {
            let bytes = u8x16::from_array(bytes);
            let bits = |matches: u8x16| u64::from(matches.to_bitmask()) << (16 * index);
            let equal = |byte: u8| bits(bytes.simd_eq(u8x16::splat(byte)));
            let values = bytes - u8x16::splat(b'0');
            masks.digits |= bits(values.min(u8x16::splat(9)).simd_eq(values));
            masks.dots |= equal(b'.');
            masks.spaces |= equal(b' ');
            masks.delimiters |= self.delimiter.map_or(0, equal);
            let known = masks.digits | masks.dots | masks.spaces | masks.delimiters;
            if index == 1 && known as u32 != u32::MAX {
                break;
            }
        }
        masks
    }

    #[inline(always)]
    fn single_digits(self, window: &[u8; WINDOW], mut ends: u64, room: &mut [Code; 32]) -> usize {
        let mut count = 0;
        while ends != 0 {
            room[count % 32] =
                self.digit(window[BEHIND - 1 + ends.trailing_zeros() as usize].into());
            (count, ends) = (count + 1, ends & (ends - 1));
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
    fn short_numbers(self, window: &[u8; WINDOW], mut ends: u64, room: &mut [Code; 32]) -> usize {
        let count = ends.count_ones() as usize;
        for room in room.as_chunks_mut::<16>().0 {
            for room in room.as_chunks_mut::<8>().0 {
                let mut four = || {
                    let words = [(); 4].map(|()| {
                        let end = BEHIND + ends.trailing_zeros() as usize;
                        ends &= ends.wrapping_sub(1);
                        u32::from_le_bytes([
                            window[end - 4],
                            window[end - 3],
                            window[end - 2],
                            window[end - 1],
                        ])
                    });
                    let values = cast::<_, u8x16>(words) ^ u8x16::splat(b'0');
                    // Clears each byte that is no digit, and all before it.
                    let others: u32x4 = cast(!values.min(u8x16::splat(9)).simd_eq(values));
                    let others: u32x4 = others | others >> 8u32;
                    let digits: u16x8 =
                        cast(cast::<_, u32x4>(values) & !(others | others >> 16u32));
                    let pairs: u16x8 = (digits * u16x8::splat(10 << 8 | 1)) >> 8u32;
                    cast::<_, i16x8>(pairs).dot(i16x8::from_array([100, 1, 100, 1, 100, 1, 100, 1]))
                };
                let values = i16x8::from_i32x8_saturate(cast([four(), four()]));
                *room = (cast::<_, u16x8>(values) + u16x8::splat(self.offset)).to_array();
            }
            if ends == 0 {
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
