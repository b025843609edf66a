//! Which words of a line are cells, and which label a row.

use super::steps;
use crate::cell::number::is_number;
use crate::cell::{Alphabet, BLANK, Cells, WORD, square_root};
use crate::limits::MAX_PACKED_ORDER;
use crate::text::is_space;

/// What people write for a cell that they do not know.
pub const PLACEHOLDERS: [char; 8] = ['?', 'x', 'X', '-', '#', '□', '·', '•'];

/// From this length on, letters among digits may be a packed grid.
pub const SHORTEST_PACKED: usize = 12;

/// A packed row needs letters from this order on.
pub const SHORTEST_LETTERED_ROW: usize = 10;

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

    /// Whether a word is one cell, or several that are packed together.
    pub fn are_cells(&self, word: &str) -> bool {
        let (alphabet, len) = (self.alphabet, word.chars().count());
        steps::add(len);
        let is_digit = |letter: char| {
            letter.is_numeric() || "?.".contains(letter) || alphabet.packed_code(letter) == BLANK
        };
        word.chars().all(is_digit)
            || len == 1 && (word.starts_with(PLACEHOLDERS) || !alphabet.is_numeric())
            || alphabet.code(word) != WORD
            || is_number(word)
            || self.is_packed_with_letters(word.strip_suffix('.').unwrap_or(word))
    }

    fn is_packed_with_letters(&self, word: &str) -> bool {
        let (alphabet, len) = (self.alphabet, word.chars().count());
        let most = self.order.unwrap_or(len);
        let are_symbols = || word.chars().all(|c| usize::from(alphabet.packed_code(c)) <= most);
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        // A stray letter must not make a long grid pass for a word.
        let is_mostly_digits = len >= SHORTEST_PACKED && 4 * digits >= 3 * len;
        if !alphabet.is_numeric() {
            let is_row = !alphabet.is_any() && self.order.is_some_and(|order| len >= order);
            return is_mostly_digits || is_row && are_symbols() || is_packed_grid(word, alphabet);
        }
        let is_past_nine = len >= SHORTEST_LETTERED_ROW && digits > 0 && are_symbols();
        if !self.may_be_id(word) {
            return is_mostly_digits || is_past_nine;
        }
        is_past_nine && len <= MAX_PACKED_ORDER && most > 9
    }

    /// Whether a word may be a commit hash or the like. It mixes digits with Latin letters, and
    /// is not about as long as a grid.
    pub fn may_be_id(&self, word: &str) -> bool {
        const LONGEST_ID: usize = 80;
        let is_letter = |letter: char| {
            letter.is_ascii_alphabetic() && self.alphabet.packed_code(letter) != BLANK
        };
        let side = self.order.unwrap_or((word.len() + 1).isqrt());
        let has_grid_length = word.len().abs_diff(side * side) <= 1;
        word.len() <= LONGEST_ID && !has_grid_length && word.contains(is_letter)
    }

    /// The length of the label that the text starts with: a bullet, a number in a list, or the
    /// name of a row. `is_first` if no cell comes before it on its line.
    pub fn row_label(&self, rest: &str, is_first: bool) -> Option<usize> {
        let word = leading(rest, 12, char::is_alphanumeric);
        let (len, needs_mark) = match word.as_bytes() {
            [] => return self.bullet(rest).filter(|_| is_first),
            [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'] => {
                return (is_first && self.numbers_an_item(word, rest)).then_some(word.len() + 1);
            }
            [b'A'..=b'Z'] if is_first && self.alphabet.is_numeric() => (1, true),
            _ => (row_name(word, rest)?, !is_first),
        };
        let closing = leading(&rest[len..], 6, |letter| letter == ' ');
        let has_mark = rest[len + closing.len()..].starts_with([':', '=', ')']);
        let is_label = (has_mark || !needs_mark) && self.alphabet.code(word) == WORD;
        is_label.then_some(if has_mark { len + closing.len() + 1 } else { len })
    }

    fn bullet(&self, rest: &str) -> Option<usize> {
        let (bullet, after) = rest.split_at(rest.chars().next()?.len_utf8());
        let is_bullet = matches!(bullet, "-" | "+" | "•") && after.starts_with(' ');
        (is_bullet && self.alphabet.code(bullet) != BLANK).then_some(bullet.len())
    }

    /// Whether the number that the text starts with is such as `1. ` or `1) `.
    fn numbers_an_item(&self, number: &str, rest: &str) -> bool {
        let after = &rest[number.len()..];
        let Some(item) = after.strip_prefix(['.', ')', ':']).filter(|item| item.starts_with(' '))
        else {
            return false;
        };
        // The dot is a blank in `79. .5. 2..`, and a decimal point in `1. 12. 3.`.
        let next = leading(item.trim_start_matches(' '), 12, |letter| self.is_word_part(letter));
        let is_group = number.len() > 1 && next.len() == number.len() + 1;
        let is_like_next = is_group || next.len() <= 3 && next.contains('.') && next.len() > 1;
        !after.starts_with('.') || !is_like_next || next.starts_with(char::is_alphabetic)
    }
}

/// The length of a name such as `Row 1`, `r1` or `2nd row`. The text starts with `word`.
fn row_name(word: &str, rest: &str) -> Option<usize> {
    let after = &rest[word.len()..];
    if after.get(..4).is_some_and(|next| next.eq_ignore_ascii_case(" row")) {
        return is_ordinal(word).then_some(word.len() + 4);
    }
    let name = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    ["row", "r", "line"].iter().any(|known| known.eq_ignore_ascii_case(name)).then_some(())?;
    if name.len() < word.len() {
        return Some(word.len());
    }
    let number = leading(after.strip_prefix([' ', '_'])?, 4, |letter| letter.is_ascii_digit());
    (!number.is_empty()).then_some(word.len() + 1 + number.len())
}

/// Whether a word is such as `first` or `2nd`.
fn is_ordinal(word: &str) -> bool {
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "last",
    ];
    let ending = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
        || ending.len() < word.len() && ["st", "nd", "rd", "th"].contains(&ending)
}

/// Whether a word is a whole grid of labels, of an order that leaves no doubt.
fn is_packed_grid(word: &str, alphabet: &Alphabet) -> bool {
    let Some(order) = square_root(word.chars().count()).filter(|&order| order > 3) else {
        return false;
    };
    let mut cells = Cells::default();
    alphabet.push_packed(word, order, &mut cells);
    alphabet.fits(&cells, order) || word.len() > MAX_PACKED_ORDER && cells.distinct() <= order + 2
}

/// The start of the text that is all such letters, up to `most` of them. The bound keeps the time linear.
pub fn leading(text: &str, most: usize, keep: impl Fn(char) -> bool) -> &str {
    let len = text.chars().take(most).take_while(|&letter| keep(letter)).map(char::len_utf8).sum();
    steps::add(len);
    &text[..len]
}
