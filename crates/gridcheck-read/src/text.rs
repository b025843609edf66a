//! Bytes as text, and text as lines.

use std::borrow::Cow;

/// Ends a line inside a field, but no line of the source.
pub(crate) const LINE_SEPARATOR: char = '\u{2028}';

/// The last private-use characters stand for the bytes that are no UTF-8, one for each value.
const RAW_BYTES: u32 = 0x10_ff00;

/// The bytes as UTF-8. Any others are kept as they are, so that they compare and print as bytes.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return text.into();
    }
    let kept = |&byte: &u8| char::from_u32(RAW_BYTES + u32::from(byte));
    let letters = bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().filter_map(kept)));
    letters.collect()
}

/// The byte that [`decode`] has kept as this character.
pub fn raw_byte(letter: char) -> Option<u8> {
    let byte = u8::try_from(u32::from(letter).checked_sub(RAW_BYTES)?).ok()?;
    (!byte.is_ascii()).then_some(byte)
}

/// The text with each line end written so that it ends no line of the source.
#[cfg(any(feature = "parquet", feature = "workbooks"))]
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\n', '\r'], LINE_SEPARATOR.encode_utf8(&mut [0; 4]))
}

/// Unicode spaces, and what else takes no room: stray byte-order marks and DOS's end of file.
pub(crate) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim_matches(is_space),
    }
}

/// The start of the next line, if a line ends at `at`. The end of the text ends a line too.
#[inline(always)]
pub(crate) fn after_line_end(text: &[u8], at: usize) -> Option<usize> {
    match text.get(at) {
        Some(b'\n') => Some(at + 1),
        Some(b'\r') => Some(at + 1 + usize::from(text.get(at + 1) == Some(&b'\n'))),
        Some(_) => None,
        None => Some(text.len()),
    }
}

/// Where the line from `start` ends, and where the next one starts.
#[inline]
pub fn line_at(text: &[u8], start: usize) -> (usize, usize) {
    let end = memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |at| start + at);
    (end, after_line_end(text, end).unwrap_or(text.len()))
}

/// Each line, and where the next one starts.
pub fn lines(text: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < text.len())?;
        let end;
        (end, next) = line_at(text, start);
        Some((&text[start..end], next))
    })
}

/// The lines of a text that is held whole. In a sheet's cell, they end in [`LINE_SEPARATOR`].
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let line;
        (line, rest) = first_line(Some(rest).filter(|rest| !rest.is_empty())?);
        Some(line)
    })
}

/// The first of those lines, and the text after its end.
pub(crate) fn first_line(text: &str) -> (&str, &str) {
    let is_end = |&at: &usize| text.as_bytes()[at] < 0x80 || text[at..].starts_with(LINE_SEPARATOR);
    let mut ends = memchr::memchr3_iter(b'\n', b'\r', 0xe2, text.as_bytes());
    let (line, rest) = text.split_at(ends.find(is_end).unwrap_or(text.len()));
    (
        line,
        rest.strip_prefix("\r\n")
            .or(rest.strip_prefix(['\n', '\r', LINE_SEPARATOR]))
            .unwrap_or(rest),
    )
}

/// The length of the whole lines. A final CR does not count, since an LF may follow it.
pub(crate) fn whole_lines(text: &[u8]) -> usize {
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)
}

pub(crate) fn is_box_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&letter)
}

pub(crate) fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦')
}
