//! Lines of text, and the kinds of line that mean the same in every format.

use std::borrow::Cow;

use super::passed::Passed;

/// The longest field or token.
pub const MAX_TOKEN: usize = 16 << 20;
pub const TOKEN_LIMIT: &str = "a field or token is longer than the limit of 16 MiB";

/// UTF-8 if it is that, and otherwise Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// Unicode spaces, and what else takes no room: stray byte-order marks and DOS's end of file.
pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The start of the next line, if a line ends at `at`. The end of the text ends a line too.
#[inline(always)]
pub fn after_line_end(text: &[u8], at: usize) -> Option<usize> {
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

/// The length of the whole lines. A final CR does not count, since an LF may follow it.
pub fn whole_lines(text: &[u8]) -> usize {
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)
}

pub fn is_box_drawing(letter: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&letter)
}

pub fn is_bar(letter: char) -> bool {
    matches!(letter, '|' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦')
}

pub fn is_fence(line: &str) -> bool {
    line.strip_prefix("```")
        .is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic() || c == '`'))
}

/// What a line is, if by its look alone it holds no cells.
pub fn aside(line: &str) -> Option<Passed> {
    let line = trim(line);
    if line.is_empty() {
        return Some(Passed::Blank);
    }
    if line.starts_with(['#', '%']) && !is_numbered_record(line) || line.starts_with("//") {
        return Some(Passed::Comment);
    }
    // A spreadsheet pads a frame like any other line.
    let line = line.trim_end_matches([',', ';']);
    let is_stroke = |c: char| "-=~*+—–".contains(c) || (is_box_drawing(c) && !is_bar(c));
    let drawn =
        line.chars().all(|c| is_stroke(c) || is_bar(c) || is_space(c) || "_:.'".contains(c));
    let is_rule =
        drawn && (line.chars().filter(|&c| is_stroke(c)).count() >= 3 || line.contains("____"));
    (is_rule || is_fence(line)).then_some(Passed::Frame)
}

/// Whether a line is such as `#12,53007…`: a short id, then fields that hold a packed grid.
fn is_numbered_record(line: &str) -> bool {
    let mut fields = line.split([',', ';', '\t']);
    let is_packed = |field: &str| {
        field.len() >= 16 && field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    !line.contains(' ') && fields.next().is_some_and(|id| id.len() < 16) && fields.any(is_packed)
}

/// Whether text reads like a solver giving up. Such a line is a failed record, never a title.
pub fn reports_failure(text: &str) -> bool {
    const WORDS: [&str; 12] = [
        "no", "not", "none", "null", "na", "nan", "false", "cannot", "unable", "unsat", "invalid",
        "timed",
    ];
    const STEMS: [&str; 8] =
        ["fail", "error", "unsolv", "unsatisf", "impossible", "infeasible", "timeout", "exception"];
    let text = text.to_lowercase().replace("no.", "").replace("n/a", "na");
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| WORDS.contains(&word) || STEMS.iter().any(|stem| word.starts_with(stem)))
}

/// The value of a lone number that could be a count or a size.
pub fn count(text: &str) -> Option<u64> {
    text.parse().ok().filter(|&count| count > 0 && !text.starts_with(['+', '0']))
}
