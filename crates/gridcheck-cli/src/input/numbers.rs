//! The fast way to read a row of plain numbers, 64 bytes at a time.

use gridcheck_common::{Alphabet, Code, MAX_ORDER};
use wide::u8x16;

const BLOCK: usize = 64;
/// A number may start in a block's last byte, and is read as one word of 8.
const WINDOW: usize = BLOCK + 8;
const ONES: u64 = 0x0101_0101_0101_0101;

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
        Some(Self { offset: alphabet.offset()?, delimiter })
    }

    /// Adds the cells from `start` up to the first byte of another kind, and returns its place.
    ///
    /// `None` if they need the general reader; the caller then drops what was added.
    #[inline(always)]
    pub fn read(self, text: &[u8], start: usize, codes: &mut Vec<Code>) -> Option<usize> {
        let mut at = start;
        // Whether the byte before the block is part of a cell, and is a dot.
        let (mut after_cell, mut after_dot) = (0, 0);
        let mut padded;
        loop {
            let window = match text[at..].first_chunk::<WINDOW>() {
                Some(window) => window,
                None => {
                    padded = [0; WINDOW];
                    padded[..text.len() - at].copy_from_slice(&text[at..]);
                    &padded
                }
            };
            let masks = self.classify(window);
            let stops = !(masks.digits | masks.dots | masks.spaces | masks.delimiters);
            let inside = stops.wrapping_sub(1) & !stops;
            let (cells, dots) = ((masks.digits | masks.dots) & inside, masks.dots & inside);
            let follows_cell = cells << 1 | after_cell;
            let empty_cells = masks.delimiters & inside & !follows_cell;
            let decimals = dots & follows_cell | (dots << 1 | after_dot) & cells;
            if empty_cells | decimals != 0 {
                return None;
            }
            let all_short = stops != 0 && cells & follows_cell == 0;
            self.convert(window, cells & !follows_cell, all_short, codes)?;
            if stops != 0 {
                let end = at + stops.trailing_zeros() as usize;
                let ends_on_cell = end > start && matches!(text[end - 1], b'0'..=b'9' | b'.');
                return (ends_on_cell || self.delimiter.is_none()).then_some(end);
            }
            (after_cell, after_dot) = (cells >> 63, dots >> 63);
            at += BLOCK;
        }
    }

    /// Sorts the bytes, up to the 16 in which the row ends.
    #[inline(always)]
    fn classify(self, window: &[u8; WINDOW]) -> Masks {
        let mut masks = Masks::default();
        for (index, &bytes) in window.as_chunks::<16>().0.iter().enumerate() {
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
    fn convert(
        self,
        window: &[u8; WINDOW],
        mut starts: u64,
        all_short: bool,
        codes: &mut Vec<Code>,
    ) -> Option<()> {
        let len = codes.len();
        codes.extend_from_slice(&[0; BLOCK / 2]);
        let block = codes.last_chunk_mut::<{ BLOCK / 2 }>()?;
        let (mut count, mut largest) = (0, 0);
        if all_short {
            while starts != 0 {
                let byte = window[starts.trailing_zeros() as usize];
                // A dot lies two below '0', so it stays at 0, which is a blank.
                block[count % 32] = (Code::from(byte) + self.offset).saturating_sub(b'0'.into());
                (count, starts) = (count + 1, starts & (starts - 1));
            }
        }
        while starts != 0 {
            let word = window[starts.trailing_zeros() as usize..].first_chunk()?;
            let values = u64::from_le_bytes(*word) ^ (ONES * u64::from(b'0'));
            let not_digits = (values.wrapping_add(ONES * 0x76) | values) & (ONES * 0x80);
            if not_digits == 0 {
                return None;
            }
            // Moves the digits to the top, then adds neighbours in pairs, fours and eights.
            let digits = (values << 8) << (63 - not_digits.trailing_zeros());
            let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
            let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
            let value = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
            let is_dot = not_digits & 0x80 != 0;
            block[count % 32] = (value as Code).wrapping_add(if is_dot { 0 } else { self.offset });
            largest = largest.max(value);
            (count, starts) = (count + 1, starts & (starts - 1));
        }
        codes.truncate(len + count);
        (largest + u64::from(self.offset) <= MAX_ORDER as u64).then_some(())
    }
}
