//! Tells a row from the other lines around it, by its look alone.

use std::borrow::Cow;

use gridcheck_common::number::is_number;
use gridcheck_common::{BLANK, Cells, MAX_ORDER, WORD};

use super::detect::is_padded_title;
use super::{Kind, Layout};
use crate::input::Options;
use crate::input::passed::Passed;
use crate::input::split::Tokens;
use crate::input::text::MAX_TOKEN;

/// Enough to see that a row with a label and padding is past the limit.
pub const MOST_TOKENS: usize = MAX_ORDER + 64;

impl Layout {
    /// Adds the line's cells, if its kind has any. `None` if a token is past the limit.
    pub(super) fn read_line(
        &self,
        line: &str,
        options: &Options,
        cells: &mut Cells,
    ) -> Option<Kind> {
        let tokens = self.splitter.tokens(line, MOST_TOKENS);
        if tokens.iter().any(|token| token.len() > MAX_TOKEN) {
            return None;
        }
        let (kind, row) = self.classify(self.splitter.aside(line), &tokens, options);
        let order = row.iter().map(|token| token.len()).sum::<usize>().max(self.width);
        for token in row {
            match self.packed && !token.is_empty() {
                true => options.alphabet.push_packed(token, order, cells),
                false => options.alphabet.push(token, cells),
            }
        }
        Some(kind)
    }

    /// The kind of a line, and those of its tokens that are cells.
    pub(super) fn classify<'a, 't>(
        &self,
        aside: Option<Passed>,
        tokens: &'a Tokens<'t>,
        options: &Options,
    ) -> (Kind, &'a [Cow<'t, str>]) {
        let filled = || tokens.iter().filter(|token| !token.is_empty());
        let unindented =
            &tokens[tokens.iter().take(self.indent).take_while(|t| t.is_empty()).count()..];
        let mut row = unindented.get(usize::from(self.row_labels)..).unwrap_or_default();
        while let [rest @ .., last] = row
            && last.is_empty()
            && (self.packed || row.len() > self.width)
        {
            row = rest;
        }
        let width = if self.packed {
            row.iter().map(|token| token.chars().count()).sum()
        } else {
            row.len()
        };
        let full = width == self.width;
        if let Some(aside) = aside {
            // The user's blank or labels may look like a frame or a comment.
            let is_row = aside != Passed::Blank && full && self.tally(row, options).strangers == 0;
            return if is_row { (Kind::Row, row) } else { (Kind::Aside(aside), &[]) };
        }
        if filled().next().is_none() {
            return (if tokens.is_empty() { Kind::Aside(Passed::Frame) } else { Kind::Empty }, &[]);
        }
        if self.header.as_ref().is_some_and(|header| filled().eq(header)) {
            return (Kind::Header, &[]);
        }
        if let [lone] = unindented
            && self.width > 1
            && (!self.packed || lone.chars().count() <= self.width / 2)
            && (is_number(lone) || self.is_cell(lone, options))
        {
            return (Kind::Number, unindented);
        }
        let tally = self.tally(if full { row } else { unindented }, options);
        // In a whole row, something that repeats is an undeclared blank or label, and not prose.
        let cells = tally.cells + if full { tally.repeated } else { 0 };
        let mostly_cells = cells > tally.cells + tally.strangers - cells || tally.strangers == 0;
        let unbroken = !self.packed || row.len() == 1;
        if mostly_cells && (!tally.has_prose || full && unbroken)
            || full && options.any_labels() && unbroken && !is_padded_title(row, options)
        {
            (Kind::Row, row)
        } else if full && unbroken && (self.packed || row.iter().all(|token| !token.is_empty())) {
            (Kind::Wordy, row)
        } else {
            (Kind::Text, &[])
        }
    }

    fn tally(&self, tokens: &[Cow<str>], options: &Options) -> Tally {
        let (mut tally, mut strangers) = (Tally::default(), Vec::new());
        for token in tokens.iter().filter(|token| !token.is_empty()) {
            let before = strangers.len();
            if self.packed {
                let letters =
                    token.char_indices().map(|(at, c)| (c, &token[at..at + c.len_utf8()]));
                for (letter, text) in letters.take(MOST_TOKENS) {
                    let code = options.alphabet.packed_code(letter);
                    let is_cell = match options.any_labels() {
                        true => code == BLANK,
                        false => usize::from(code) <= self.width || letter.is_ascii_digit(),
                    };
                    if is_cell || self.words.contains(text) {
                        tally.cells += 1
                    } else {
                        strangers.push(text)
                    }
                }
            } else if self.is_cell(token, options) {
                tally.cells += 1;
            } else {
                strangers.push(token);
            }
            tally.has_prose |= strangers.len() > before && is_prose(token);
        }
        strangers.sort_unstable();
        let repeats = strangers.chunk_by(|a, b| a == b).map(<[_]>::len).filter(|&len| len > 1);
        Tally { strangers: strangers.len(), repeated: repeats.max().unwrap_or(0), ..tally }
    }

    /// Whether a token could be meant as a cell, right or wrong.
    pub(super) fn is_cell(&self, token: &str, options: &Options) -> bool {
        let by_alphabet = match options.alphabet.code(token) {
            BLANK => true,
            _ if options.any_labels() => false,
            code => code != WORD || options.alphabet.is_numeric() && is_number(token),
        };
        by_alphabet || self.words.contains(token)
    }
}

#[derive(Default)]
struct Tally {
    cells: usize,
    strangers: usize,
    /// How often the commonest stranger occurs, if more than once.
    repeated: usize,
    has_prose: bool,
}

/// Whether a token starts with three different letters, as words do and blanks such as `xxx` do not.
fn is_prose(token: &str) -> bool {
    let mut letters = token.chars().take_while(|letter| letter.is_alphabetic());
    matches!([(); 3].map(|()| letters.next()), [Some(a), Some(b), Some(c)] if a != b && b != c && a != c)
}
