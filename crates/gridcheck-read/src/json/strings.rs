//! Where a string ends, and what its escapes stand for.

use std::borrow::Cow;

/// Where the string from `start` has its closing mark, or else where its line ends.
#[inline]
pub fn string_end(bytes: &[u8], start: usize, mark: u8) -> usize {
    let is_escaped = |at: usize| {
        let backslashes = bytes[start..at].iter().rev().take_while(|&&byte| byte == b'\\');
        bytes[at] == mark && backslashes.count() % 2 == 1
    };
    let mut ends = memchr::memchr3_iter(mark, b'\n', b'\r', &bytes[start..]).map(|at| start + at);
    ends.find(|&at| !is_escaped(at)).unwrap_or(bytes.len())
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
