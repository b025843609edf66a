//! Whole numbers of any size, since the product of 30 cells does not fit 128 bits.

use std::fmt;

pub(super) const MAX_DIGITS: usize = 1000;

/// Beyond any sum or difference of cells, with room left to add or subtract one.
const CLAMP: i128 = 1 << 100;

/// Long arithmetic takes this many decimal digits at a time, which times a cell fit 128 bits.
const WIDTH: usize = 18;
pub(super) const BASE: u128 = 10u128.pow(WIDTH as u32);

/// A whole number in a [`Clue`](crate::Clue). It prints in decimal, and may be too large for any integer type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number(Size);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Size {
    Small(i128),
    /// The decimal text of a number that does not fit an `i128`, without leading zeros.
    Huge(Box<str>),
}

impl Number {
    /// The number, if it fits an `i128`.
    pub fn to_i128(&self) -> Option<i128> {
        match self.0 {
            Size::Small(value) => Some(value),
            Size::Huge(_) => None,
        }
    }

    /// `digits` holds one ASCII digit or more, and nothing else.
    pub(super) fn from_digits(is_negative: bool, digits: &str) -> Self {
        let small = digits.parse::<u128>().ok().and_then(|size| match is_negative {
            true => 0i128.checked_sub_unsigned(size),
            false => i128::try_from(size).ok(),
        });
        let sign = if is_negative { "-" } else { "" };
        let huge = || Size::Huge(format!("{sign}{}", digits.trim_start_matches('0')).into());
        Self(small.map_or_else(huge, Size::Small))
    }

    /// The number, held to ±2¹⁰⁰. It compares with any sum or difference of cells as the true
    /// number does, since a cell's value has 65 bits at most.
    pub(super) fn clamped(&self) -> i128 {
        match &self.0 {
            Size::Small(value) => (*value).clamp(-CLAMP, CLAMP),
            Size::Huge(text) if text.starts_with('-') => -CLAMP,
            Size::Huge(_) => CLAMP,
        }
    }

    /// Its size without the sign, in digits of base [`BASE`] from the highest down.
    pub(super) fn limbs(&self) -> Vec<i128> {
        let text = self.to_string();
        let limb = |digits: &[u8]| {
            digits.iter().fold(0, |limb, digit| limb * 10 + i128::from(digit - b'0'))
        };
        text.trim_start_matches('-').as_bytes().rchunks(WIDTH).rev().map(limb).collect()
    }

    /// The exact product of cells' values, or `None` if it has more digits than a clue may have.
    pub(super) fn product(factors: impl Iterator<Item = i128> + Clone) -> Option<Self> {
        if let Some(small) = factors.clone().try_fold(1, i128::checked_mul) {
            return Some(Self(Size::Small(small)));
        }
        if factors.clone().any(|factor| factor == 0) {
            return Some(Self(Size::Small(0)));
        }
        let is_negative = factors.clone().filter(|&factor| factor < 0).count() % 2 == 1;
        let digits = long_product(factors.map(i128::unsigned_abs))?;
        Some(Self::from_digits(is_negative, &digits))
    }
}

/// Long multiplication. No factor is 0.
fn long_product(factors: impl Iterator<Item = u128>) -> Option<String> {
    let mut limbs = vec![1];
    for factor in factors {
        let mut carry = 0;
        for limb in &mut limbs {
            let wide = *limb * factor + carry;
            (*limb, carry) = (wide % BASE, wide / BASE);
        }
        while carry > 0 {
            limbs.push(carry % BASE);
            carry /= BASE;
        }
        if (limbs.len() - 1) * WIDTH > MAX_DIGITS {
            return None;
        }
    }
    let padded: String = limbs.iter().rev().map(|limb| format!("{limb:0WIDTH$}")).collect();
    let digits = padded.trim_start_matches('0');
    (digits.len() <= MAX_DIGITS).then(|| digits.to_owned())
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Size::Small(value) => value.fmt(f),
            Size::Huge(text) => f.pad(text),
        }
    }
}
