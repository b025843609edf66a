//! A line of a file without its markup and its prefix.

use std::borrow::Cow;

use crate::cell::Alphabet;
use crate::grid::line::look::skip_reason;
use crate::grid::line::markup::{self, Place};
use crate::grid::line::prefix::Prefix;
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::signs::{is_line_of_signs, is_row, is_row_with_signs};
use crate::options::{Format, Options};
use crate::source::sample::Sample;

pub struct Bare<'t> {
    pub text: Cow<'t, str>,
    /// The rows have a prefix, and this line has not.
    pub lacks_prefix: bool,
}

pub fn bare<'t>(line: &'t str, prefix: Option<&Prefix>, alphabet: &Alphabet) -> Bare<'t> {
    let text = without_markup(line, alphabet);
    match prefix.map(|prefix| prefix.blank_out(&text)) {
        Some(Some(text)) => Bare { text: text.into(), lacks_prefix: false },
        other => Bare { text, lacks_prefix: other.is_some() },
    }
}

/// A line that has several rows is left as it is, since a file of rows has one on each line.
fn without_markup<'t>(line: &'t str, alphabet: &Alphabet) -> Cow<'t, str> {
    let plain = markup::plain(line, Place::File, alphabet);
    if plain == line || skip_reason(line).is_some() {
        return line.into();
    }
    let mut solid = markup::lines(&plain).filter(|line| skip_reason(line).is_none());
    match (solid.next(), solid.next()) {
        (Some(only), None) => only.to_owned().into(),
        (None, _) => markup::lines(&plain).last().unwrap_or_default().to_owned().into(),
        _ => line.into(),
    }
}

/// The prefix of the sample's rows, if they have one and the user allows it.
pub fn prefix(sample: Sample, options: &Options) -> Option<Prefix> {
    if !may_be_rows(options) {
        return None;
    }
    let lines = Vec::from_iter(sample.lines().filter(|line| skip_reason(line).is_none()));
    let plain = Vec::from_iter(lines.iter().map(|line| without_markup(line, options.alphabet)));
    let vocabulary = Vocabulary { alphabet: options.alphabet, order: options.order };
    let prefix = Prefix::of_most(plain.iter().map(|line| &**line), vocabulary)?;
    (!options.delimiter.is_some_and(|delimiter| prefix.contains(delimiter))).then_some(prefix)
}

/// Whether the sample has the signs of a futoshiki in a row or under one.
pub fn is_drawn(sample: Sample, options: &Options) -> bool {
    // In a file of records, a drawing stands in quotes.
    if sample.bytes.contains(&b'"') || !may_be_rows(options) {
        return false;
    }
    let (lines, alphabet) = (Vec::from_iter(sample.lines()), options.alphabet);
    let is_under_row =
        |pair: &[Cow<str>]| is_line_of_signs(&pair[1], alphabet) && is_row(&pair[0], alphabet);
    lines.iter().any(|line| is_row_with_signs(line, alphabet)) || lines.windows(2).any(is_under_row)
}

fn may_be_rows(options: &Options) -> bool {
    options.field_setting().is_none() && options.format.is_none_or(|format| format == Format::Rows)
}
