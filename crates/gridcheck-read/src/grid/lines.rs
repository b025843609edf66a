//! The kinds of line that mean the same in every format: comments, frames, titles and counts.

use super::evidence::{SHORTEST_DAMAGED_GRID, has_grid_trace, has_symbol_run};
use super::words::reports_failure;
use crate::batch::Reason;
use crate::cell::Alphabet;
use crate::cell::missing::is_error_value;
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
    let is_stroke = |c: char| "-=~*+—–".contains(c) || (is_box_drawing(c) && !is_bar(c));
    let is_drawn =
        line.chars().all(|c| is_stroke(c) || is_bar(c) || is_space(c) || "_:.'".contains(c));
    if is_drawn && (line.chars().filter(|&c| is_stroke(c)).count() >= 3 || line.contains("____")) {
        return Some(Reason::Frame);
    }
    is_fence(line).then_some(Reason::Fence)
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

/// Whether a line of text can be the title of grids of this order.
pub fn can_be_title(line: &str, order: usize, alphabet: &Alphabet) -> bool {
    let has_small_grid = || {
        let area = order * order;
        order > 2 && area < SHORTEST_DAMAGED_GRID && has_symbol_run(line, order, area, alphabet)
    };
    // Under any labels, every word would pass for symbols.
    let holds_grid =
        has_grid_trace(line, order, alphabet) || alphabet.is_numeric() && has_small_grid();
    !reports_failure(line) && !holds_grid
}

/// The value of a lone number that could be a count or a size.
pub fn count(text: &str) -> Option<u64> {
    text.parse().ok().filter(|&count| count > 0 && !text.starts_with(['+', '0']))
}

/// Whether two texts are alike but for their runs of digits, as `p9` and `p10` are.
pub fn same_but_for_numbers(a: &str, b: &str) -> bool {
    fn pattern(text: &str) -> impl Iterator<Item = u8> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| if run[0].is_ascii_digit() { b'0' } else { run[0] })
    }
    pattern(a).eq(pattern(b))
}

/// The first number in a text, such as 12 in `row12`.
pub fn first_number(text: &str) -> Option<u64> {
    text.split(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok()
}

/// Whether the names differ only in their numbers, so that they number the items of a list.
pub fn are_numbered<'n>(mut names: impl Iterator<Item = &'n str>) -> bool {
    let first = names.next().filter(|name| name.bytes().any(|byte| byte.is_ascii_digit()));
    first.is_some_and(|first| names.all(|name| same_but_for_numbers(first, name)))
}

/// Whether labels count up from 0 or 1, with the same text around each number.
pub fn count_up(labels: &[&str]) -> bool {
    let Some(first @ (0 | 1)) = labels.first().and_then(|label| first_number(label)) else {
        return false;
    };
    are_numbered(labels.iter().copied())
        && labels.iter().zip(first..).all(|(label, number)| first_number(label) == Some(number))
}

/// Whether labels are 0, 1, 2…, as pandas writes them for rows and columns without names.
pub fn counts_from_zero<'n>(labels: impl Iterator<Item = &'n str> + Clone) -> bool {
    labels.clone().count() > 1 && labels.zip(0..).all(|(label, index)| label == index.to_string())
}
