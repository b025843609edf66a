//! The fast way to read lists of plain numbers in JSON, such as `[1,2],[2,1]`.

use fearless_simd::Simd;

use super::numbers::Numbers;
use super::stencil::Stencil;
use crate::cell::{Alphabet, Code};
use crate::grid::line::split::Separator;
use crate::options::Options;

pub struct Matrices {
    numbers: Numbers,
    stencil: Option<Stencil>,
    /// Making a stencil takes time, so an irregular chunk gets only a few tries.
    tries: u8,
}

/// Lists of one length, one after another.
pub struct Lists {
    pub count: u32,
    pub width: u32,
    /// Just past the last one's closing bracket.
    pub end: usize,
}

impl Matrices {
    /// Reads the numbers as the codes of this alphabet.
    pub fn new(alphabet: &Alphabet) -> Option<Self> {
        let numbers = Numbers::new(alphabet, Separator::Char(','))?;
        Some(Self { numbers, stencil: None, tries: 4 })
    }

    /// Reads each number as itself, if the options allow that.
    pub fn of_numbers(options: &Options) -> Option<Self> {
        // A pair of labels such as `01` is no number.
        let is_allowed = options.fast_paths && !options.alphabet.has_pairs();
        Self::new(Alphabet::numbers()).filter(|_| is_allowed)
    }

    /// From just after an opening bracket, adds the cells of as many equal lists as follow.
    #[inline(always)]
    pub fn read<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        first: usize,
        codes: &mut Vec<Code>,
    ) -> Option<Lists> {
        if !bytes.get(first)?.is_ascii_digit() {
            return None;
        }
        if let Some(stencil) = &self.stencil
            && stencil.read(simd, &bytes[first..], codes)
        {
            let order = stencil.order as u32;
            return Some(Lists { count: order, width: order, end: first + stencil.len });
        }
        self.read_apart(simd, bytes, first, codes)
    }

    /// A function of its own is compiled once for each instruction set, and not for each caller.
    #[inline(never)]
    fn read_apart<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        first: usize,
        codes: &mut Vec<Code>,
    ) -> Option<Lists> {
        simd.vectorize(
            #[inline(always)]
            || self.read_rows(simd, bytes, first, codes),
        )
    }

    #[inline(always)]
    fn read_rows<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        first: usize,
        codes: &mut Vec<Code>,
    ) -> Option<Lists> {
        let (mut count, mut width, mut start, mut end) = (0, 0, first, first);
        while bytes.get(start).is_some_and(u8::is_ascii_digit) {
            let len = codes.len();
            let row = self.numbers.read(simd, bytes, start, codes).filter(|&(close, dots)| {
                let is_as_wide = count == 0 || codes.len() - len == width;
                bytes.get(close) == Some(&b']') && dots == 0 && is_as_wide
            });
            let Some((close, _)) = row else {
                codes.truncate(len);
                break;
            };
            (count, width, end) = (count + 1, codes.len() - len, close + 1);
            start = match bytes[end..] {
                [b',', b'[', ..] => end + 2,
                [b',', b' ', b'[', ..] => end + 3,
                _ => break,
            };
        }
        if count as usize == width && width > 1 && self.tries > 0 {
            self.tries -= 1;
            self.stencil = Stencil::new(&bytes[first..end], width, self.numbers);
        }
        (count > 0).then_some(Lists { count, width: width as u32, end })
    }
}
