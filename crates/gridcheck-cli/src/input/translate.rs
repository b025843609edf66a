//! The fast way to read packed text: one byte in, one code out.

use gridcheck_common::{Alphabet, BLANK, Symbols};
use wide::u8x16;

/// Marks a byte that only the general reader can judge.
const UNCLEAN: u8 = 0x80;

#[derive(Clone)]
pub struct Translator {
    table: [u8; 256],
    /// What to take from a digit to get its code, if there are only digits and dots to expect.
    digit_base: Option<u8>,
}

impl Translator {
    /// Takes letters, digits and dots whose code is at most `largest`.
    pub fn new(alphabet: &Alphabet, order: usize, largest: usize) -> Option<Self> {
        let table = std::array::from_fn(|byte| {
            let letter = char::from(byte as u8);
            let code = usize::from(alphabet.packed_code(letter));
            let usual = letter.is_ascii_alphanumeric() || letter == '.';
            let blank = letter.is_ascii() && "_-*?".contains(letter) && code == usize::from(BLANK);
            if (usual || blank) && code <= largest.min(127) { code as u8 } else { UNCLEAN }
        });
        let offset =
            alphabet.offset().filter(|&offset| order <= 9 && largest >= 9 + usize::from(offset));
        let digit_base = offset.map(|offset| b'0' - offset as u8);
        (*alphabet.symbols() != Symbols::Any && alphabet.is_fixed())
            .then_some(Self { table, digit_base })
    }

    /// Writes a code for each byte of `text`. False if some byte needs the general reader.
    #[inline(always)]
    pub fn translate(&self, text: &[u8], codes: &mut [u8]) -> bool {
        self.digit_base.is_some_and(|base| digits(text, base, codes)) || self.by_table(text, codes)
    }

    #[inline(never)]
    fn by_table(&self, text: &[u8], codes: &mut [u8]) -> bool {
        let mut all = 0;
        for (code, &byte) in codes.iter_mut().zip(text) {
            *code = self.table[usize::from(byte)];
            all |= *code;
        }
        all & UNCLEAN == 0
    }
}

#[inline(always)]
fn digits(text: &[u8], base: u8, codes: &mut [u8]) -> bool {
    let mut largest = u8x16::splat(0);
    let mut convert = |bytes: &[u8; 16], codes: &mut [u8; 16]| {
        let bytes = u8x16::from_array(*bytes);
        // A dot lies below the base, so it comes out as 0, which is a blank.
        *codes = bytes.saturating_sub(u8x16::splat(base)).to_array();
        largest = largest.max((bytes - u8x16::splat(b'0')) & !bytes.simd_eq(u8x16::splat(b'.')));
    };
    for (bytes, codes) in text.as_chunks().0.iter().zip(codes.as_chunks_mut().0) {
        convert(bytes, codes);
    }
    let (Some(bytes), Some(codes)) = (text.last_chunk(), codes.last_chunk_mut()) else {
        return false;
    };
    convert(bytes, codes);
    largest.min(u8x16::splat(9)).simd_eq(largest).to_bitmask() == 0xffff
}
