//! Cuts a plain line into its runs of cells, its words and its brackets.

use super::split::is_gap;
use super::timestamp;
use super::vocabulary::{Vocabulary, leading};
use crate::cell::missing::is_error_value;
use crate::cell::number::{has_zero_decimals, is_number};
use crate::cell::{BLANK, WORD};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'t> {
    /// Cells with their separators, such as `| 4 | 2 |`.
    Cells(&'t str),
    Word(&'t str),
    /// A bullet, a number in a list, or `Row 1:`.
    Label,
    /// Ends a run of cells without being a word, as a tick or an arrow does.
    Mark,
    /// An opening bracket of this kind.
    Open(char),
    Close,
    /// Ends a row inside a line, as the `;` does in `1 2; 2 1`.
    RowEnd,
}

/// What is taken for a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taken {
    /// What looks like one, as in a sentence.
    ByLook,
    /// Words too, as in the rows of a nested list.
    WordsToo,
    /// All but brackets and the ends of rows, as in a text that holds nothing but a grid.
    All,
}

pub struct Parts<'t, 'a> {
    line: &'t str,
    /// Where the next part starts.
    pub at: usize,
    /// It may change from one part to the next.
    pub taken: Taken,
    vocabulary: Vocabulary<'a>,
    semicolons_end_rows: bool,
    has_word: bool,
    /// The line has had a cell or a bracket.
    has_cell: bool,
}

impl<'t> Iterator for Parts<'t, '_> {
    type Item = Part<'t>;

    fn next(&mut self) -> Option<Part<'t>> {
        let start = self.at;
        let first = self.after_separators(start);
        let (part, len) = self.piece(first, false)?;
        self.at = first + len;
        self.has_word |= matches!(part, Part::Word(_));
        if !matches!(part, Part::Cells(_)) {
            self.has_cell |= matches!(part, Part::Open(_));
            return Some(part);
        }
        self.has_cell = true;
        loop {
            self.at = self.after_separators(self.at);
            match self.piece(self.at, true) {
                Some((Part::Cells(_), len)) => self.at += len,
                _ => return Some(self.run(start)),
            }
        }
    }
}

impl<'t, 'a> Parts<'t, 'a> {
    pub fn new(line: &'t str, vocabulary: Vocabulary<'a>, taken: Taken) -> Self {
        let semicolons_end_rows = semicolons_end_rows(line);
        Self {
            line,
            at: 0,
            taken,
            vocabulary,
            semicolons_end_rows,
            has_word: false,
            has_cell: false,
        }
    }

    /// What comes after a run of cells.
    pub fn peek(&self) -> Option<Part<'t>> {
        self.piece(self.after_separators(self.at), true).map(|(part, _)| part)
    }

    /// The cells from `start` to here.
    fn run(&mut self, start: usize) -> Part<'t> {
        let run = &self.line[start..self.at];
        let is_letter = |letter: char| letter.is_ascii_alphabetic() && self.is_no_cell(letter);
        if self.taken == Taken::ByLook && run.chars().all(|c| is_letter(c) || self.is_separator(c))
        {
            self.has_word = true;
            return Part::Word(run);
        }
        // The comma in `So, 1 2` belongs to the word, while that in `[,2]` follows an empty cell.
        if start == 0 || self.line[..start].ends_with(['[', '(', '{']) {
            return Part::Cells(run);
        }
        let run = run.trim_start_matches(' ');
        Part::Cells(run.strip_prefix([',', ';', '&', '\t']).unwrap_or(run))
    }

    fn is_separator(&self, letter: char) -> bool {
        is_gap(letter) || matches!(letter, ',' | '&') || letter == ';' && !self.semicolons_end_rows
    }

    fn after_separators(&self, at: usize) -> usize {
        self.line.len() - self.line[at..].trim_start_matches(|c| self.is_separator(c)).len()
    }

    fn is_no_cell(&self, letter: char) -> bool {
        !self.vocabulary.are_cells(letter.encode_utf8(&mut [0; 4]))
    }

    /// The one word or sign at this byte, and its length. `is_in_run` if a cell comes right before it.
    fn piece(&self, at: usize, is_in_run: bool) -> Option<(Part<'t>, usize)> {
        let rest = &self.line[at..];
        let letter = rest.chars().next()?;
        let part = match letter {
            '[' | '(' | '{' => Part::Open(letter),
            ']' | ')' | '}' => Part::Close,
            // Two slashes start a comment.
            '/' if rest.starts_with("//") && self.taken != Taken::All => {
                return Some((Part::Mark, 2));
            }
            ';' | '/' => Part::RowEnd,
            _ if self.taken == Taken::All => Part::Cells(rest),
            _ => return Some(self.word_or_sign(rest, letter, is_in_run)),
        };
        Some((part, letter.len_utf8()))
    }

    fn word_or_sign(&self, rest: &'t str, letter: char, is_in_run: bool) -> (Part<'t>, usize) {
        if matches!(rest.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9', b' ' | b',', ..]) {
            return (Part::Cells(rest), 1);
        }
        let may_be_label = !self.has_word && self.taken == Taken::ByLook;
        if may_be_label && let Some(len) = self.vocabulary.row_label(rest, !self.has_cell) {
            return (Part::Label, len);
        }
        if let Some(len) = timestamp::length(rest) {
            return (Part::Word(&rest[..len]), len);
        }
        if letter == '#' && is_error_value(rest) {
            return (Part::Cells(rest), rest.find(|c| self.is_separator(c)).unwrap_or(rest.len()));
        }
        if !self.vocabulary.is_word_part(letter) {
            return (Part::Mark, letter.len_utf8());
        }
        let (word, after) = rest.split_at(self.word_len(rest).max(letter.len_utf8()));
        let part = match self.kind_of_word(word, after, is_in_run) {
            Part::Word(_) if self.taken == Taken::WordsToo => Part::Cells(word),
            part => part,
        };
        (part, word.len())
    }

    fn kind_of_word(&self, word: &'t str, after: &str, is_in_run: bool) -> Part<'t> {
        let Vocabulary { alphabet, .. } = self.vocabulary;
        if self.vocabulary.is_surely_word(word) {
            return Part::Word(word);
        }
        let is_before_word = || {
            let next = after.strip_prefix(' ').unwrap_or_default().trim_start_matches(' ');
            leading(next, 2, char::is_alphabetic).chars().count() == 2
        };
        let are_blanks = word.chars().all(|letter| alphabet.packed_code(letter) == BLANK);
        let is_arrow = word.ends_with(['-', '=']) && after.starts_with('>');
        match word {
            _ if is_arrow => Part::Mark,
            "-" if is_before_word() => Part::Mark,
            // The dash in `INFO - 4 2 1 3` is no cell.
            "-" if !is_in_run && !are_blanks && self.is_after_word(word) => Part::Mark,
            "+" | "=" | "#" if !are_blanks => Part::Mark,
            _ if is_stroke(word) && !are_blanks => Part::Mark,
            _ if is_fraction(word) => Part::Word(word),
            _ if self.vocabulary.are_cells(word) || is_joined_by_hyphens(word) => Part::Cells(word),
            _ if self.is_letter_among_cells(word, is_in_run) && !is_before_word() => {
                Part::Cells(word)
            }
            _ => Part::Word(word),
        }
    }

    /// Whether a word or a row's name stands right before this slice of the line.
    fn is_after_word(&self, slice: &str) -> bool {
        let start = slice.as_ptr().addr() - self.line.as_ptr().addr();
        self.line[..start].trim_end().ends_with(char::is_alphanumeric)
    }

    /// A lone letter is a label or a cell, right or wrong. In a sentence only a capital is, so
    /// that the `a` of `a 4 x 4 grid` stays a word.
    fn is_letter_among_cells(&self, word: &str, is_in_run: bool) -> bool {
        let letter = word.strip_suffix('.').filter(|_| is_in_run).unwrap_or(word);
        match letter.as_bytes() {
            [b'A'..=b'Z'] => self.vocabulary.alphabet.code(letter) == WORD,
            [b'a'..=b'z'] => !self.has_word,
            _ => false,
        }
    }

    fn word_len(&self, rest: &str) -> usize {
        let plain = rest.bytes().take(16).take_while(u8::is_ascii_alphanumeric).count();
        if rest.as_bytes().get(plain) == Some(&b' ') {
            return plain;
        }
        let Vocabulary { alphabet, .. } = self.vocabulary;
        // Chinese, Japanese and Thai put no space between a word and a number.
        let is_unspaced = |letter: char| {
            let has_no_case =
                letter.is_alphabetic() && !letter.is_lowercase() && !letter.is_uppercase();
            has_no_case && alphabet.is_numeric() && alphabet.packed_code(letter) != BLANK
        };
        let starts_unspaced = rest.starts_with(is_unspaced);
        let is_drawn = rest.bytes().take(2).all(|byte| b"-+=".contains(&byte));
        let ends_word = |letter: char| {
            !self.vocabulary.is_word_part(letter)
                || letter == '=' && !is_drawn
                || is_unspaced(letter) != starts_unspaced
        };
        rest.find(ends_word).unwrap_or(rest.len())
    }
}

/// Semicolons end rows in `1 2; 2 1`, and part cells in `1;2` and in `1,0;2,0`.
fn semicolons_end_rows(line: &str) -> bool {
    let Some((first, rest)) = line.split_once(';') else { return false };
    let is_one_cell = |field: &&str| {
        let field = field.trim_matches(|letter| is_gap(letter) || "[](){},".contains(letter));
        !field.contains([' ', ',', '\t']) || has_zero_decimals(&field.replace(',', "."))
    };
    let later = rest.split(';').filter(|field| field.contains(char::is_alphanumeric));
    match later.clone().count() {
        0 => !is_one_cell(&first),
        count => 2 * later.filter(is_one_cell).count() <= count,
    }
}

/// Whether a word is a piece of a frame, such as `--+--`.
fn is_stroke(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| b"-+=.".contains(&byte)) && !word.ends_with("..")
}

/// `0.3333333333` is a number. With 16 characters, or very many, it may be a puzzle with one blank.
fn is_fraction(word: &str) -> bool {
    let number = word.strip_suffix('.').unwrap_or(word);
    let has_length = matches!(number.len(), 10..=15 | 17..=24);
    let has_point = number.contains('.') && !number.contains(['e', 'E']);
    has_length && has_point && is_number(number) && !has_zero_decimals(number)
}

/// Whether a word is such as `4-2-1-3`.
pub fn is_joined_by_hyphens(word: &str) -> bool {
    let mut digits = word.strip_suffix('.').unwrap_or(word).split('-');
    word.contains('-') && digits.all(|digit| matches!(digit.as_bytes(), [b'0'..=b'9']))
}
