//! The fast way to pass over a line of plain prose, which holds no row.
//!
//! It takes only lines such as `- Each row has 1, 2 and 3:`, in which few numbers stand together.

use crate::cell::missing;
use crate::grid::line::vocabulary::{MOST_BYTES_IN_SENTENCE, SHORTEST_PACKED, Vocabulary};
use crate::text::after_line_end;

/// The numbers since the last word.
#[derive(Default)]
struct Numbers {
    count: usize,
    bytes: usize,
}

pub struct Line {
    /// With its line end.
    pub len: usize,
    pub words: usize,
}

/// The line that the text starts with, if it is such a line.
pub fn line(text: &str, vocabulary: Vocabulary) -> Option<Line> {
    vocabulary.alphabet.has_only_usual_blanks().then_some(())?;
    let (bytes, mut at) = (text.as_bytes(), first_word(text, vocabulary)?);
    let (mut numbers, mut words) = (Numbers::default(), 0);
    loop {
        let start = at;
        at += run(&bytes[at..], u8::is_ascii_alphabetic);
        if at > start + 1 && bytes.get(at) == Some(&b' ') && is_word(&text[start..at], vocabulary) {
            (numbers, words, at) = (Numbers::default(), words + 1, at + 1);
            continue;
        }
        let has_letters = at > start;
        if at == start + 1 && may_be_cell(&bytes[start..]) {
            return None;
        }
        at += run(&bytes[at..], |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-'));
        let piece = &bytes[start..at];
        match piece {
            [] => {}
            [b'0'..=b'9', b'x', b'0'..=b'9'] => (numbers, words) = (Numbers::default(), words + 1),
            _ if has_letters => {
                is_word(&text[start..at], vocabulary).then_some(())?;
                (numbers, words) = (Numbers::default(), words + 1);
            }
            _ => numbers.add(piece)?,
        }
        match bytes.get(at) {
            Some(b' ' | b'\'') => at += 1,
            Some(b',')
                if !piece.is_empty() && matches!(bytes[at + 1..], [b' ', b'!'..=b'~', ..]) =>
            {
                at += 1
            }
            // Numbers that no word follows are a row, unless there is only one.
            _ if numbers.count > 1 => return None,
            Some(b':' | b'!') => at += 1,
            _ => return Some(Line { len: after_line_end(bytes, at)?, words }),
        }
    }
}

/// A lone capital may be a cell, unless it starts as `I think` or `I'm` does.
fn may_be_cell(rest: &[u8]) -> bool {
    let goes_on =
        matches!(rest[1..], [b' ', b'a'..=b'z', b'a'..=b'z', ..] | [b'\'', b'a'..=b'z', ..]);
    rest[0].is_ascii_uppercase() && !goes_on
}

/// Where the first word starts, after any bullet, number or mark of a heading.
fn first_word(text: &str, vocabulary: Vocabulary) -> Option<usize> {
    let is_word_at = |at: usize| matches!(text.as_bytes()[at..], [a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
    let start = match text.as_bytes() {
        [b'#', b'#', b' ', ..] | [b'1'..=b'9', b')', b' ', ..] => 3,
        [b'-', b' ', ..] => 2,
        _ => 0,
    };
    (is_word_at(start) && vocabulary.row_label(&text[start..], true).is_none()).then_some(start)
}

#[inline(always)]
fn run(bytes: &[u8], keep: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().position(|byte| !keep(byte)).unwrap_or(bytes.len())
}

/// For a piece that starts with a letter.
#[inline(always)]
fn is_word(piece: &str, vocabulary: Vocabulary) -> bool {
    match piece.as_bytes() {
        [b'x' | b'X'] => false,
        [b'n' | b'N' | b'u', ..] if missing::is_null(piece) || missing::is_missing(piece) => false,
        _ => piece.len() < SHORTEST_PACKED || !vocabulary.are_cells(piece),
    }
}

impl Numbers {
    /// Fails unless the piece is such as `12`, `4.` or `1-4`, and the numbers are still few.
    fn add(&mut self, piece: &[u8]) -> Option<()> {
        let (count, bytes) = match piece {
            [b'0'..=b'9', b'-', b'0'..=b'9'] => (2, 2),
            [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9' | b'.'] => (1, piece.len()),
            _ => return None,
        };
        (self.count, self.bytes) = (self.count + count, self.bytes + bytes);
        (self.bytes <= MOST_BYTES_IN_SENTENCE).then_some(())
    }
}
