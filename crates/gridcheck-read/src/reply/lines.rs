//! Walks through the lines of free text, and hands their rows and gaps to `grids`.

use super::grids::Grids;
use super::prefixes::{Bare, Prefixes, is_between_rows, one_row_a_line};
use super::prose;
use crate::grid::fast::Square;
use crate::grid::line::markup::{self, Place};
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::signs;
use crate::grid::text::{Item, Lead, Rows};
use crate::text::{after_line_end, first_line, split_lines};

/// Both find the same grids, but the fast path counts the words of a line only roughly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Path {
    Fast,
    General,
}

struct Walk<'t, 'a> {
    text: &'t str,
    vocabulary: Vocabulary<'a>,
    prefixes: Prefixes,
    rows: Rows<'a>,
    grids: Grids<'a>,
}

/// Returns the number of words.
pub fn read<'a>(text: &str, vocabulary: Vocabulary<'a>, grids: Grids<'a>, path: Path) -> usize {
    let rows = Rows::new(vocabulary, Place::Prose);
    let mut walk = Walk { text, vocabulary, prefixes: Prefixes::new(grids.takes_all), rows, grids };
    let mut at = 0;
    while at < text.len() {
        let after_plain = if path == Path::Fast { walk.plain_lines(at) } else { None };
        at = after_plain.unwrap_or_else(|| walk.any_line(at));
    }
    walk.rows.finish(&mut |item| walk.grids.add(item));
    walk.grids.spoil(walk.rows.signs.take_stray());
    walk.grids.add(Item::End);
    walk.rows.words
}

impl Walk<'_, '_> {
    /// Takes an empty line, a line of plain prose or a plain square, and returns where it ends.
    fn plain_lines(&mut self, at: usize) -> Option<usize> {
        let (text, vocabulary) = (self.text, self.vocabulary);
        (self.rows.is_idle() && self.prefixes.is_idle()).then_some(())?;
        if let Some(end) = after_line_end(text.as_bytes(), at) {
            self.rows.pass_gap();
            self.grids.add(Item::Gap);
            return Some(end);
        }
        if let Some(line) = prose::line(&text[at..], vocabulary) {
            return Some(at + self.pass_prose(line));
        }
        let square = Square::at(text.as_bytes(), at, vocabulary)?;
        let (end, rest) = (square.end, &text[square.end..]);
        // No further row may follow.
        let below = prose::line(rest, vocabulary);
        let is_whole = below.is_some() || after_line_end(rest.as_bytes(), 0).is_some();
        (is_whole && self.grids.add_square(square)).then_some(())?;
        self.rows.pass(0);
        Some(end + below.map_or(0, |line| self.pass_prose(line)))
    }

    /// Returns the length of the line.
    fn pass_prose(&mut self, line: prose::Line) -> usize {
        self.rows.pass(line.words);
        self.grids.add(Item::End);
        line.len
    }

    /// Takes the line that starts at this byte, and returns where the next one starts.
    fn any_line(&mut self, at: usize) -> usize {
        let (line, rest) = first_line(&self.text[at..]);
        let alphabet = self.vocabulary.alphabet;
        let plain = markup::plain(line, Place::Prose, alphabet);
        let plain = one_row_a_line(&plain, self.vocabulary).map_or(plain, Into::into);
        let mut lines = markup::lines(&plain);
        while let Some(line) = lines.next() {
            let later = split_lines(rest).flat_map(|line| {
                Vec::from_iter(
                    markup::lines(&markup::plain(line, Place::Prose, alphabet)).map(String::from),
                )
            });
            self.plain_line(line, at, lines.clone().map(String::from).chain(later));
        }
        self.text.len() - rest.len()
    }

    fn plain_line(&mut self, line: &str, at: usize, below: impl Iterator<Item = String>) {
        let Self { vocabulary, rows, grids, .. } = self;
        // The rows of a nested list have no prefixes.
        let (is_new, bare) = match rows.is_in_list() {
            true => (false, None),
            false => self.prefixes.take(line, below, grids.is_in_grid(), *vocabulary),
        };
        let (line, lead) =
            bare.as_ref().map_or((line, Lead::None), |Bare { text, lead }| (text, *lead));
        if rows.signs.is_waiting() && !may_follow_signs(line, grids.is_in_grid(), *vocabulary) {
            grids.spoil(rows.signs.take_stray());
        }
        if is_new {
            rows.finish(&mut |item| grids.add(item));
            grids.end_at_new_prefix(lead);
        }
        rows.read(line, at, lead, grids.is_in_grid(), &mut |item| grids.add(item));
    }
}

/// Signs between two rows wait for the lower one.
fn may_follow_signs(line: &str, is_in_grid: bool, vocabulary: Vocabulary) -> bool {
    signs::is_row(line, vocabulary.alphabet) || is_in_grid && is_between_rows(line, vocabulary)
}
