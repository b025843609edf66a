//! Tells a row of a grid from the other lines around it, by its look alone.

use std::borrow::Cow;

use super::bare::Bare;
use super::layout::{Header, Rows};
use crate::cell::missing::is_error_value;
use crate::cell::number::is_number;
use crate::cell::{BLANK, WORD};
use crate::grid::clues;
use crate::grid::line::look::{may_be_record, skip_reason};
use crate::grid::line::packed::letters;
use crate::grid::line::split::{Separator, Splitter, filled, is_gap};
use crate::grid::numbering::{count_up, same_but_for_numbers};
use crate::limits::MAX_ROW_TOKENS;
use crate::message::Reason;
use crate::options::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Row,
    /// As long as a row, but mostly words: a header, or a badly damaged row.
    Words,
    /// A lone count or size, or a row of one cell.
    Number,
    Text,
    Header,
    /// A row without the prefix that the others have. It is always an error.
    Stray,
    /// Nothing but separators: padding, or a row of blanks.
    Separators,
    /// A row of a futoshiki with signs between its cells, and a line of signs between two rows.
    RowWithSigns,
    Signs,
    /// The text that says that a puzzle has no solution.
    Claim,
    Skipped(Reason),
}

/// As [`skip_reason`], but tabs alone are empty cells where tabs are the separator.
pub fn row_skip_reason(line: &str, splitter: Splitter) -> Option<Reason> {
    let has_fields = splitter.separator == Separator::Char('\t') && line.contains('\t');
    match skip_reason(line) {
        Some(Reason::Empty) if has_fields => None,
        None if splitter.separator == Separator::Spaces && line.chars().all(is_gap) => {
            Some(Reason::Frame)
        }
        reason => reason,
    }
}

/// The kind of a line, and those of its tokens that are cells.
pub fn classify<'a, 't>(
    layout: &Rows,
    Bare { text: line, lacks_prefix }: &Bare,
    tokens: &'a [Cow<'t, str>],
    is_below_top: bool,
    options: &Options,
) -> (LineKind, &'a [Cow<'t, str>]) {
    let (row, is_full) = cells_among(layout, tokens);
    let kind = match row_skip_reason(line, layout.splitter) {
        _ if options.is_claim(line) => LineKind::Claim,
        Some(Reason::Empty) => LineKind::Skipped(Reason::Empty),
        Some(_) if is_full && is_below_top && may_be_record(line) => LineKind::Row,
        // The user's blank or labels may look like a frame or a comment.
        Some(_) if is_full && tally(layout, row, options).others == 0 => LineKind::Row,
        Some(reason) => LineKind::Skipped(reason),
        None if is_prompt(line) || clues::has_clue(line) => LineKind::Text,
        None => kind_by_tokens(layout, tokens, options),
    };
    match kind {
        // Without the prefix it is no row, but it may number the columns.
        LineKind::Row if *lacks_prefix => {
            let is_header = count_up(&Vec::from_iter(filled(tokens)));
            (if is_header { LineKind::Header } else { LineKind::Stray }, &[])
        }
        LineKind::Words if *lacks_prefix => (LineKind::Text, &[]),
        // No label is an error value, so that row keeps it as a cell too many.
        LineKind::Row
            if layout.has_row_labels && filled(tokens).next().is_some_and(is_error_value) =>
        {
            (kind, unindented(layout, tokens))
        }
        LineKind::Row | LineKind::Words => (kind, row),
        LineKind::Number => (kind, unindented(layout, tokens)),
        _ => (kind, &[]),
    }
}

/// Whether a line is the prompt of a console, such as `>> A`.
fn is_prompt(line: &str) -> bool {
    let command = line.trim_start_matches('>');
    command.len() < line.len() && !command.contains(char::is_numeric)
}

pub fn unindented<'a, 't>(layout: &Rows, tokens: &'a [Cow<'t, str>]) -> &'a [Cow<'t, str>] {
    &tokens[tokens.iter().take(layout.indent).take_while(|token| token.is_empty()).count()..]
}

/// The tokens without label and padding, and whether they are a row's number of cells.
pub fn cells_among<'a, 't>(
    layout: &Rows,
    tokens: &'a [Cow<'t, str>],
) -> (&'a [Cow<'t, str>], bool) {
    let mut row =
        unindented(layout, tokens).get(usize::from(layout.has_row_labels)..).unwrap_or_default();
    while let [rest @ .., last] = row
        && last.is_empty()
        && (layout.is_packed || row.len() > layout.width)
    {
        row = rest;
    }
    (row, layout.width == if layout.is_packed { letters(row) } else { row.len() })
}

/// The kind of a line that is not skipped by its look.
pub fn kind_by_tokens(layout: &Rows, tokens: &[Cow<str>], options: &Options) -> LineKind {
    if filled(tokens).next().is_none() {
        // With no tokens at all it is `[]`, which is a failed record.
        return if tokens.is_empty() { LineKind::Text } else { LineKind::Separators };
    }
    if matches!(&layout.header, Header::Labels(labels) if filled(tokens).eq(labels)) {
        return LineKind::Header;
    }
    if let Some(title) = &layout.wide_title
        && (is_padded_title(tokens, options) || same_but_for_numbers(title, &joined(tokens)))
    {
        return LineKind::Text;
    }
    if let [lone] = unindented(layout, tokens)
        && layout.width > 1
        && (!layout.is_packed || lone.chars().count() <= layout.width / 2)
        && (is_number(lone) || is_cell(layout, lone, options))
    {
        return LineKind::Number;
    }
    let (row, is_full) = cells_among(layout, tokens);
    let tally = tally(layout, if is_full { row } else { unindented(layout, tokens) }, options);
    if !is_full || layout.is_packed && row.len() > 1 {
        let is_row = tally.is_mostly_cells(is_full) && !tally.has_prose
            || is_spoiled_row_of_rectangle(layout, tokens, options);
        let is_header = layout.header == Header::Always && filled(tokens).count() == layout.width;
        return if is_row {
            LineKind::Row
        } else if is_header {
            LineKind::Words
        } else {
            LineKind::Text
        };
    }
    if tally.is_mostly_cells(true) || options.alphabet.is_any() && !is_padded_title(row, options) {
        LineKind::Row
    } else if row.iter().any(|token| token.is_empty()) {
        LineKind::Text
    } else if may_be_heading(layout, row, &tally, options) {
        LineKind::Words
    } else {
        LineKind::Row
    }
}

/// A rectangle does not show by its height that it lacks a row, so a line that has all but one
/// of a row's symbols is no title.
fn is_spoiled_row_of_rectangle(layout: &Rows, tokens: &[Cow<str>], options: &Options) -> bool {
    let is_symbol =
        |token: &&str| (1..=layout.width).contains(&options.alphabet.code(token).into());
    options.rectangle && filled(tokens).filter(is_symbol).count() + 1 >= layout.width.max(3)
}

/// Whether words that are as many as a row's cells may be passed over, as a header or a title.
fn may_be_heading(layout: &Rows, words: &[Cow<str>], tally: &Tally, options: &Options) -> bool {
    // A square shows by its height if it lacks a row, but a rectangle does not.
    let is_strict = options.rectangle || !options.alphabet.is_numeric();
    match layout.header {
        Header::Always => true,
        Header::Never => false,
        _ => !(is_strict && tally.cells > 0 || filled(words).any(is_error_value)),
    }
}

/// Whether a token could be meant as a cell, right or wrong.
pub fn is_cell(layout: &Rows, token: &str, options: &Options) -> bool {
    let by_alphabet = match options.alphabet.code(token) {
        BLANK => true,
        _ if options.alphabet.is_any() => false,
        code => code != WORD || options.alphabet.is_numeric() && is_number(token),
    };
    by_alphabet || layout.cell_words.contains(token)
}

/// Whether a line is one word and empty fields, where the rules allow no such row.
pub fn is_padded_title(tokens: &[Cow<str>], options: &Options) -> bool {
    tokens.len() > 1 && filled(tokens).count() == 1 && !options.blanks_allowed
}

pub fn joined(tokens: &[Cow<str>]) -> String {
    filled(tokens).collect::<Vec<_>>().join(" ")
}

#[derive(Default)]
struct Tally {
    cells: usize,
    /// Tokens that could not be meant as cells.
    others: usize,
    /// How often the commonest of those occurs, if more than once.
    repeated: usize,
    has_prose: bool,
}

impl Tally {
    /// In a full row, something that repeats is an undeclared blank or label, and not prose.
    fn is_mostly_cells(&self, is_full: bool) -> bool {
        let repeated = if is_full { self.repeated } else { 0 };
        self.cells + repeated > self.others - repeated || self.others == 0
    }
}

fn tally(layout: &Rows, tokens: &[Cow<str>], options: &Options) -> Tally {
    let (mut tally, mut others) = (Tally::default(), Vec::new());
    let has_letters = has_letters_for_numbers(layout, tokens, options);
    for token in filled(tokens) {
        let before = others.len();
        if layout.is_packed {
            for (at, letter) in token.char_indices().take(MAX_ROW_TOKENS) {
                let (text, code) =
                    (&token[at..at + letter.len_utf8()], options.alphabet.packed_code(letter));
                let is_cell = match options.alphabet.is_any() {
                    true => code == BLANK,
                    false => usize::from(code) <= layout.width || letter.is_ascii_digit(),
                };
                if is_cell || layout.cell_words.contains(text) {
                    tally.cells += 1
                } else {
                    others.push(text)
                }
            }
        } else if has_letters && token.len() == 1 || is_cell(layout, token, options) {
            tally.cells += 1;
        } else {
            others.push(token);
        }
        tally.has_prose |= others.len() > before && is_prose(token);
    }
    others.sort_unstable();
    let repeats = others.chunk_by(|a, b| a == b).map(<[_]>::len).filter(|&len| len > 1);
    Tally { others: others.len(), repeated: repeats.max().unwrap_or(0), ..tally }
}

/// Whether a row is such as `7 C 1 5 8 4 3 B 6 9 A 2`, where letters go on from 9.
fn has_letters_for_numbers(layout: &Rows, tokens: &[Cow<str>], options: &Options) -> bool {
    let is_symbol = |token: &str| {
        token
            .parse()
            .is_ok_and(|letter| usize::from(options.alphabet.packed_code(letter)) <= layout.width)
    };
    let is_large = layout.width > 9 && options.alphabet.is_numeric();
    is_large
        && filled(tokens).all(is_symbol)
        && filled(tokens).any(|token| is_cell(layout, token, options))
}

/// Whether a token starts with three different letters, as words do and blanks such as `xxx` do not.
fn is_prose(token: &str) -> bool {
    let mut letters = token.chars().take_while(|letter| letter.is_alphabetic());
    matches!([(); 3].map(|()| letters.next()), [Some(a), Some(b), Some(c)] if a != b && b != c && a != c)
}
