//! The fast way to read a row of plain numbers, 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::digits::{BEHIND, BLOCK, Window, long_numbers, short_numbers, single_digits};
use crate::cell::{Alphabet, Cells, Code};
use crate::grid::line::split::Separator;

/// So many bytes into a row, it is likely to go on for long enough to repay a loop of its own.
const LONG_ROW: usize = 3 * BLOCK;
/// That loop has room for so many codes, and is then entered anew.
const CODES_AT_ONCE: usize = 512;

/// Reads unsigned integers and dots, parted by spaces and at most one delimiter.
#[derive(Clone, Copy)]
pub struct Numbers {
    /// The code of the number 0.
    pub(super) offset: Code,
    delimiter: Option<u8>,
}

/// A bit for each byte of a block.
struct Masks {
    digits: u64,
    dots: u64,
    delimiters: u64,
    /// None of those, and no space either.
    stops: u64,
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

    /// As [`read`](Self::read), and notes the blanks that are dots. `None` if there are zeros too.
    #[inline(always)]
    pub fn read_cells<S: Simd>(
        self,
        simd: S,
        text: &[u8],
        start: usize,
        cells: &mut Cells,
    ) -> Option<usize> {
        let first = cells.codes.len();
        let (end, dots) = self.read(simd, text, start, &mut cells.codes)?;
        (dots == 0 || cells.note_gaps(first) == dots).then_some(end)
    }

    /// Adds the cells from `start` up to the first byte of another kind. Returns the place of
    /// that byte, and how many of the cells are dots.
    ///
    /// `None` if they need the general reader; the caller then drops what was added.
    #[inline(always)]
    pub fn read<S: Simd>(
        self,
        simd: S,
        text: &[u8],
        start: usize,
        codes: &mut Vec<Code>,
    ) -> Option<(usize, usize)> {
        // Without them, as in the web page, each vector step would be written out for every byte.
        let has_vectors = !simd.level().is_fallback();
        let (mut at, mut all_dots) = (start, 0);
        // The cells and dots of the block before.
        let (mut last_cells, mut last_dots) = (0, 0);
        let mut padded;
        loop {
            let window: &Window =
                match at.checked_sub(BEHIND).and_then(|from| text[from..].first_chunk()) {
                    Some(window) => window,
                    None => {
                        let bytes = &text[at.saturating_sub(BEHIND)..text.len().min(at + BLOCK)];
                        padded = [0; size_of::<Window>()];
                        padded[BEHIND.saturating_sub(at)..][..bytes.len()].copy_from_slice(bytes);
                        &padded
                    }
                };
            let masks = self.classify(simd, window);
            let stops = masks.stops;
            let inside = stops.wrapping_sub(1) & !stops;
            let (cells, dots) = ((masks.digits | masks.dots) & inside, masks.dots & inside);
            let after_cell = |distance| later(cells, last_cells, distance);
            let empty_cells = masks.delimiters & inside & !after_cell(1);
            let decimals = dots & after_cell(1) | later(dots, last_dots, 1) & cells;
            if empty_cells | decimals != 0 {
                return None;
            }

            let ends = after_cell(1) & !cells;
            let len = codes.len();
            codes.extend_from_slice(&[0; BLOCK / 2]);
            let room = codes.last_chunk_mut()?;
            let is_short = has_vectors && (dots | last_dots) == 0 && are_short(cells, last_cells);
            let count = if has_vectors && ends & after_cell(2) == 0 {
                single_digits(simd, window, ends, self.offset, room)
            } else if is_short {
                short_numbers(simd, window, ends, self.offset, room)
            } else {
                long_numbers(window, ends, self.offset, room)?
            };
            codes.truncate(len + count);
            all_dots += dots.count_ones() as usize;

            if stops != 0 {
                let end = at + stops.trailing_zeros() as usize;
                let ends_on_cell = ends & stops & stops.wrapping_neg() != 0;
                return (ends_on_cell || self.delimiter.is_none()).then_some((end, all_dots));
            }
            (last_cells, last_dots) = (cells, dots);
            at += BLOCK;
            if is_short && at - start >= LONG_ROW {
                (at, last_cells) = self.middle_of_row(simd, text, at, last_cells, codes);
            }
        }
    }

    /// Goes on while blocks hold only short numbers, which need few of the checks above.
    /// Returns where it stops, and the cells of the block before that.
    #[inline(always)]
    fn middle_of_row<S: Simd>(
        self,
        simd: S,
        text: &[u8],
        mut at: usize,
        mut last_cells: u64,
        codes: &mut Vec<Code>,
    ) -> (usize, u64) {
        let mut len = codes.len();
        codes.resize(len + CODES_AT_ONCE, 0);
        let (all, mut rest) = (&mut codes[..], &text[at - BEHIND..]);
        while let (Some(window), Some(room)) = (rest.first_chunk(), all[len..].first_chunk_mut()) {
            let Masks { digits, dots, delimiters, stops } = self.classify(simd, window);
            let after_cell = later(digits, last_cells, 1);
            if stops | dots | delimiters & !after_cell != 0 || !are_short(digits, last_cells) {
                break;
            }
            len += short_numbers(simd, window, after_cell & !digits, self.offset, room);
            (at, rest, last_cells) = (at + BLOCK, &rest[BLOCK..], digits);
        }
        codes.truncate(len);
        (at, last_cells)
    }

    #[inline(always)]
    fn classify<S: Simd>(self, simd: S, window: &Window) -> Masks {
        let bytes = u8x64::from_slice(simd, &window[BEHIND..]);
        let (digits, dots) = ((bytes - b'0').simd_le(9), bytes.simd_eq(b'.'));
        // Between spaces, the bars of a frame are spaces too.
        let marks = bytes.simd_eq(self.delimiter.unwrap_or(b'|'));
        Masks {
            digits: digits.to_bitmask(),
            dots: dots.to_bitmask(),
            delimiters: marks.to_bitmask() & if self.delimiter.is_some() { u64::MAX } else { 0 },
            stops: !(digits | dots | marks | bytes.simd_eq(b' ')).to_bitmask(),
        }
    }
}

/// A block's mask moved so many bytes on, with the end of the mask before it coming in.
#[inline(always)]
fn later(mask: u64, before: u64, distance: u32) -> u64 {
    mask << distance | before >> (64 - distance)
}

/// Whether no cell has more than four bytes, as far as the block shows.
#[inline(always)]
fn are_short(cells: u64, cells_before: u64) -> bool {
    let twos = cells & cells << 1;
    twos & twos << 2 & cells << 4 == 0 && cells_before.leading_ones() + cells.trailing_ones() <= 4
}
