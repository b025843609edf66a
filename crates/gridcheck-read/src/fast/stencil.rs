//! Small matrices in one file are nearly always spaced alike. Once one has been read, the
//! next need only be compared with it, and its digits picked from the same places.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::numbers::Numbers;
use crate::cell::Code;

const LONGEST: usize = 512;

pub struct Stencil {
    /// For each 64 bytes, the least that each may be, and how far above that.
    ranges: Vec<([u8; 64], [u8; 64])>,
    places: Vec<u16>,
    pub len: usize,
    pub rows: u32,
}

impl Stencil {
    /// `None` unless each of the text's `cells` is one digit.
    pub fn new(text: &[u8], cells: usize, rows: u32) -> Option<Self> {
        let places = (0..text.len().min(LONGEST) as u16)
            .filter(|&at| text[usize::from(at)].is_ascii_digit());
        let places: Vec<u16> = places.collect();
        let range = |bytes: &[u8]| {
            let (mut least, mut above) = ([0; 64], [u8::MAX; 64]);
            for (at, &byte) in bytes.iter().enumerate() {
                (least[at], above[at]) = if byte.is_ascii_digit() { (b'0', 9) } else { (byte, 0) };
            }
            (least, above)
        };
        let is_simple = text.len() <= LONGEST && places.len() == cells && !text.contains(&b'.');
        is_simple.then(|| Self {
            ranges: text.chunks(64).map(range).collect(),
            places,
            len: text.len(),
            rows,
        })
    }

    /// Adds the cells, if the text starts with a match.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        numbers: Numbers,
        codes: &mut Vec<Code>,
    ) -> bool {
        let Some(text) = text.first_chunk::<LONGEST>() else { return false };
        let mut excess = u8x64::splat(simd, 0);
        for (bytes, (least, above)) in text.as_chunks::<64>().0.iter().zip(&self.ranges) {
            let offsets = u8x64::from_slice(simd, bytes) - u8x64::from_slice(simd, least);
            excess |= offsets.saturating_sub(u8x64::from_slice(simd, above));
        }
        if !excess.simd_eq(0).all_true() {
            return false;
        }
        let len = codes.len();
        codes.extend(self.places.iter().map(|&at| Code::from(text[usize::from(at) % LONGEST])));
        codes[len..].iter_mut().for_each(|code| *code = numbers.digit(*code));
        true
    }
}
