//! The exact value of a written number. No float is involved, so nothing is rounded.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// `digits` × 10^`exponent`, where `digits` has no zero at either end.
struct Decimal<'a> {
    negative: bool,
    digits: Cow<'a, str>,
    exponent: i128,
}

fn signed(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn decimal(text: &str) -> Option<Decimal<'_>> {
    let (negative, text) = signed(text);
    if !matches!(text.as_bytes(), [b'0'..=b'9' | b'.', ..]) {
        return None;
    }
    let (mantissa, exponent) = match text.bytes().position(|byte| byte | 0x20 == b'e') {
        Some(at) => (&text[..at], text[at + 1..].parse::<i64>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    if !all_digits || whole.len() + fraction.len() == 0 {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let (digits, shift) = if fraction.is_empty() {
        let digits = whole.trim_end_matches('0');
        (digits.trim_start_matches('0').into(), (whole.len() - digits.len()) as i128)
    } else {
        let digits = [whole, fraction].concat().trim_start_matches('0').to_owned();
        (digits.into(), -(fraction.len() as i128))
    };
    Some(Decimal { negative, digits, exponent: i128::from(exponent) + shift })
}

impl Decimal<'_> {
    fn integer(&self) -> Option<i128> {
        if self.digits.is_empty() {
            return Some(0);
        }
        let scale = 10i128.checked_pow(self.exponent.try_into().ok()?)?;
        let size = self.digits.parse::<i128>().ok()?.checked_mul(scale)?;
        Some(if self.negative { -size } else { size })
    }
}

pub fn is_number(text: &str) -> bool {
    decimal(text).is_some()
}

/// The value, if it is exactly an integer that fits.
pub fn integer(text: &str) -> Option<i128> {
    let bytes = text.as_bytes();
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // Most cells are a few digits, perhaps with zeros for decimals.
    let is_plain = match &bytes[digits..] {
        [] => true,
        [b'.', zeros @ ..] => {
            zeros.strip_suffix(b"e+00").unwrap_or(zeros).iter().all(|&byte| byte == b'0')
        }
        _ => false,
    };
    if is_plain && (1..10).contains(&digits) {
        return Some(
            bytes[..digits]
                .iter()
                .fold(0u32, |value, byte| 10 * value + u32::from(byte - b'0'))
                .into(),
        );
    }
    decimal(text)?.integer()
}

/// One spelling for all the ways to write a number, or to compose an accented letter.
pub fn canonical(text: &str) -> Cow<'_, str> {
    let Some(number) = decimal(text) else {
        return if text.is_ascii() { text.into() } else { text.nfc().collect() };
    };
    let sign = if number.negative { "-" } else { "" };
    let scientific = || format!("{sign}{}e{}", number.digits, number.exponent);
    number.integer().map_or_else(scientific, |value| value.to_string()).into()
}

/// How many digits the number has before its point, once it is written without an exponent.
pub fn whole_digits(text: &str) -> Option<i128> {
    decimal(text).map(|number| number.digits.len() as i128 + number.exponent)
}

/// Whether text such as `2.00` is a whole number with decimals, and so not packed cells.
pub fn has_zero_decimals(text: &str) -> bool {
    text.split_once('.').is_some_and(|(whole, zeros)| {
        let digits = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit());
        digits && !zeros.is_empty() && zeros.bytes().all(|byte| byte == b'0')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_the_same_value() {
        for text in ["2", "02", "+2", "2.0", "2.", "2e0", "0.2E+1", "200e-2", ".2e1"] {
            assert_eq!(integer(text), Some(2), "{text}");
        }
        assert_eq!(integer("-0.0e999"), Some(0));
        assert_eq!(integer("18446744073709551617"), Some((1 << 64) + 1));
        assert_eq!(canonical("0.50"), canonical("5e-1"));
    }

    #[test]
    fn nothing_is_rounded() {
        let texts =
            ["1.5", "2.0000000000000000001", "1e99", "1e-99", "", ".", "e1", "1e", "+-1", "0x1"];
        assert_eq!(texts.map(integer), [None; 10]);
    }
}
