//! The types of the items in a `.npy` file.

use crate::cell::{Alphabet, Cells};
use crate::message::quote;

#[derive(Clone, Copy, Debug)]
pub struct Dtype {
    kind: u8,
    pub size: usize,
    big_endian: bool,
}

impl Dtype {
    pub fn named(name: &str) -> Result<Self, String> {
        let bare = name.trim_start_matches(['<', '>', '|', '=']);
        let big_endian =
            name.starts_with('>') || !name.starts_with('<') && cfg!(target_endian = "big");
        let size = bare.get(1..).and_then(|size| size.parse().ok()).unwrap_or(0);
        match (bare.bytes().next(), size) {
            (Some(kind @ (b'i' | b'u')), 1 | 2 | 4 | 8) | (Some(kind @ b'f'), 2 | 4 | 8 | 16) => {
                Ok(Self { kind, size, big_endian })
            }
            (Some(b'O'), _) => {
                Err("pickled objects are never loaded; save it with an integer dtype".into())
            }
            _ => Err(format!(
                "the array's dtype is {}; save it with an integer or float dtype",
                quote(name)
            )),
        }
    }

    pub fn describe(self) -> String {
        let kind = match self.kind {
            b'i' => "int",
            b'u' => "uint",
            _ => "float",
        };
        format!("{kind}{}", 8 * self.size)
    }

    pub fn push(self, bytes: &[u8], alphabet: &Alphabet, cells: &mut Cells) {
        for item in bytes.chunks_exact(self.size) {
            let mut wide = [0; 16];
            wide[..self.size].copy_from_slice(item);
            if self.big_endian {
                wide[..self.size].reverse();
            }
            let (bits, unused) = (u128::from_le_bytes(wide), 128 - 8 * self.size);
            match (self.kind, self.size) {
                (b'u', _) => alphabet.push_integer(bits as i128, cells),
                (b'i', _) => alphabet.push_integer((bits << unused) as i128 >> unused, cells),
                (_, 2) => alphabet.push_float(half::f16::from_bits(bits as u16).into(), cells),
                (_, 4) => alphabet.push_float(f32::from_bits(bits as u32).into(), cells),
                (_, 8) => alphabet.push_float(f64::from_bits(bits as u64), cells),
                _ => match long_double(bits) {
                    Some(value) => alphabet.push_float(value, cells),
                    None => alphabet.push(&format!("{bits:#x}"), cells),
                },
            }
        }
    }

    /// Writes each item plus `offset` as a byte. False unless all are whole numbers from 0 to 127.
    pub fn narrow(self, bytes: &[u8], offset: u8, codes: &mut [u8]) -> bool {
        #[inline(always)]
        fn each<const SIZE: usize>(
            bytes: &[u8],
            offset: u8,
            codes: &mut [u8],
            small: impl Fn([u8; SIZE]) -> (u8, bool),
        ) -> bool {
            let mut all_small = true;
            for (code, &item) in codes.iter_mut().zip(bytes.as_chunks().0) {
                let (value, is_small) = small(item);
                *code = value.wrapping_add(offset);
                all_small &= is_small;
            }
            all_small
        }
        let whole = |value: f64| (value as u8, f64::from(value as u8 & 127) == value);
        match (self.kind, self.size) {
            (_, 1) => each(bytes, offset, codes, |[byte]| (byte, byte < 128)),
            _ if self.big_endian => false,
            (b'f', 4) => each(bytes, offset, codes, |item| whole(f32::from_le_bytes(item).into())),
            (b'f', 8) => each(bytes, offset, codes, |item| whole(f64::from_le_bytes(item))),
            (b'f', _) => false,
            (_, 2) => each(bytes, offset, codes, |item| (item[0], u16::from_le_bytes(item) < 128)),
            (_, 4) => each(bytes, offset, codes, |item| (item[0], u32::from_le_bytes(item) < 128)),
            _ => each(bytes, offset, codes, |item| (item[0], u64::from_le_bytes(item) < 128)),
        }
    }
}

/// The value of a C `long double` in this machine's format, if an `f64` holds it exactly.
fn long_double(bits: u128) -> Option<f64> {
    // Both formats have a sign and 15 bits of exponent; x87 spells out the leading 1.
    let (top, fraction) = match cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
        true => ((bits >> 64) as u16, bits << 65),
        false => ((bits >> 112) as u16, bits << 16),
    };
    let exponent = match top & 0x7fff {
        0 if fraction == 0 => 0,
        0x7fff => 0x7ff,
        biased => {
            biased.checked_sub(16383 - 1023).filter(|exponent| (1..0x7ff).contains(exponent))?
        }
    };
    let narrow = u64::from(top >> 15) << 63 | u64::from(exponent) << 52 | (fraction >> 76) as u64;
    (fraction << 52 == 0).then(|| f64::from_bits(narrow))
}
