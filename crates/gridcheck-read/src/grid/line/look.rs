//! The lines that hold no cells by their look alone: empty lines, comments, frames and fences.

use crate::cell::missing::is_error_value;
use crate::cell::{Alphabet, BLANK};
use crate::message::Reason;
use crate::text::{is_bar, is_box_drawing, is_space, trim};

/// Why a line is skipped, if by its look alone it holds no cells.
pub fn skip_reason(line: &str) -> Option<Reason> {
    let line = trim(line);
    if line.is_empty() {
        return Some(Reason::Empty);
    }
    if after_comment_sign(line).is_some() {
        return (!is_error_value(line) && !is_id_and_grid(line)).then_some(Reason::Comment);
    }
    if declared_delimiter(line).is_some() {
        return Some(Reason::Header);
    }
    // A spreadsheet pads a frame like any other line.
    let line = line.trim_end_matches([',', ';']);
    if is_drawn(line) {
        return Some(Reason::Frame);
    }
    is_fence(line).then_some(Reason::Fence)
}

/// Whether a line is a frame such as `+---+` or `- - + - -`. With `-` for a blank, `- - -` is a row.
pub fn is_frame(line: &str, alphabet: &Alphabet) -> bool {
    let is_blank = |letter| alphabet.packed_code(letter) == BLANK;
    let mut marks = line.chars().filter(|&letter| !is_space(letter) && !is_bar(letter));
    is_drawn(trim(line).trim_end_matches([',', ';'])) && !marks.all(is_blank)
}

fn is_drawn(line: &str) -> bool {
    let is_stroke = |c: char| "-=~*+—–".contains(c) || (is_box_drawing(c) && !is_bar(c));
    let is_in_frame = |c: char| is_stroke(c) || is_bar(c) || is_space(c) || "_:.'".contains(c);
    let is_long = || line.matches(is_stroke).count() >= 3 || line.contains("____");
    line.chars().all(is_in_frame) && is_long()
}

/// The delimiter in Excel's first line `sep=;`.
pub fn declared_delimiter(line: &str) -> Option<char> {
    let line = line.trim_start_matches('"');
    let rest =
        line.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).map(|_| &line[4..])?;
    let delimiter =
        rest.chars().next().filter(|letter| !letter.is_alphanumeric() && *letter != '"')?;
    rest.chars().all(|letter| letter == delimiter || "\" ,;".contains(letter)).then_some(delimiter)
}

pub fn is_fence(line: &str) -> bool {
    line.strip_prefix("```")
        .is_some_and(|name| name.chars().all(|c| c.is_ascii_alphabetic() || c == '`'))
}

fn after_comment_sign(line: &str) -> Option<&str> {
    line.strip_prefix(['#', '%']).or_else(|| line.strip_prefix("//"))
}

/// Whether a line is such as `#12,53007…`: a short id, then fields that hold a packed grid.
fn is_id_and_grid(line: &str) -> bool {
    let mut fields = line.split([',', ';', '\t']);
    let is_packed = |field: &str| {
        field.len() >= 16 && field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    !line.contains(' ') && fields.next().is_some_and(|id| id.len() < 16) && fields.any(is_packed)
}

/// Whether a line starts like a comment, but with no space after its marks, as an id or a path may.
/// Below the header or the first record, it is a record if it is as wide as one.
pub fn may_be_record(line: &str) -> bool {
    let rest = after_comment_sign(trim(line)).map(|rest| rest.trim_start_matches(['#', '%', '/']));
    rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with(' '))
}
