//! The sample as it looks under one way to read its lines.

use std::borrow::Cow;

use gridcheck_common::packed::{self, MAX_PACKED_ORDER};
use gridcheck_common::{Cells, commonest};

use super::{record, unpadded};
use crate::input::detect::line_order;
use crate::input::passed::Passed;
use crate::input::sample::Sample;
use crate::input::split::Splitter;
use crate::input::{Format, Options, text};

/// No packed grid is this long, even with brackets and spaces around its cells.
const LONGEST_GRID: usize = 8192;

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// The line is one packed grid.
    Whole,
    /// The line is N² cells.
    Split(Splitter),
    /// The line is a record, with grids among its fields.
    Delimited(u8),
}

pub struct Record<'a> {
    pub line: u64,
    /// The byte and the number of lines at which the next record may start.
    pub next: (usize, u64),
    pub fields: Vec<Cow<'a, str>>,
    /// The order of each grid in it.
    pub orders: Vec<usize>,
    /// Its grids hold only the symbols of their order.
    pub fits: bool,
}

pub struct Trial<'a> {
    pub reading: Reading,
    pub records: Vec<Record<'a>>,
    pub asides: Vec<(u64, Passed)>,
    pub has_quotes: bool,
}

impl<'a> Trial<'a> {
    pub fn new(reading: Reading, sample: Sample<'a>, options: &Options) -> Self {
        let bytes = sample.lines();
        let mut trial = Self {
            reading,
            records: Vec::new(),
            asides: Vec::new(),
            has_quotes: bytes.contains(&b'"'),
        };
        let (mut start, mut lines) = (0, 0);
        while start < bytes.len() {
            let (end, mut next) = text::line_at(bytes, start);
            let text = text::decode(&bytes[start..end]);
            let aside = super::aside(&text, line_order(text.len(), options).unwrap_or(0));
            let fields = match (reading, text) {
                _ if aside.is_some() => Vec::new(),
                (Reading::Split(splitter), Cow::Borrowed(text)) => {
                    splitter.tokens(text, usize::MAX)
                }
                (Reading::Split(splitter), text) => splitter
                    .tokens(&text, usize::MAX)
                    .into_iter()
                    .map(|token| token.into_owned().into())
                    .collect(),
                // A long row of numbers need not be split again and again.
                (_, text)
                    if text.len() > LONGEST_GRID
                        && !trial.has_quotes
                        && longest_word(&text) < 16 =>
                {
                    vec![text]
                }
                _ => {
                    let is_all = sample.complete || !sample.can_grow || bytes.ends_with(b"\r");
                    let Some((extent, fields)) =
                        record::read(bytes, start, trial.delimiter(), is_all)
                    else {
                        break;
                    };
                    next = extent.next;
                    fields
                }
            };
            let line = lines + 1;
            lines += text::lines(&bytes[start..next]).count() as u64;
            start = next;
            let is_padding = trial.delimiter().is_some()
                && fields.len() > 1
                && fields.iter().all(|field| field.is_empty());
            if let Some(kind) = aside.or(is_padding.then_some(Passed::Padding)) {
                trial.asides.push((line, kind));
            } else if !fields.is_empty() {
                let (orders, fits) = trial.grids_in(&fields, options);
                trial.records.push(Record { line, next: (next, lines), fields, orders, fits });
            }
        }
        // A delimiter that few lines have earns nothing from the lines without it.
        if trial.delimiter().is_some() && !trial.is_delimited() {
            trial
                .records
                .iter_mut()
                .filter(|record| record.fields.len() == 1)
                .for_each(|record| record.orders.clear());
        }
        trial
    }

    pub fn delimiter(&self) -> Option<u8> {
        if let Reading::Delimited(byte) = self.reading { Some(byte) } else { None }
    }

    pub fn is_delimited(&self) -> bool {
        let split = self.records.iter().filter(|record| record.fields.len() > 1).count();
        self.delimiter().is_some() && 2 * split >= self.records.len()
    }

    pub fn with_grids(&self) -> impl Iterator<Item = &Record<'a>> {
        self.records.iter().filter(|record| !record.orders.is_empty())
    }

    /// The lines without a grid that could be rows: mostly digits, or as long as the lines with one.
    pub fn rivals(&self) -> usize {
        let size = |record: &Record| {
            if let [only] = &record.fields[..] { only.len() } else { record.fields.len() }
        };
        let usual = commonest(self.with_grids().map(size)).filter(|_| self.delimiter().is_none());
        let is_names = |record: &Record| {
            record.fields.iter().all(|field| field.starts_with(char::is_alphabetic))
        };
        let is_header = |index: usize, record: &Record| {
            index == 0 && record.fields.len() > 1 && is_names(record)
        };
        let rivals = self.records.iter().enumerate().filter(|&(index, record)| {
            record.orders.is_empty()
                && !is_header(index, record)
                && (Some(size(record)) == usual || is_mostly_digits(&record.fields))
        });
        rivals.count()
    }

    /// The usual length of the lines, if most are one word that is too long for a packed row.
    pub fn too_long_for_a_row(&self) -> Option<usize> {
        let lengths = MAX_PACKED_ORDER + 1..2 * MAX_PACKED_ORDER.pow(2);
        let is_long =
            |text: &&Cow<str>| lengths.contains(&text.len()) && longest_word(text) == text.len();
        let long = || {
            self.records
                .iter()
                .map(|record| &record.fields[0])
                .filter(is_long)
                .map(|text| text.len())
        };
        commonest(long()).filter(|_| 2 * long().count() >= self.records.len())
    }

    fn grids_in(&self, fields: &[Cow<str>], options: &Options) -> (Vec<usize>, bool) {
        let alphabet = options.alphabet;
        let (cells, fits) = match self.reading {
            Reading::Delimited(_) => {
                let short = fields.iter().filter(|field| field.len() <= LONGEST_GRID);
                return (
                    short
                        .filter_map(|field| packed::order_of(field, options.order, alphabet))
                        .collect(),
                    true,
                );
            }
            Reading::Whole if fields[0].len() > LONGEST_GRID => (0, false),
            Reading::Whole => match packed::read(&fields[0], None, alphabet) {
                // Split cells on one line are for the other reading; rows in quotes are for this one.
                Ok(flat) if flat.word > 0 || fields[0].matches(['\n', '[']).count() > 1 => {
                    (flat.cells.codes.len(), flat.is_convincing(alphabet))
                }
                _ => (0, false),
            },
            Reading::Split(_) => {
                let area = fields.len().isqrt().pow(2);
                let labelled =
                    fields.len() == area + 1 && !fields[area].is_empty() && area > MAX_PACKED_ORDER;
                let mut cells = Cells::default();
                unpadded(fields, area, labelled)
                    .iter()
                    .for_each(|token| alphabet.push(token, &mut cells));
                let is_words =
                    !options.any_labels() && 2 * cells.words.len() > area || fields.len() == 1;
                (if is_words { 0 } else { cells.codes.len() }, alphabet.fits(&cells, area.isqrt()))
            }
        };
        // What the user has said stands in for the evidence of the symbols.
        let is_asked =
            |order| options.format == Some(Format::Lines) || options.order == Some(order);
        (
            line_order(cells, options)
                .filter(|&order| fits || is_asked(order))
                .into_iter()
                .collect(),
            fits,
        )
    }
}

fn is_mostly_digits(fields: &[Cow<str>]) -> bool {
    let count =
        |keep: fn(&u8) -> bool| fields.iter().flat_map(|field| field.bytes()).filter(keep).count();
    let is_count = matches!(fields, [only] if text::count(only).is_some_and(|count| count < 1000));
    count(|&byte| byte.is_ascii_digit() || byte == b'.') > count(u8::is_ascii_alphabetic)
        && !is_count
}

fn longest_word(text: &str) -> usize {
    let words = text
        .as_bytes()
        .split(|&byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"'));
    words.map(<[u8]>::len).max().unwrap_or(0)
}
