//! Which words of free text are cells, and which label a row.

use super::steps;
use crate::cell::number::is_number;
use crate::cell::{Alphabet, BLANK, WORD};
use crate::grid::evidence::text_order;
use crate::grid::words::{is_ordinal, names_a_row};
use crate::text::is_space;

/// What people write for a cell that they do not know.
pub const PLACEHOLDERS: [char; 8] = ['?', 'x', 'X', '-', '#', '□', '·', '•'];

/// From this length on, letters among digits may be a packed grid.
pub const SHORTEST_PACKED: usize = 12;

/// Between two words of a sentence, numbers of so few bytes are no row, as in "from 1-4 exactly".
pub const MOST_BYTES_IN_SENTENCE: usize = 3;

#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub alphabet: &'a Alphabet,
    pub order: Option<usize>,
}

impl Vocabulary<'_> {
    #[inline]
    pub fn is_word_part(&self, letter: char) -> bool {
        steps::add(1);
        letter.is_ascii_alphanumeric() || self.is_other_word_part(letter)
    }

    fn is_other_word_part(&self, letter: char) -> bool {
        letter.is_alphanumeric()
            || matches!(letter, '.' | '_' | '+' | '=')
            || PLACEHOLDERS.contains(&letter)
            || !is_space(letter) && self.alphabet.packed_code(letter) == BLANK
    }

    /// A quick test that settles most words of prose.
    #[inline]
    pub fn is_surely_word(&self, word: &str) -> bool {
        // Such as `NA`, `None`, `null` and `undefined` are blanks.
        let may_be_blank =
            matches!(word.as_bytes(), [b'N', ..] | [b'n', b'a' | b'u', ..] | [b'u', b'n', ..]);
        (2..SHORTEST_PACKED).contains(&word.len())
            && !may_be_blank
            && self.alphabet.has_only_usual_blanks()
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
    }

    pub fn are_cells(&self, word: &str) -> bool {
        let (alphabet, len) = (self.alphabet, word.chars().count());
        steps::add(len);
        let is_digit = |letter: char| {
            letter.is_numeric() || "?.".contains(letter) || alphabet.packed_code(letter) == BLANK
        };
        // Letters are cells of a packed row only where there are too many symbols for digits.
        let is_packed = || {
            let word = word.strip_suffix('.').unwrap_or(word);
            let is_symbol = |letter: char| {
                alphabet.is_any()
                    || usize::from(alphabet.packed_code(letter)) <= self.order.unwrap_or(len)
            };
            let is_long = len
                >= if alphabet.is_numeric() {
                    SHORTEST_PACKED
                } else {
                    self.order.unwrap_or(usize::MAX)
                };
            let is_mixed =
                !alphabet.is_numeric() || word.contains(|letter: char| letter.is_ascii_digit());
            is_long && is_mixed && !alphabet.is_any() && word.chars().all(is_symbol)
                || text_order(word, None, alphabet).is_some()
        };
        // A stray letter must not make a long grid pass for a word.
        let is_damaged = || {
            len >= SHORTEST_PACKED
                && 4 * word.chars().filter(|letter| letter.is_ascii_digit()).count() >= 3 * len
        };
        word.chars().all(is_digit)
            || len == 1 && (word.starts_with(PLACEHOLDERS) || !alphabet.is_numeric())
            || alphabet.code(word) != WORD
            || is_number(word)
            || is_damaged()
            || is_packed()
    }

    /// The length of a bullet, a list's number or a row's name at the start of the text.
    /// `is_first` if no cell comes before it on its line.
    pub fn row_label(&self, rest: &str, is_first: bool) -> Option<usize> {
        let word = leading(rest, 12, |letter| letter.is_alphanumeric());
        let after = &rest[word.len()..];
        let may_name_row = word.starts_with(['r', 'R', 'l', 'L'])
            || after.starts_with(" r")
            || after.starts_with(" R");
        let len = match word.as_bytes() {
            [b'A'..=b'z', _, ..] if !may_name_row => return None,
            [] if is_first && rest.starts_with('[') => {
                let number = leading(&rest[1..], 6, |letter| letter.is_ascii_digit());
                return (!number.is_empty() && rest[1 + number.len()..].starts_with(",]"))
                    .then(|| number.len() + 3);
            }
            [] => {
                let bullet = rest.chars().next().filter(|&letter| "-+•".contains(letter))?;
                let is_bullet = rest[bullet.len_utf8()..].starts_with(' ')
                    && self.alphabet.packed_code(bullet) != BLANK;
                return (is_first && is_bullet).then(|| bullet.len_utf8());
            }
            digits if digits.iter().all(u8::is_ascii_digit) => {
                let next = after.strip_prefix(['.', ')', ':'])?.strip_prefix(' ')?;
                // In `79. .5. 2..` the dot is a blank.
                let is_group = after.starts_with('.')
                    && leading(next, 12, |letter| self.is_word_part(letter)).len()
                        == word.len() + 1
                    && !next.starts_with(char::is_alphabetic);
                return (is_first && word.len() <= 2 && !is_group).then(|| word.len() + 1);
            }
            [b'A'..=b'Z']
                if is_first
                    && self.alphabet.is_numeric()
                    && !word.starts_with(PLACEHOLDERS)
                    && self.alphabet.code(word) != BLANK =>
            {
                1
            }
            _ if is_ordinal(word)
                && after.get(..4).is_some_and(|next| next.eq_ignore_ascii_case(" row")) =>
            {
                word.len() + 4
            }
            _ => {
                let number = leading(after.strip_prefix([' ', '_']).unwrap_or(""), 4, |letter| {
                    letter.is_ascii_digit()
                });
                let name = &rest[..word.len()
                    + if number.is_empty() || word.ends_with(char::is_numeric) {
                        0
                    } else {
                        number.len() + 1
                    }];
                (names_a_row(name) && self.alphabet.code(word) == WORD).then_some(name.len())?
            }
        };
        let closing = leading(&rest[len..], 6, |letter| "*\"' ".contains(letter));
        let has_mark = rest[len + closing.len()..].starts_with([':', '=', ')']);
        (has_mark || is_first).then(|| len + if has_mark { closing.len() + 1 } else { 0 })
    }
}

/// The start of the text that is all such letters, up to `most` of them. The bound keeps the time linear.
pub fn leading(text: &str, most: usize, keep: impl Fn(char) -> bool) -> &str {
    let len = text.chars().take(most).take_while(|&letter| keep(letter)).map(char::len_utf8).sum();
    steps::add(len);
    &text[..len]
}
