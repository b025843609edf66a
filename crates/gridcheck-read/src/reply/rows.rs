//! Gathers tokens into rows of cells, and notes what stands around each row.

use std::cmp::Ordering;
use std::ops::Range;

use super::lexer::Token;
use super::literal::Literal;
use super::vocabulary::MOST_BYTES_IN_SENTENCE;
use crate::cell::missing::{self, Lost};
use crate::cell::number::has_zero_decimals;
use crate::cell::{Alphabet, BLANK, Cells, WORD, commonest};
use crate::grid::evidence::{SHORTEST_DAMAGED_GRID, SMALLEST_EVIDENT_ORDER};
use crate::grid::words::announces_answer;
use crate::limits::{MAX_PACKED_ORDER, MAX_TEXT_CELLS};

/// What stands between a row and the one before it, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Frame,
    /// An empty line, which may part two grids or two bands of one.
    Space,
    /// A line of prose, or the end of a literal.
    End,
}

#[derive(Default)]
pub struct Row {
    pub cells: Cells,
    /// A byte of its first cell, and one of its last.
    pub place: Range<usize>,
    pub is_packed: bool,
    pub gap: Gap,
    /// It follows another row on its line, with no word between them.
    pub is_joined: bool,
    /// A word comes before it on its line, or right after it.
    pub is_after_prose: bool,
    pub is_before_prose: bool,
    /// The words before it are such as "The answer is".
    pub is_announced: bool,
    /// It stands in brackets of its own, and whether those are inside a nested list.
    pub is_bracketed: bool,
    pub is_in_literal: bool,
    /// Nothing at all is written in its first cell.
    pub starts_empty: bool,
    /// A delimiter ends it, after which there may be an empty cell.
    pub may_end_in_blank: bool,
}

#[derive(Default)]
struct Line {
    has_word: bool,
    has_row: bool,
    /// A word or a mark has come since the last row.
    is_interrupted: bool,
    /// How many words have followed the last one that announces an answer.
    words_since_announcement: Option<usize>,
    /// How many cells it has had.
    cells: usize,
}

pub struct RowBuilder<'t, 'a> {
    alphabet: &'a Alphabet,
    order: Option<usize>,
    /// The cells of the row that is being read.
    tokens: Vec<&'t str>,
    /// A byte of the first of those cells and one of the last, and one of the current token.
    place: Range<usize>,
    at: usize,
    /// The last delimiter, if no cell has followed it, and whether a space did.
    delimiter: Option<(u8, bool)>,
    line: Line,
    gap: Gap,
    closers: usize,
    literal: Literal,
    /// A bracket has been opened since the last row.
    is_bracketed: bool,
    /// The last row, until it is known what follows it.
    held: Option<Row>,
    pub words: usize,
}

impl<'t, 'a> RowBuilder<'t, 'a> {
    pub fn new(order: Option<usize>, alphabet: &'a Alphabet) -> Self {
        let (tokens, delimiter, line, gap, closers, held, words) = Default::default();
        let (literal, is_bracketed, place, at) = Default::default();
        Self {
            alphabet,
            order,
            tokens,
            place,
            at,
            delimiter,
            line,
            gap,
            closers,
            literal,
            is_bracketed,
            held,
            words,
        }
    }

    /// `at` is a byte of the token.
    pub fn push(&mut self, token: Token<'t>, at: usize, emit: &mut dyn FnMut(Row)) {
        self.at = at;
        match token {
            Token::Word(text) | Token::RowLabel(text) if self.literal.is_in_row() => {
                self.add(Token::Cells(text), emit)
            }
            _ => self.add(token, emit),
        }
        if self.literal.starts_at(token) {
            self.widen(Gap::End);
        }
        match token {
            Token::Open(_) => self.is_bracketed = true,
            Token::Close | Token::Word(_) => self.is_bracketed = false,
            _ => {}
        }
    }

    /// At the start of a line, whether whole lines may be read elsewhere.
    pub fn is_between_rows(&self) -> bool {
        self.tokens.is_empty() && self.literal.is_outside() && !self.is_bracketed
    }

    /// Goes on after a line of words, which counts as one word.
    pub fn pass_prose(&mut self) {
        (self.gap, self.closers, self.words) = (Gap::End, 0, self.words + 1);
    }

    /// Goes on after whole rows, and returns what stood before them.
    pub fn pass_rows(&mut self) -> Gap {
        self.closers = 0;
        std::mem::take(&mut self.gap)
    }

    fn add(&mut self, token: Token<'t>, emit: &mut dyn FnMut(Row)) {
        match token {
            Token::Cells(text)
                if text.len() >= SHORTEST_DAMAGED_GRID
                    && !has_zero_decimals(text)
                    && !text.contains("e+") =>
            {
                self.end_row(emit);
                self.push_cell(text);
                return self.end_row(emit);
            }
            Token::Cells(text) => {
                self.delimiter = None;
                self.line.cells += 1;
                return self.push_cell(text);
            }
            Token::Delimiter(mark, is_spaced) => return self.push_delimiter(mark, is_spaced),
            // Indented JSON has one cell and a comma on each line.
            Token::LineEnd { .. }
                if self.line.cells == 1
                    && self.delimiter.is_some_and(|(mark, _)| mark == b',')
                    && !self.tokens.is_empty() =>
            {
                return self.line.cells = 0;
            }
            Token::Word(_) | Token::RowLabel(_) | Token::Mark => {
                // This stands where the next cell would, so that cell is not empty.
                self.delimiter = None;
                if matches!(token, Token::Word(_)) && self.are_numbers_in_sentence() {
                    self.tokens.clear();
                }
                self.end_row(emit);
            }
            _ => self.end_row(emit),
        }
        match token {
            Token::Word(word) => {
                self.held.iter_mut().for_each(|row| row.is_before_prose = self.closers == 0);
                self.release(emit);
                let since = &mut self.line.words_since_announcement;
                *since =
                    if announces_answer(word) { Some(0) } else { since.map(|words| words + 1) };
                (self.line.has_word, self.line.is_interrupted, self.words) =
                    (true, true, self.words + 1);
            }
            Token::Mark | Token::Open(_) => {
                self.line.is_interrupted |= token == Token::Mark;
                self.release(emit);
            }
            Token::Close => {
                self.closers += 1;
                self.widen(if self.closers > 1 && !self.line.is_interrupted {
                    Gap::End
                } else {
                    Gap::None
                });
            }
            Token::Frame => self.widen(Gap::Frame),
            Token::BlockEnd => {
                self.release(emit);
                self.widen(Gap::Space);
                self.line = Line::default();
            }
            Token::LineEnd { is_empty } => {
                self.release(emit);
                let line = std::mem::take(&mut self.line);
                if line.has_word && !line.has_row {
                    (self.gap, self.closers) = (Gap::End, 0);
                } else if is_empty {
                    self.widen(Gap::Space);
                }
            }
            _ => {}
        }
    }

    /// Before a word, whether the cells so far are only a few numbers that a sentence mentions.
    fn are_numbers_in_sentence(&self) -> bool {
        let bytes = || self.tokens.iter().map(|token| token.len()).sum::<usize>();
        self.line.has_word && bytes() <= MOST_BYTES_IN_SENTENCE
    }

    fn push_cell(&mut self, text: &'t str) {
        let start = if self.tokens.is_empty() { self.at } else { self.place.start };
        self.place = start..self.at;
        match self.tokens.len().cmp(&MAX_TEXT_CELLS) {
            // A packed grid is wrong long before it has so many cells.
            Ordering::Less => self.tokens.push(&text[..text.floor_char_boundary(MAX_TEXT_CELLS)]),
            Ordering::Equal => self.tokens.push(Lost::Length.text()),
            Ordering::Greater => {}
        }
    }

    fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn push_delimiter(&mut self, mark: u8, is_spaced: bool) {
        let starts_line =
            self.line.cells == 0 && !self.line.has_row && !self.line.has_word && self.closers == 0;
        let is_first_field =
            mark == b',' && self.tokens.is_empty() && (starts_line || self.literal.is_in_row());
        // Two bars with nothing between them are one heavy bar.
        let encloses_blank = self
            .delimiter
            .is_some_and(|(last, was_spaced)| last == mark && (was_spaced || mark != b'|'));
        if encloses_blank || is_first_field && self.delimiter.is_none() {
            self.push_cell("");
        }
        self.delimiter = Some((mark, is_spaced));
    }

    fn release(&mut self, emit: &mut dyn FnMut(Row)) {
        if let Some(row) = self.held.take() {
            emit(row);
        }
    }

    #[inline]
    fn end_row(&mut self, emit: &mut dyn FnMut(Row)) {
        let may_end_in_blank = self.delimiter.take().is_some_and(|(mark, _)| mark != b'|');
        if !self.tokens.is_empty() {
            self.end_cells(may_end_in_blank, emit);
        }
    }

    fn end_cells(&mut self, may_end_in_blank: bool, emit: &mut dyn FnMut(Row)) {
        let mut tokens = std::mem::take(&mut self.tokens);
        // A number in a sentence is no row, and neither is a stray comma.
        let is_in_sentence = self.line.has_word && !self.literal.is_in_row();
        let is_lone =
            matches!(tokens[..], [only] if only.is_empty() || is_in_sentence && only.len() < 4);
        if !is_lone {
            let word_len = commonest(tokens.iter().map(|token| token.len())).unwrap_or(0);
            let is_long = word_len > 3
                && word_len * tokens.len() > MAX_PACKED_ORDER
                && word_len + 1 >= tokens.len();
            let are_rows = (is_long || word_len > 2 && Some(word_len) == self.order)
                && !tokens.iter().any(|token| has_zero_decimals(token));
            for tokens in tokens.chunks(if are_rows { 1 } else { tokens.len() }) {
                self.release(emit);
                let (cells, is_packed) = self.cells(tokens);
                let line = &mut self.line;
                self.held = Some(Row {
                    cells,
                    place: self.place.clone(),
                    is_packed,
                    gap: std::mem::take(&mut self.gap),
                    is_joined: line.has_row && !line.is_interrupted,
                    is_after_prose: line.has_word || line.has_row && line.is_interrupted,
                    is_before_prose: false,
                    is_announced: line.words_since_announcement.is_some_and(|words| words <= 2),
                    is_bracketed: self.is_bracketed,
                    is_in_literal: self.literal.is_in_row(),
                    starts_empty: tokens[0].is_empty(),
                    may_end_in_blank,
                });
                (line.has_row, line.is_interrupted, self.closers) = (true, false, 0);
                line.words_since_announcement = None;
            }
        }
        tokens.clear();
        self.tokens = tokens;
    }

    /// The cells of a row, and whether they were packed.
    fn cells(&self, tokens: &[&str]) -> (Cells, bool) {
        let (alphabet, mut cells) = (self.alphabet, Cells::default());
        let len = |token: &str| token.chars().count();
        let (&last, others) = tokens.split_last().unwrap_or((&"", &[]));
        let is_whole = |cells: usize| match (others.first(), self.order) {
            (Some(first), _) => cells == len(first),
            (None, Some(order)) => cells == order || cells == order * order,
            (None, None) => cells >= 16 && cells.isqrt().pow(2) == cells,
        };
        // The full stop of a sentence is no blank. That shows in the length, or in other blanks.
        let has_zero_blanks = |rest: &str| {
            rest.len() >= SMALLEST_EVIDENT_ORDER
                && rest.contains('0')
                && !rest.contains('.')
                && alphabet.code("0") == BLANK
        };
        let is_without_stop =
            |rest: &&str| has_zero_blanks(rest) || is_whole(len(rest)) && !is_whole(len(last));
        let rest = last.strip_suffix('.').filter(|rest| !rest.is_empty());
        let last = rest.filter(is_without_stop).unwrap_or(last);
        let tokens = || others.iter().copied().chain([last]);
        let most = self.order.unwrap_or(0).max(others.len() + 1);
        let is_cell = |token: &str| match alphabet.code(token) {
            BLANK => token.contains(char::is_alphabetic),
            code => {
                usize::from(code) <= most && !others.is_empty()
                    || has_zero_decimals(token) && len(token) != most
            }
        };
        let is_packed = len(last) > 1
            && others.iter().all(|token| len(token) == len(last))
            && (alphabet.is_numeric() || !self.literal.is_in_row())
            && !tokens().all(is_cell);
        let order = self.order.unwrap_or(MAX_PACKED_ORDER);
        tokens().for_each(|token| {
            if is_packed {
                alphabet.push_packed(token, order, &mut cells)
            } else if self.is_bracketed && missing::is_null(token) && alphabet.code(token) == WORD {
                cells.push_blank()
            } else {
                alphabet.push(token, &mut cells)
            }
        });
        (cells, is_packed)
    }
}
