//! Where a string ends, and what its escapes stand for.

use std::borrow::Cow;

/// Where the string from `start` has its closing mark, or else where its line ends.
#[inline(always)]
pub fn string_end(bytes: &[u8], start: usize, mark: u8) -> usize {
    let mut at = start;
    loop {
        at += plain_len(&bytes[at..], mark);
        match bytes[at..] {
            [b'\\', b'\n' | b'\r', ..] | [b'\\'] => at += 1,
            [b'\\', ..] => at += 2,
            _ => return at,
        }
    }
}

/// How many bytes come before the first mark, backslash or line end. It looks at eight at a time.
#[inline(always)]
fn plain_len(bytes: &[u8], mark: u8) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let special = [mark, b'\\', b'\n', b'\r'];
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        // Taking 1 from each byte sets the top bit of the first that is 0, and of none before it.
        let first_equal = |byte: u8| {
            let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(byte));
            differences.wrapping_sub(ONES) & !differences & (ONES << 7)
        };
        let found = special.iter().fold(0, |found, &byte| found | first_equal(byte));
        if found != 0 {
            return 8 * index + found.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().position(|byte| special.contains(byte)).unwrap_or(rest.len())
}

/// The text of a string with its escapes undone.
pub fn unescaped(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memchr(b'\\', text.as_bytes()).is_none() {
        return text;
    }
    // What is not JSON, such as Python's `\'`, stays as written.
    serde_json::from_str::<String>(&format!("\"{text}\"")).map_or(text, Cow::Owned)
}

/// The same in a buffer that is used again. A reply has an escape on every line, and nearly
/// always that of the line end, which the library takes three times as long to undo.
pub fn unescaped_in<'b>(text: &str, buffer: &'b mut String) -> &'b str {
    buffer.clear();
    let mut is_plain = text.bytes().fold(true, |all, byte| all & (byte >= b' '));
    let mut start = 0;
    while is_plain && let Some(len) = memchr::memchr(b'\\', &text.as_bytes()[start..]) {
        is_plain = text.as_bytes().get(start + len + 1) == Some(&b'n');
        buffer.push_str(&text[start..start + len]);
        buffer.push('\n');
        start += len + 2;
    }
    match is_plain {
        true => buffer.push_str(&text[start..]),
        false => *buffer = unescaped(text.into()).into(),
    }
    buffer
}
