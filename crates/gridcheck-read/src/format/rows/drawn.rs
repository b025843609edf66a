//! A file of drawn futoshiki, whose layout shows once its signs are taken for spaces.

use std::borrow::Cow;

use super::detect::detect as detect_rows;
use super::layout::Rows;
use crate::format::found::Found;
use crate::grid::delimiter;
use crate::grid::lines::skip_reason;
use crate::grid::signs::{is_line_of_signs, is_row, is_row_with_signs, text_without_signs};
use crate::message::Hint;
use crate::options::{Format, Options};
use crate::source::sample::{NoPlan, Sample};

/// `None` unless the sample has signs in or under a row.
pub fn detect(sample: Sample, options: &Options) -> Option<Result<Found<Rows>, NoPlan>> {
    let alphabet = options.alphabet;
    // In a file of records, a drawing stands in quotes.
    let may_be_records = options.field_setting().is_some() || sample.bytes.contains(&b'"');
    if may_be_records || options.format == Some(Format::Lines) {
        return None;
    }
    let text = std::str::from_utf8(sample.whole_lines()).ok()?;
    let plain = text_without_signs(text, alphabet)?;
    let lines = Vec::from_iter(sample.lines());
    let is_under_row =
        |pair: &[Cow<str>]| is_row(&pair[0], alphabet) && is_line_of_signs(&pair[1], alphabet);
    let is_drawn = lines.iter().any(|line| is_row_with_signs(line, alphabet))
        || lines.windows(2).any(is_under_row);
    is_drawn.then(|| {
        let sample = sample.with_bytes(plain.as_bytes());
        // A drawing has no margins, and its empty lines of signs would make some appear.
        let (header, row_labels) =
            (options.header.or(Some(false)), options.row_labels.or(Some(false)));
        let options = &Options { header, row_labels, ..*options };
        let content = Vec::from_iter(sample.lines().filter(|line| skip_reason(line).is_none()));
        let (layout, skip) =
            detect_rows(sample, delimiter::detect(&content, false, options), options)?;
        Ok(Found { hints: Vec::from_iter(skip.map(Hint::Skip)), ..Found::plain(layout) })
    })
}
