//! Small matrices in one file are nearly always spaced alike. Once one has been read, the
//! next need only be compared with it, and its digits picked from the same places.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::numbers::Numbers;
use crate::cell::Code;

const LONGEST: usize = 512;

pub struct Stencil {
    pieces: Vec<Piece>,
    /// The code of the digit 0.
    offset: Code,
    pub len: usize,
    pub order: usize,
}

/// Sixteen bytes of a stencil. Something parts any two cells, so it has eight at most.
struct Piece {
    /// The least that each byte may be, and how far above that.
    least: [u8; 16],
    above: [u8; 16],
    /// Where each digit is, as the low byte of a code.
    places: [u8; 16],
    cells_before: usize,
}

impl Stencil {
    /// `None` unless each cell of the square in the text is one digit.
    pub fn new(text: &[u8], order: usize, numbers: Numbers) -> Option<Self> {
        let has_one_digit_each = || {
            text.iter().filter(|byte| byte.is_ascii_digit()).count() == order * order
                && !text.contains(&b'.')
        };
        (text.len() <= LONGEST && has_one_digit_each()).then_some(())?;
        let (mut pieces, mut cells_before) = (Vec::new(), 0);
        for bytes in text.chunks(16) {
            let (mut least, mut above, mut places) = ([0; 16], [u8::MAX; 16], [0; 16]);
            let mut cells = 0;
            for (at, &byte) in bytes.iter().enumerate() {
                (least[at], above[at]) = if byte.is_ascii_digit() { (b'0', 9) } else { (byte, 0) };
                if byte.is_ascii_digit() {
                    *places.get_mut(2 * cells)? = at as u8;
                    cells += 1;
                }
            }
            pieces.push(Piece { least, above, places, cells_before });
            cells_before += cells;
        }
        Some(Self { pieces, offset: numbers.offset, len: text.len(), order })
    }

    /// Adds the cells, if the text starts with a match.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, text: &[u8], codes: &mut Vec<Code>) -> bool {
        let Some(text) = text.as_chunks::<16>().0.get(..self.pieces.len()) else { return false };
        let (before, cells) = (codes.len(), self.order * self.order);
        // Each piece writes eight codes, and the next overwrites those that are no cells.
        codes.resize(before + cells + 8, 0);
        let room = &mut codes[before..];
        let mut excess = u8x16::splat(simd, 0);
        for (bytes, piece) in text.iter().zip(&self.pieces) {
            let values = u8x16::from_slice(simd, bytes) - u8x16::from_slice(simd, &piece.least);
            excess |= values.saturating_sub(u8x16::from_slice(simd, &piece.above));
            let digits: u16x8<S> =
                values.swizzle_dyn_within_blocks(u8x16::from_slice(simd, &piece.places)).bitcast();
            ((digits & 0xff) + self.offset).store_slice(&mut room[piece.cells_before..][..8]);
        }
        let is_match = excess.simd_eq(0).all_true();
        codes.truncate(before + if is_match { cells } else { 0 });
        is_match
    }
}
