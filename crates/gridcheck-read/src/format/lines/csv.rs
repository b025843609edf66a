//! Delimited records, quoted as in CSV.

use std::borrow::Cow;

use crate::limits::MAX_TOKEN;
use crate::text;

/// A line this wide is no record, and its fields would take many times its own memory.
const MOST_FIELDS: usize = 1 << 16;

/// Where a record ends.
#[derive(Clone, Copy)]
pub struct Extent {
    pub end: usize,
    pub next: usize,
    /// A quote is never closed, so the record was cut at the end of its first line.
    pub is_damaged: bool,
}

/// The record at `start`, or `None` if it takes more bytes to tell and `is_all` is false.
///
/// `field` is called with the bytes of each field, and whether they were in quotes.
fn scan<'a>(
    bytes: &'a [u8],
    start: usize,
    delimiter: Option<char>,
    is_all: bool,
    mut field: impl FnMut(&'a [u8], bool),
) -> Option<Extent> {
    let mut encoded = [0; 4];
    let between = delimiter.unwrap_or('\n').encode_utf8(&mut encoded).as_bytes();
    let is_end = |at: usize| match bytes.get(at) {
        None | Some(b'\n' | b'\r') => true,
        Some(&byte) => {
            byte == between[0] && (between.len() == 1 || bytes[at..].starts_with(between))
        }
    };
    let is_space = |at: &usize| bytes[*at] == b' ' || delimiter == Some(' ') && bytes[*at] == b'\t';
    let past_spaces = |at: usize| at + (at..bytes.len()).take_while(is_space).count();
    // A quote in what may be a comment must not swallow the records under it.
    let may_be_comment =
        matches!(bytes[past_spaces(start)..], [b'#' | b'%', ..] | [b'/', b'/', ..]);
    let reach = if may_be_comment { &bytes[..text::line_at(bytes, start).0] } else { bytes };
    let mut at = start;
    let is_damaged = loop {
        at = past_spaces(at);
        if delimiter == Some(' ') && at > start && text::after_line_end(bytes, at).is_some() {
            break false;
        }
        let mut quoted = None;
        if bytes.get(at) == Some(&b'"') {
            let close = closing_quote(reach, at + 1);
            if close.is_none() && !may_be_comment && !is_all && bytes.len() <= at + MAX_TOKEN + 2 {
                return None;
            }
            let after = close
                .map(|close| if is_end(close + 1) { close + 1 } else { past_spaces(close + 1) });
            quoted = close.zip(after.filter(|&after| is_end(after)));
            // A quote in the middle of a line, as in `"a" b`, is just text.
            if quoted.is_none()
                && !may_be_comment
                && close.is_none_or(|close| text::line_at(bytes, at).0 < close)
            {
                at = text::line_at(bytes, start).0;
                break true;
            }
        }
        if let Some((close, after)) = quoted {
            field(&bytes[at + 1..close], true);
            at = after;
        } else {
            let mut ends =
                memchr::memchr3_iter(between[0], b'\n', b'\r', &bytes[at..]).map(|len| at + len);
            let end = ends.find(|&end| is_end(end)).unwrap_or(bytes.len());
            field(&bytes[at..end], false);
            at = end;
        }
        if text::after_line_end(bytes, at).is_some() {
            break false;
        }
        at += between.len();
    };
    let next = text::after_line_end(bytes, at)?;
    let is_certain = is_all || next < bytes.len() || at < next && bytes[next - 1] == b'\n';
    is_certain.then_some(Extent { end: at, next, is_damaged })
}

fn closing_quote(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    loop {
        at += memchr::memchr(b'"', bytes.get(at..bytes.len().min(start + MAX_TOKEN + 1))?)?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// The length of the whole records.
pub fn whole_records(bytes: &[u8], delimiter: Option<char>) -> usize {
    let Some(quote) = memchr::memchr(b'"', bytes) else { return text::whole_lines(bytes) };
    let mut start = text::whole_lines(&bytes[..=quote]);
    while start < bytes.len()
        && let Some(extent) = scan(bytes, start, delimiter, false, |_, _| ())
    {
        start = extent.next;
    }
    start
}

/// The record at `start` and the text of its fields.
pub fn read(
    bytes: &[u8],
    start: usize,
    delimiter: Option<char>,
    is_all: bool,
) -> Option<(Extent, Vec<Cow<'_, str>>)> {
    let mut fields = Vec::new();
    let extent = scan(bytes, start, delimiter, is_all, |field, quoted| {
        if fields.len() < MOST_FIELDS {
            fields.push(match text::decode(field) {
                Cow::Borrowed(text) if !quoted || !text.contains('"') => text::trim(text).into(),
                text => text::trim(&text).replace("\"\"", "\"").into(),
            });
        }
    })?;
    Some((extent, fields))
}
