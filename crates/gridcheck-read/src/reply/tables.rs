//! Finds tables whose rows have words for labels. Token by token, such rows would read as sentences.

use std::ops::Range;

use super::steps;
use crate::batch::Reason;
use crate::cell::{Alphabet, Cells, Grid, WORD};
use crate::grid::lines::skip_reason;
use crate::grid::margins::{Reading, Table};
use crate::grid::split::{Separator, Splitter, Tokens};
use crate::limits::MAX_PACKED_ORDER;
use crate::options::Options;
use crate::text;

/// The margins of lines of about this width in free text, and the width of what is left.
pub fn choose(
    lines: &[Tokens],
    width: usize,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> (Reading, usize) {
    let table = Table {
        lines: lines.iter().map(|line| &line[..]).collect(),
        unbroken: lines.len(),
        width,
        is_cut: false,
        has_empty_rows: false,
        is_in_text: true,
        cell_words: &Default::default(),
        // Any grid in a text may be a puzzle.
        options: &Options { order, blanks_allowed: true, ..Options::new(alphabet) },
    };
    table.choose()
}

/// Each such table, with its place in the text.
pub fn find(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> impl Iterator<Item = (Range<usize>, Grid)> {
    // Two lines with two marks each are the least, and most texts have not even so many.
    let mut next = if count_marks(text) >= 4 { 0 } else { text.len() };
    std::iter::from_fn(move || {
        while next < text.len() {
            let start = next;
            let (block, separator, len) = block_at(&text[start..]);
            next += len;
            if let Some(grid) =
                separator.and_then(|separator| labelled_grid(&block, separator, order, alphabet))
            {
                return Some((start..next, grid));
            }
        }
        None
    })
}

/// How many of the bytes could part the cells of a table. It is written to be vectorised.
fn count_marks(text: &str) -> usize {
    let is_mark = |byte: u8| (byte == b'|') | (byte == b'\t') | (byte == b';') | (byte == b',');
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(is_mark(byte))).sum::<u8>();
    text.as_bytes().chunks(128).map(count).map(usize::from).sum()
}

/// The first lines that are split alike, what splits them, and their length in bytes.
fn block_at(text: &str) -> (Vec<&str>, Option<Separator>, usize) {
    let mut lines = text::lines(text.as_bytes()).scan(0, |start, (line, next)| {
        Some((&text[std::mem::replace(start, next)..][..line.len()], next))
    });
    let (first, mut len) = lines.next().unwrap_or_default();
    let count = |line: &str, mark: u8| {
        steps::add(line.len());
        line.bytes().filter(|&byte| byte == mark).count()
    };
    let splits = |&mark: &u8| first.as_bytes().contains(&mark) && count(first, mark) > 1;
    let has_marks = count_marks(first) > 1;
    let Some(mark) = b"|\t;,".iter().copied().take_while(|_| has_marks).find(splits) else {
        return (Vec::new(), None, len);
    };
    let (mut block, marks) = (vec![first], count(first, mark));
    for (line, next) in lines {
        match skip_reason(line) {
            Some(Reason::Frame) => {}
            _ if count(line, mark) == marks => block.push(line),
            _ => break,
        }
        len = next;
    }
    (block, Some(if mark == b'|' { Separator::Bars } else { Separator::Char(mark.into()) }), len)
}

fn labelled_grid(
    block: &[&str],
    separator: Separator,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Option<Grid> {
    let splitter = Splitter { separator, bracketed: false, labels: true };
    let last = splitter.tokens(
        block.last().filter(|_| (2..=MAX_PACKED_ORDER + 2).contains(&block.len()))?,
        MAX_PACKED_ORDER + 1,
    );
    // The tokens of the text serve where labels are numbers, and where cells have markup or brackets.
    let has_word_label = last[0].starts_with(char::is_alphabetic)
        && (alphabet.is_any() || alphabet.code(&last[0]) == WORD);
    (has_word_label && !block.iter().any(|line| line.contains(['*', '\\', '[', '{', '(', ':'])))
        .then_some(())?;
    let lines =
        Vec::from_iter(block.iter().map(|line| splitter.tokens(line, MAX_PACKED_ORDER + 1)));
    let (reading, _) = choose(&lines, last.len(), order, alphabet);
    let mut grid = Grid::default();
    for line in &lines[usize::from(reading.title) + usize::from(reading.header)..] {
        let mut row = Cells::default();
        line.iter().skip(1).for_each(|cell| alphabet.push(cell, &mut row));
        grid.push_row(&row);
    }
    let is_words = !alphabet.is_any() && 2 * grid.cells.words.len() > grid.cells.codes.len();
    (reading.row_labels && !is_words).then_some(grid)
}
