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

/// The name of a field in quotes, or its number without.
pub fn title(name: &str) -> String {
    if name.parse::<usize>().is_ok() { name.into() } else { quote_line(name) }
}

/// The titles of the first few names.
pub fn titles<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    const LISTED: usize = 60;
    let mut names = names.into_iter();
    let listed: Vec<String> = names.by_ref().take(LISTED).map(title).collect();
    listed.join(", ") + if names.next().is_some() { ", …" } else { "" }
}

/// A delimiter in the plural, as in "split by commas".
pub fn delimiter_name(delimiter: char) -> String {
    match delimiter {
        ' ' => "spaces".into(),
        '|' => "bars".into(),
        ',' => "commas".into(),
        ';' => "semicolons".into(),
        '\t' => "tabs".into(),
        ':' => "colons".into(),
        other => quote(&other.to_string()),
    }
}
