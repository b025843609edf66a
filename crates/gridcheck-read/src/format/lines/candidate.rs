//! The sample as it looks under one way to read its lines.

use std::borrow::Cow;

use super::csv;
use super::general::{cells_of_line, skip_reason_among_lines};
use crate::cell::{Cells, commonest};
use crate::format::preamble::Preamble;
use crate::format::title::count;
use crate::grid::evidence::{flat_order, is_convincing, text_order};
use crate::grid::line::look::may_be_record;
use crate::grid::line::split::Splitter;
use crate::grid::numbering::same_but_for_numbers;
use crate::grid::text::{Form, text_grid};
use crate::limits::MAX_PACKED_ORDER;
use crate::message::Reason;
use crate::options::{Format, Options, Role};
use crate::source::sample::Sample;
use crate::text;

/// No packed grid is this long, even with brackets and spaces around its cells.
const LONGEST_GRID: usize = 8192;
/// Titles and the header together.
pub const MOST_TOP_LINES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// The line is one packed grid.
    Whole,
    /// The line is N² cells.
    Split(Splitter),
    /// The line is a record, with grids among its fields.
    Delimited(char),
}

/// A line that is not skipped by its look, or several that quotes hold together.
pub struct SampleLine<'a> {
    /// Where it starts and where the next does.
    pub start: usize,
    pub next: usize,
    pub fields: Vec<Cow<'a, str>>,
    /// The order of each grid in it.
    pub orders: Vec<usize>,
    /// Its grids hold only the symbols of their order.
    pub fits: bool,
}

pub struct Candidate<'a> {
    pub reading: Reading,
    pub bytes: &'a [u8],
    pub lines: Vec<SampleLine<'a>>,
    pub has_quotes: bool,
    /// The sample ends inside a quoted field.
    pub is_cut: bool,
}

impl<'a> Candidate<'a> {
    pub fn new(reading: Reading, sample: Sample<'a>, options: &Options) -> Self {
        let bytes = sample.whole_lines();
        let mut candidate = Self {
            reading,
            bytes,
            lines: Vec::new(),
            has_quotes: bytes.contains(&b'"'),
            is_cut: false,
        };
        // Lines such as `#1,…`, which may be records.
        let mut marked = Vec::new();
        let mut next = 0;
        while next < bytes.len() {
            let start = next;
            let end;
            (end, next) = text::line_at(bytes, start);
            let line = text::decode(&bytes[start..end]);
            let is_skipped = Self::skip_reason(&line, options).is_some();
            if is_skipped && !(candidate.delimiter().is_some() && may_be_record(&line)) {
                continue;
            }
            let fields;
            match candidate.fields(line, (start, next), !sample.can_grow()) {
                Some(read) => (fields, next) = read,
                None => {
                    candidate.is_cut = true;
                    break;
                }
            }
            let is_padding = candidate.delimiter().is_some()
                && fields.len() > 1
                && fields.iter().all(|field| field.is_empty());
            if !is_padding && !fields.is_empty() {
                let (orders, fits) = candidate.grids_in(&fields, options);
                let lines = if is_skipped { &mut marked } else { &mut candidate.lines };
                lines.push(SampleLine { start, next, fields, orders, fits });
            }
        }
        candidate.add_records_among(marked);
        // A delimiter that few lines have earns nothing from the lines without it.
        if candidate.delimiter().is_some() && !candidate.is_delimited() {
            candidate
                .lines
                .iter_mut()
                .filter(|line| line.fields.len() == 1)
                .for_each(|line| line.orders.clear());
        }
        candidate
    }

    /// Of lines that start like comments, adds those that are as wide as a record. At the very
    /// top, one must also hold a grid, or be numbered like one that does.
    fn add_records_among(&mut self, marked: Vec<SampleLine<'a>>) {
        let with_grids =
            Vec::from_iter(self.lines.iter().chain(&marked).filter(|line| !line.orders.is_empty()));
        let width = usual_width(with_grids.iter().copied()).or(usual_width(&self.lines));
        let is_like_a_record = |line: &SampleLine| {
            let id = line.fields[0].trim_start_matches(['#', '%', '/']);
            let is_alike = |other: &str| {
                same_but_for_numbers(other, &line.fields[0]) || same_but_for_numbers(other, id)
            };
            with_grids.iter().any(|other| is_alike(&other.fields[0]))
        };
        let is_wide = |line: &SampleLine| {
            line.fields.len() > 1 && width.is_none_or(|width| width == line.fields.len())
        };
        let first_marked = marked.iter().find(|line| is_wide(line) && is_like_a_record(line));
        let top = first_marked.into_iter().chain(self.lines.first()).map(|line| line.start).min();
        self.lines.extend(
            marked
                .into_iter()
                .filter(|line| is_wide(line) && top.is_none_or(|top| line.start >= top)),
        );
        self.lines.sort_by_key(|line| line.start);
    }

    pub fn skip_reason(line: &str, options: &Options) -> Option<Reason> {
        skip_reason_among_lines(line, flat_order(line.len(), options).unwrap_or(0))
    }

    /// The fields of the line, and where the next starts. `None` if the sample ends inside quotes.
    fn fields(
        &self,
        line: Cow<'a, str>,
        (start, next): (usize, usize),
        is_all: bool,
    ) -> Option<(Vec<Cow<'a, str>>, usize)> {
        let fields = match (self.reading, line) {
            (Reading::Split(splitter), Cow::Borrowed(line)) => splitter.tokens(line, usize::MAX),
            (Reading::Split(splitter), line) => splitter
                .tokens(&line, usize::MAX)
                .into_iter()
                .map(|token| token.into_owned().into())
                .collect(),
            // A long row of numbers need not be split again and again.
            (_, line)
                if line.len() > LONGEST_GRID && !self.has_quotes && longest_word(&line) < 16 =>
            {
                vec![line]
            }
            _ => {
                let read = |is_all| csv::read(self.bytes, start, self.delimiter(), is_all);
                // A last CR ends its line, whether or not an LF is to follow.
                let up_to_cr =
                    || read(self.bytes.ends_with(b"\r")).filter(|(extent, _)| !extent.is_damaged);
                return read(is_all)
                    .or_else(up_to_cr)
                    .map(|(extent, fields)| (fields, extent.next));
            }
        };
        Some((fields, next))
    }

    pub fn delimiter(&self) -> Option<char> {
        if let Reading::Delimited(letter) = self.reading { Some(letter) } else { None }
    }

    pub fn is_delimited(&self) -> bool {
        let split = self.lines.iter().filter(|line| line.fields.len() > 1).count();
        self.delimiter().is_some() && 2 * split >= self.lines.len()
    }

    /// The lines of the sample up to this byte, as a preamble. `reason` is that of each of its own lines.
    pub fn preamble(
        &self,
        end: usize,
        options: &Options,
        reason: impl Fn(usize) -> Reason,
    ) -> Preamble {
        let mut preamble = Preamble::default();
        while preamble.bytes < end {
            let at = preamble.bytes;
            let own = self.lines.iter().position(|line| (line.start..line.next).contains(&at));
            let by_look = || {
                Self::skip_reason(
                    &text::decode(&self.bytes[at..text::line_at(self.bytes, at).0]),
                    options,
                )
            };
            preamble.take_line(
                self.bytes,
                own.map(&reason).or_else(by_look).unwrap_or(Reason::Padding),
            );
        }
        preamble
    }

    /// Which of the first lines has the name that the user gave for a role, and so is the header.
    pub fn line_with_name(&self, role: Role, options: &Options) -> Option<usize> {
        let name =
            options.name(role).filter(|name| name.parse::<usize>().is_err())?.trim().to_lowercase();
        let has_name =
            |line: &SampleLine| line.fields.iter().any(|field| field.to_lowercase() == name);
        self.lines
            .iter()
            .take(MOST_TOP_LINES)
            .take_while(|line| line.orders.is_empty())
            .position(has_name)
    }

    pub fn with_grids(&self) -> impl Iterator<Item = &SampleLine<'a>> {
        self.lines.iter().filter(|line| !line.orders.is_empty())
    }

    /// The lines without a grid that could be rows: mostly digits, or as long as the lines with one.
    pub fn possible_rows(&self) -> usize {
        let size = |line: &SampleLine| {
            if let [only] = &line.fields[..] { only.len() } else { line.fields.len() }
        };
        let usual = commonest(self.with_grids().map(size)).filter(|_| self.delimiter().is_none());
        let is_names = |line: &SampleLine| {
            line.fields.len() > 1
                && line.fields.iter().all(|field| field.starts_with(char::is_alphabetic))
        };
        let lines = self.lines.iter().skip(usize::from(self.lines.first().is_some_and(is_names)));
        lines
            .filter(|line| {
                line.orders.is_empty()
                    && (Some(size(line)) == usual || is_mostly_digits(&line.fields))
            })
            .count()
    }

    /// The usual length of the lines, if most are one word that is too long for a packed row.
    pub fn too_long_for_a_row(&self) -> Option<usize> {
        let lengths = MAX_PACKED_ORDER + 1..2 * MAX_PACKED_ORDER.pow(2);
        let is_long = |text: &&Cow<str>| {
            lengths.contains(&text.len())
                && longest_word(text) == text.len()
                && !text.contains("</")
        };
        let long =
            || self.lines.iter().map(|line| &line.fields[0]).filter(is_long).map(|text| text.len());
        commonest(long()).filter(|_| 2 * long().count() >= self.lines.len())
    }

    fn grids_in(&self, fields: &[Cow<str>], options: &Options) -> (Vec<usize>, bool) {
        let alphabet = options.alphabet;
        let (cells, fits) = match self.reading {
            Reading::Delimited(_) => {
                let short = fields.iter().filter(|field| field.len() <= LONGEST_GRID);
                return (
                    short.filter_map(|field| text_order(field, options.order, alphabet)).collect(),
                    true,
                );
            }
            Reading::Whole if fields[0].len() > LONGEST_GRID => (0, false),
            Reading::Whole => match text_grid(&fields[0], None, alphabet) {
                // Split cells on one line are for the other reading; rows in quotes are for this one.
                Ok(found) if found.form != Form::Flat => {
                    (found.grid.cells.codes.len(), is_convincing(&found, alphabet))
                }
                _ => (0, false),
            },
            Reading::Split(_) => {
                let area = fields.len().isqrt().pow(2);
                let has_extra =
                    fields.len() == area + 1 && !fields[area].is_empty() && area > MAX_PACKED_ORDER;
                let has_label = options.row_labels == Some(true) || has_extra;
                let mut cells = Cells::default();
                cells_of_line(fields, area, has_label)
                    .iter()
                    .for_each(|token| alphabet.push(token, &mut cells));
                alphabet.read_letters(&mut cells, area.isqrt());
                let is_words =
                    !alphabet.is_any() && 2 * cells.words.len() > area || fields.len() == 1;
                (if is_words { 0 } else { cells.codes.len() }, alphabet.fits(&cells, area.isqrt()))
            }
        };
        // What the user has said stands in for the evidence of the symbols.
        let is_asked =
            |order| options.format == Some(Format::Lines) || options.order == Some(order);
        (
            flat_order(cells, options)
                .filter(|&order| fits || is_asked(order))
                .into_iter()
                .collect(),
            fits,
        )
    }
}

pub fn usual_width<'l>(lines: impl IntoIterator<Item = &'l SampleLine<'l>>) -> Option<usize> {
    commonest(lines.into_iter().map(|line| line.fields.len()))
}

fn is_mostly_digits(fields: &[Cow<str>]) -> bool {
    let bytes =
        |keep: fn(&u8) -> bool| fields.iter().flat_map(|field| field.bytes()).filter(keep).count();
    let is_count = matches!(fields, [only] if count(only).is_some_and(|count| count < 1000));
    bytes(|&byte| byte.is_ascii_digit() || byte == b'.') > bytes(u8::is_ascii_alphabetic)
        && !is_count
}

fn longest_word(text: &str) -> usize {
    let words = text
        .as_bytes()
        .split(|&byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"'));
    words.map(<[u8]>::len).max().unwrap_or(0)
}
