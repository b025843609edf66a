//! Cuts a line into its row and what stands around that.

use std::borrow::Cow;

use super::packed::{is_packed, letters, push_row};
use super::parts::{Part, Parts, Taken};
use super::split::{Splitter, is_gap};
use super::units::{Unit, named_unit};
use super::vocabulary::{SHORTEST_PACKED, Vocabulary};
use crate::cell::missing::is_error_value;
use crate::cell::{Cells, WORD, square_root};

/// A prefix is sought among so many bytes at the start of a line.
const REACH: usize = 256;

/// A line, cut before its longest run of cells.
pub struct Cut<'t> {
    pub prefix: &'t str,
    /// All after the prefix, and all after that run.
    pub row: &'t str,
    pub after: &'t str,
    /// How many cells the run has.
    pub width: usize,
    /// The prefix is more than a bullet, a sign or a row's name.
    pub has_words: bool,
}

impl<'t> Cut<'t> {
    /// `None` unless the line has a row, and only one. A whole grid on one line is no row.
    pub fn of(line: &'t str, vocabulary: Vocabulary) -> Option<Self> {
        let start = without_signs(&line[..line.floor_char_boundary(REACH)]);
        let mut parts = Parts::new(&start, vocabulary, Taken::ByLook);
        parts.at = barred_label_end(&start, vocabulary).unwrap_or(0);
        let (mut best, mut prefix_end, mut has_words) = (None::<Self>, parts.at, parts.at > 0);
        let mut is_after_row = false;
        while let Some(part) = parts.next() {
            match part {
                Part::Cells(run) => {
                    let width =
                        row_width(run, vocabulary).filter(|&width| width <= 1 || !is_after_row)?;
                    if width > best.as_ref().map_or(1, |best| best.width) {
                        let (prefix, row) = line.split_at(prefix_end);
                        best =
                            Some(Self { prefix, row, after: &line[parts.at..], width, has_words });
                    }
                    is_after_row = width > 1;
                }
                Part::Open(_) | Part::RowEnd => {}
                Part::Close if is_after_row => {}
                Part::Word(_) | Part::Close | Part::Label | Part::Mark => {
                    (prefix_end, is_after_row) = (parts.at, false);
                    has_words |= matches!(part, Part::Word(_) | Part::Close);
                }
            }
        }
        best
    }

    /// Whether what stands before the row can be a prefix.
    pub fn has_prefix(&self, Vocabulary { alphabet, .. }: Vocabulary) -> bool {
        let prefix = self.prefix.trim();
        let opened = prefix.matches(['[', '(', '{']).count();
        // In `{"grid": [1, 2]}` it is the start of a value.
        let is_in_value = opened > prefix.matches([']', ')', '}']).count() || prefix.contains('"');
        let has_error_value = prefix.split([' ', ',', ';', '\t']).any(is_error_value);
        let is_other = is_in_value
            || has_error_value
            || starts_with_cell(prefix)
            || named_unit(prefix) == Some(Unit::Other);
        alphabet.allows_prefixes() && !prefix.is_empty() && !is_other
    }

    pub fn names_row(&self) -> bool {
        named_unit(self.prefix) == Some(Unit::Row)
    }

    /// Whether words or a mark follow the row, as in `1 2 3 (ok)` and `1 2 3 ✓`.
    pub fn has_remark(&self) -> bool {
        self.after.contains(|letter: char| {
            letter.is_alphabetic() || !letter.is_ascii() && !is_gap(letter)
        })
    }

    /// Whether the prefix could be a label in a table: one word, or a field of its own.
    pub fn may_be_label(&self) -> bool {
        let is_field = self.row.trim_start_matches(' ').starts_with([',', ';', '\t', '|']);
        self.has_words && (is_field || !self.prefix.trim().contains(' '))
    }

    /// Whether the prefix is just the first field of a table's line, as `r1` is in `r1,4,2`.
    /// Then `margins` decides whether it is a label, as it does for any other first column.
    pub fn is_label_column(&self, line: &str, vocabulary: Vocabulary) -> bool {
        let alphabet = vocabulary.alphabet;
        // Under any labels, only a colon shows that a word is no cell.
        if alphabet.is_any() && self.has_words && !self.prefix.ends_with([':', '：']) {
            return true;
        }
        let row = self.row.trim_start_matches(' ');
        if row.starts_with([',', ';', '\t']) || line.trim_start().starts_with('|') {
            return true;
        }
        let label = self.prefix.trim();
        let is_one_word = label.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            && self.row.starts_with(' ');
        let is_spaced_row = row.split_whitespace().count() == self.width
            && !row.contains([',', ';', '[', '(', '{']);
        is_one_word
            && is_spaced_row
            && label.contains(char::is_numeric)
            && alphabet.code(label) == WORD
    }
}

/// Where the label ends in a line such as `| Day 3 | 4 | 2 |`, whose 3 is no cell.
fn barred_label_end(line: &str, vocabulary: Vocabulary) -> Option<usize> {
    let fields = line.trim_start().strip_prefix('|')?;
    let (label, _) = fields.split_once('|')?;
    let word = label.split_whitespace().next()?;
    let is_label =
        word.starts_with(char::is_alphabetic) && word.len() > 1 && !vocabulary.are_cells(word);
    is_label.then_some(line.len() - fields.len() + label.len())
}

/// `9 foo` starts with what may be a cell, while `9:` and `9 ->` number a row.
fn starts_with_cell(prefix: &str) -> bool {
    let first = prefix.split([' ', ',', ';', '\t', '<', '>']).next().unwrap_or_default();
    let is_cell = first.len() <= 3 && first.parse::<i32>().is_ok() || first == "_";
    is_cell && ![":", "：", "=", "->", "=>", "→"].iter().any(|mark| prefix.ends_with(mark))
}

/// The text with a space for each sign of a futoshiki that stands between two cells.
fn without_signs(text: &str) -> Cow<'_, str> {
    let is_cell = |letter: char| letter.is_ascii_digit() || "_.".contains(letter);
    let mut plain = Cow::from(text);
    for (at, _) in text.match_indices(['<', '>']) {
        if text[..at].trim_end().ends_with(is_cell)
            && text[at + 1..].trim_start().starts_with(is_cell)
        {
            plain.to_mut().replace_range(at..=at, " ");
        }
    }
    plain
}

/// How many cells a run has. `None` if it is a whole grid.
fn row_width(run: &str, Vocabulary { alphabet, order }: Vocabulary) -> Option<usize> {
    let mut tokens = Splitter::of_run(run, alphabet).tokens(run, REACH);
    tokens.pop_if(|last| last.is_empty());
    let is_packed = is_packed(&tokens, order, alphabet) && letters(&tokens) > 2;
    let width = if is_packed { letters(&tokens) } else { tokens.len() };
    let mut cells = Cells::default();
    push_row(&tokens, is_packed.then_some(width), alphabet, &mut cells);
    // A packed row of so many cells would have letters, for its symbols past 9.
    let is_packed_grid =
        is_packed && width >= SHORTEST_PACKED && !run.contains(char::is_alphabetic);
    let is_full = |side: usize| side > 3 && cells.blanks() == 0 && alphabet.fits(&cells, side);
    let is_grid =
        square_root(width).is_some_and(|side| is_full(side) || side > 1 && order == Some(side));
    (!is_packed_grid && !is_grid).then_some(width)
}
