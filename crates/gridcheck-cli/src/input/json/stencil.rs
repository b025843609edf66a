//! Small matrices in one file are nearly always spaced alike. Once one has been read, the
//! next need only be compared with it, and its digits picked from the same places.

use gridcheck_common::Code;
use wide::u8x16;

use crate::input::numbers::Numbers;

const LONGEST: usize = 512;

pub struct Stencil {
    /// For each 16 bytes, the least that each may be, and how far above that.
    ranges: Vec<(u8x16, u8x16)>,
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
            let (mut least, mut above) = ([0; 16], [u8::MAX; 16]);
            for (at, &byte) in bytes.iter().enumerate() {
                (least[at], above[at]) = if byte.is_ascii_digit() { (b'0', 9) } else { (byte, 0) };
            }
            (u8x16::from_array(least), u8x16::from_array(above))
        };
        let is_simple = text.len() <= LONGEST && places.len() == cells && !text.contains(&b'.');
        is_simple.then(|| Self {
            ranges: text.chunks(16).map(range).collect(),
            places,
            len: text.len(),
            rows,
        })
    }

    /// Adds the cells, if the text starts with a match.
    #[inline(always)]
    pub fn read(&self, text: &[u8], numbers: Numbers, codes: &mut Vec<Code>) -> bool {
        let Some(text) = text.first_chunk::<LONGEST>() else { return false };
        let mut excess = u8x16::splat(0);
        for (&bytes, &(least, above)) in text.as_chunks().0.iter().zip(&self.ranges) {
            excess |= (u8x16::from_array(bytes) - least).saturating_sub(above);
        }
        if excess.to_array() != [0; 16] {
            return false;
        }
        let len = codes.len();
        codes.extend(self.places.iter().map(|&at| Code::from(text[usize::from(at) % LONGEST])));
        codes[len..].iter_mut().for_each(|code| *code = numbers.digit(*code));
        true
    }
}
