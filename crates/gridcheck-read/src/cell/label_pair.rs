//! A cell of a Graeco-Latin square, which holds two labels.

use super::missing::is_error_value;
use crate::text::{is_space, trim};

/// Joins two labels that were read apart, whatever they hold.
pub const JOINT: char = '\u{1f}';

/// The two labels in `Aα`, `A12`, `A a` or `A/a`. `None` if it is not certain where the first ends.
pub fn split(text: &str) -> Option<[&str; 2]> {
    let around = |is_between: fn(char) -> bool| {
        let mut parts = text.split(is_between).map(trim).filter(|part| !part.is_empty());
        Some([parts.next()?, parts.next()?]).filter(|_| parts.next().is_none())
    };
    if text.contains(JOINT) {
        return around(|letter| letter == JOINT);
    }
    if is_error_value(text) {
        return None;
    }
    around(|letter| "/,;:+&|()".contains(letter))
        .or_else(|| around(is_space))
        .or_else(|| around(|letter| "-_".contains(letter)))
        .or_else(|| adjacent(text))
}

/// Two characters, or two runs of different sorts of character.
fn adjacent(text: &str) -> Option<[&str; 2]> {
    let sort = |letter: char| (letter.is_numeric(), letter.is_uppercase(), letter.is_ascii());
    let is_short = text.chars().count() == 2;
    let mut borders = (text.chars().zip(text.char_indices().skip(1)))
        .filter(|&(before, (_, after))| is_short || sort(before) != sort(after));
    let (_, (at, _)) = borders.next().filter(|_| borders.next().is_none())?;
    // "Red" is one word, and "A-" or "1.5" one label.
    let is_word = text.is_ascii() && !is_short && text.chars().all(char::is_alphabetic);
    let is_plain = !text.contains(|letter: char| letter.is_ascii_punctuation());
    (is_plain && !is_word).then(|| text.split_at(at).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_in_many_spellings() {
        for text in ["A1", "A 1", "A/1", "A / 1", "(A, 1)", "A-1", "A\u{1f}1"] {
            assert_eq!(split(text), Some(["A", "1"]), "{text}");
        }
        assert_eq!(
            ["Aα", "01", "K♠", "B12", "a b/c"].map(|text| split(text).unwrap()[0]),
            ["A", "0", "K", "B", "a b"]
        );
        for text in ["", "A", "123", "Red", "A1b", "A/b/c", "A/", "1.5", "a b\u{1f}"] {
            assert_eq!(split(text), None, "{text}");
        }
    }
}
