//! The fast way to read packed text: one byte in, one code out.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::cell::{Alphabet, BLANK, Cells, Code};

/// Marks a byte that only the general reader can judge.
const UNCLEAN: u8 = 0x80;
/// The two ways to write a blank, as bits.
const AS_ZERO: u8 = 1;
const AS_GAP: u8 = 2;

#[derive(Clone)]
pub struct Translator {
    /// The code of each byte, or `UNCLEAN`.
    table: [u8; 256],
    /// Which blanks are written as 0, and which are gaps. A grid with both needs the general reader.
    spellings: [u8; 256],
    /// What to take from a digit to get its code, if there are only digits and dots to expect.
    digit_base: Option<u8>,
}

impl Translator {
    /// Takes digits, the letters that are symbols of this order, and the usual blanks.
    pub fn new(alphabet: &Alphabet, order: usize) -> Option<Self> {
        let table: [u8; 256] = std::array::from_fn(|byte| {
            let letter = char::from(byte as u8);
            let code = usize::from(alphabet.packed_code(letter));
            let usual = letter.is_ascii_alphanumeric() || letter == '.';
            let blank = letter.is_ascii() && "_-*?".contains(letter) && code == usize::from(BLANK);
            if (usual || blank)
                && (code <= order || !alphabet.is_numeric() || letter.is_ascii_digit())
                && code < 128
            {
                code as u8
            } else {
                UNCLEAN
            }
        });
        let spellings = std::array::from_fn(|byte| match (table[byte], byte as u8) {
            (0, b'0') => AS_ZERO,
            (0, _) => AS_GAP,
            _ => 0,
        });
        let offset = alphabet.offset().filter(|_| order <= 9);
        let digit_base = offset.map(|offset| b'0' - offset as u8);
        alphabet.suits_batches().then_some(Self { table, spellings, digit_base })
    }

    /// Writes a code for each byte of `text`. False if some byte needs the general reader.
    #[inline(always)]
    pub fn translate<S: Simd>(&self, simd: S, text: &[u8], codes: &mut [u8]) -> bool {
        let is_digits = match (self.digit_base, text.len()) {
            (Some(base), 32..) => digits::<S, u8x32<S>, 32>(simd, text, base, codes),
            (Some(base), 16..) => digits::<S, u8x16<S>, 16>(simd, text, base, codes),
            _ => false,
        };
        is_digits || self.by_table(text, codes)
    }

    /// As `translate`, for a short row that joins other cells.
    #[inline(always)]
    pub fn extend(&self, text: &[u8], cells: &mut Cells) -> bool {
        let (start, mut all, mut spellings) = (cells.codes.len(), 0, 0);
        cells.codes.extend(text.iter().map(|&byte| {
            all |= self.table[usize::from(byte)];
            spellings |= self.spellings[usize::from(byte)];
            Code::from(self.table[usize::from(byte)])
        }));
        if spellings == AS_GAP {
            cells.note_gaps(start);
        }
        all & UNCLEAN == 0 && spellings != AS_ZERO | AS_GAP
    }

    #[inline]
    fn by_table(&self, text: &[u8], codes: &mut [u8]) -> bool {
        let (mut all, mut spellings) = (0, 0);
        for (code, &byte) in codes.iter_mut().zip(text) {
            *code = self.table[usize::from(byte)];
            all |= *code;
            spellings |= self.spellings[usize::from(byte)];
        }
        all & UNCLEAN == 0 && spellings != AS_ZERO | AS_GAP
    }
}

/// True if the text has only digits, or only dots and the digits from 1.
#[inline(always)]
fn digits<S: Simd, V: SimdInt<S, Element = u8>, const LEN: usize>(
    simd: S,
    text: &[u8],
    base: u8,
    codes: &mut [u8],
) -> bool {
    let codes = &mut codes[..text.len()];
    let (mut from_zero, mut from_one) = (V::splat(simd, 0), V::splat(simd, 0));
    for start in (0..text.len().div_ceil(LEN)).map(|index| (index * LEN).min(text.len() - LEN)) {
        let bytes = V::from_slice(simd, &text[start..start + LEN]);
        // A dot lies below the base, so it comes out as 0, which is a blank.
        bytes.saturating_sub(base).store_slice(&mut codes[start..start + LEN]);
        from_zero = from_zero.max(bytes - b'0');
        from_one = from_one.max(bytes.simd_eq(b'.').select(V::splat(simd, 0), bytes - b'1'));
    }
    from_zero.simd_le(9).all_true() || from_one.simd_le(8).all_true()
}
