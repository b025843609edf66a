//! The lines of a free text that are meant as clues, as under a pasted grid or in a prompt.

use gridcheck::Clue;

use super::clues::{has_clue, may_have_cell};
use crate::text;

/// What people call kinds of clue, beside the names that the notation has.
const USUAL_NAMES: [&str; 6] = ["thermo", "thermometer", "killer", "kropki", "dot", "sign"];
/// `killer cage 9 r1c1 r1c2` has two words before its cells. A line with many more is a sentence.
const MOST_LEADING_WORDS: usize = 3;

/// The lines need not parse. A mistyped clue has to be an error, and must not pass for prose.
pub fn of_text(text: &str) -> Vec<&str> {
    let lines = text::split_lines(text).filter(|line| may_have_cell(line) && !is_comment(line));
    let mut lines = Vec::from_iter(lines.map(without_lead));
    let is_sure = |line: &str| has_clue(line) || Parts::of(line).is_written_like_clue();
    // Beside a clue, a line that only starts like one is taken for one too.
    let has_any = lines.iter().any(|line| is_sure(line));
    lines.retain(|line| has_any && (is_sure(line) || Parts::of(line).starts_like_clue()));
    lines
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// A line without its bullet or number, a title such as `Clue 1:`, quotes and a full stop.
fn without_lead(line: &str) -> &str {
    let is_lead = |letter: char| letter.is_ascii_digit() || "-*•.) ".contains(letter);
    let is_title = |(title, _): &(&str, &str)| {
        let is_one_word = title.chars().all(char::is_alphabetic);
        is_one_word && !names_kind(title) || title.to_lowercase().contains("clue")
    };
    let line = line.trim().trim_start_matches(is_lead);
    let line = line.split_once(':').filter(is_title).map_or(line, |(_, rest)| rest);
    line.trim_end_matches(['.', ',']).trim_matches([' ', '`', '"', '\'', '*'])
}

/// `not` and `or` only join clues, and are common in prose.
fn names_kind(word: &str) -> bool {
    let kinds = Clue::KINDS.iter().filter(|kind| !["not", "or"].contains(kind));
    kinds.chain(&USUAL_NAMES).any(|kind| kind.eq_ignore_ascii_case(word))
}

/// What a line is made of, up to any comment or second clue.
struct Parts<'l> {
    line: &'l str,
    /// The words before the first cell.
    lead: Vec<&'l str>,
    /// Whether a number stands before the first cell.
    has_number: bool,
    cells: usize,
    /// Whether words follow the first cell, as in `so r1c1 is 5`.
    has_later_words: bool,
}

impl<'l> Parts<'l> {
    fn of(line: &'l str) -> Self {
        let line = line.split(['#', ';']).next().unwrap_or_default();
        let tokens = Vec::from_iter(line.split(|letter: char| !letter.is_alphanumeric()));
        let first_cell = tokens.iter().position(|token| is_cell(token)).unwrap_or(tokens.len());
        let (before, after) = tokens.split_at(first_cell);
        // `cage9` is a word and a number.
        let words = before.iter().map(|token| token.trim_matches(char::is_numeric));
        let is_word = |token: &&str| !is_cell(token) && token.contains(char::is_alphabetic);
        Self {
            line,
            lead: words.filter(|word| !word.is_empty() && *word != "not").collect(),
            has_number: before.iter().any(|token| token.contains(char::is_numeric)),
            cells: after.iter().filter(|token| is_cell(token)).count(),
            has_later_words: after.iter().any(is_word),
        }
    }

    fn is_written_like_clue(&self) -> bool {
        let is_list = self.cells > 1 && !self.has_later_words;
        match self.lead[..] {
            // `r1c1 < r1c2`, `r1c1 + r1c2 = 9`
            [] => is_list && self.line.contains(['<', '>', '+']),
            // `cage: 9 r1c1 and r1c2`, `less (r1c1, r1c2)`
            [word] if names_kind(word) => is_list || self.has_number && self.cells > 0,
            // `cgae 9 r1c1 r1c2` or `lses r1c1 r1c2`, but not `Check r1c1, r1c2` or `Row 1: r1c1 r1c2`
            [word] => {
                let may_be_kind = self.has_number || word.starts_with(char::is_lowercase);
                is_list && may_be_kind && !self.line.contains([':', '='])
            }
            // `killer cage 9 r1c1 r1c2`, or `cage 9 rlc1 r1c2` with a slip in its first cell
            _ => {
                let is_brief = self.lead.len() <= MOST_LEADING_WORDS && !self.has_later_words;
                let has_cells = is_list || self.has_number && self.cells > 0;
                is_brief && has_cells && self.lead.iter().any(|word| names_kind(word))
            }
        }
    }

    /// One word and then cells, or a sign between cells.
    fn starts_like_clue(&self) -> bool {
        let has_sign = self.lead.is_empty() && self.line.contains(['<', '>']);
        self.cells > 0 && (self.lead.len() == 1 || has_sign)
    }
}

/// Such as `r1c2`.
fn is_cell(token: &str) -> bool {
    let place = token.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    place.is_some_and(|(row, column)| {
        row.parse::<u64>().is_ok() && column.starts_with(|own: char| own.is_ascii_digit())
    })
}
