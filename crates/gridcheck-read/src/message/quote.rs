//! The user's text, made safe to print.

/// Whether a terminal would obey the character, or reorder the text around it.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match crate::text::raw_byte(letter) {
            Some(byte) => safe.extend(byte.escape_ascii().map(char::from)),
            None if is_unprintable(letter) => safe.extend(letter.escape_default()),
            None => safe.push(letter),
        }
    }
    safe
}

/// The start of the text, printable and in quotes.
pub fn quote(text: &str) -> String {
    quote_up_to(text, 48)
}

/// As [`quote`], with room for a whole sentence or a long name.
pub fn quote_line(text: &str) -> String {
    quote_up_to(text, 300)
}

fn quote_up_to(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("\"{}…\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// "1 cell", "2 cells".
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
