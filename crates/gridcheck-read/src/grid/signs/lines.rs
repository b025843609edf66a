//! Which lines have signs, and the words of such a line.

use std::ops::Range;

use crate::cell::{Alphabet, BLANK, WORD};
use crate::text::{is_bar, is_box_drawing, is_space, trim};

/// These point at the upper cell, which is the lesser.
pub const UPPER_IS_LESS: [char; 4] = ['∧', '^', '⋀', '˄'];
/// These point at the lower cell.
pub const LOWER_IS_LESS: [char; 5] = ['∨', 'v', 'V', '⋁', '˅'];
const IN_ROW: [char; 2] = ['<', '>'];
/// Where these part the fields of a line, a sign is placed by its field and not by its column.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

fn is_sign(letter: char) -> bool {
    IN_ROW.contains(&letter) || is_between_rows(letter)
}

fn is_between_rows(letter: char) -> bool {
    UPPER_IS_LESS.contains(&letter) || LOWER_IS_LESS.contains(&letter)
}

fn is_layout(letter: char) -> bool {
    is_space(letter) || is_bar(letter) || is_box_drawing(letter) || DELIMITERS.contains(&letter)
}

fn may_be_among_signs(letter: char) -> bool {
    is_sign(letter) || is_layout(letter) || "-+".contains(letter)
}

/// Whether a line holds signs and nothing else but layout.
pub fn is_line_of_signs(line: &str, alphabet: &Alphabet) -> bool {
    // A `>` alone is an empty line of a quotation.
    let has_sign = || line.contains(is_between_rows) || line.contains('<');
    let is_blank = |letter| !is_space(letter) && alphabet.packed_code(letter) == BLANK;
    alphabet.is_numeric()
        && line.chars().all(may_be_among_signs)
        && has_sign()
        && !line.contains(is_blank)
}

/// Whether a line between two rows seems to hold signs, if only such as `>`, `↓` or `\/`, whose
/// meaning there is not known. Under labels, a `v` is a cell.
pub fn seems_line_of_signs(line: &str) -> bool {
    let is_pointer = |letter: char| {
        is_sign(letter) && !letter.is_alphabetic() || "↑↓⇑⇓⬆⬇▲▼△▽▴▾＜＞".contains(letter)
    };
    let has_pointer = line.contains(is_pointer) || line.contains("\\/") || line.contains("/\\");
    has_pointer && !line.contains(char::is_alphanumeric)
}

/// Whether a line is two cells or more with signs among them, and nothing else.
pub fn is_row_with_signs(line: &str, alphabet: &Alphabet) -> bool {
    let has_sign = || {
        trim(line)
            .trim_start_matches('>')
            .contains(|letter| is_sign(letter) && !letter.is_ascii_alphabetic())
    };
    alphabet.is_numeric() && has_sign() && is_row(line, alphabet)
}

/// Whether a line is two cells or more, with or without signs. They may have a label.
pub fn is_row(line: &str, alphabet: &Alphabet) -> bool {
    let after_colon = line.rsplit([':', '：']).next().unwrap_or(line);
    let is_cell = |word: &Word| alphabet.code(word.text) != WORD;
    let mut cells = words(after_colon).filter(|word| !word.is_sign()).peekable();
    cells.next_if(|first| !is_cell(first));
    cells.clone().nth(1).is_some() && cells.all(|cell| is_cell(&cell))
}

/// A row with spaces in place of its signs. `None` if the line is no row with signs.
pub fn without_signs(line: &str, alphabet: &Alphabet) -> Option<String> {
    let is_blanked = |letter: char| is_sign(letter) && !letter.is_ascii_alphabetic();
    (may_have_signs(line) && is_row_with_signs(line, alphabet))
        .then(|| line.replace(is_blanked, " "))
}

/// A quick look, since nearly no grid has any.
pub fn may_have_signs(text: &str) -> bool {
    let is_suspect = |byte| matches!(byte, b'<' | b'>' | b'^' | b'v' | b'V' | b'\\' | 0x80..);
    text.bytes().fold(false, |any, byte| any | is_suspect(byte))
}

/// A cell or a sign, with its place in the line.
#[derive(Clone)]
pub struct Word<'t> {
    pub text: &'t str,
    pub columns: Range<usize>,
    /// How many delimiters and bars come before it.
    pub field: usize,
}

impl Word<'_> {
    pub fn is_sign(&self) -> bool {
        self.text.starts_with(is_sign)
    }
}

pub fn words(line: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let is_gap = |letter: char| is_layout(letter) || "[]".contains(letter);
    let (mut rest, mut column, mut field) = (line, 0, 0);
    std::iter::from_fn(move || {
        let (gap, after) = rest.split_at(rest.find(|letter| !is_gap(letter))?);
        let first = after.chars().next()?;
        let end = match is_sign(first) {
            true => first.len_utf8(),
            false => after.find(|letter| is_gap(letter) || is_sign(letter)).unwrap_or(after.len()),
        };
        let (text, start) = (&after[..end], column + gap.chars().count());
        (rest, column) = (&after[end..], start + text.chars().count());
        field += gap.matches(|letter| DELIMITERS.contains(&letter) || is_bar(letter)).count();
        Some(Word { text, columns: start..column, field })
    })
}
