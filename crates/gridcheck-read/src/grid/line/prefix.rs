//! The text that stands before every row of a grid, such as `Row 1 is` or `INFO:root:`.

use super::cut::Cut;
use super::vocabulary::Vocabulary;
use crate::cell::commonest;

/// A prefix matches every text that differs from it only in its numbers and spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefix(String);

impl Prefix {
    /// The prefix of most rows among the lines, if they have one.
    pub fn of_most<'t>(
        lines: impl Iterator<Item = &'t str>,
        vocabulary: Vocabulary,
    ) -> Option<Self> {
        let cuts =
            Vec::from_iter(lines.filter_map(|line| Some((line, Cut::of(line, vocabulary)?))));
        let with_prefix = cuts.iter().filter(|(line, cut)| {
            cut.has_prefix(vocabulary) && !cut.is_label_column(line, vocabulary)
        });
        let patterns = Vec::from_iter(with_prefix.map(|(_, cut)| Self::new(cut.prefix)));
        let usual = commonest(patterns.iter().map(|pattern| &*pattern.0))?;
        let count = patterns.iter().filter(|pattern| pattern.0 == usual).count();
        (count > 1 && 2 * count > cuts.len()).then(|| Self(usual.into()))
    }

    pub fn new(text: &str) -> Self {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let bytes = runs.map(|run| if run[0].is_ascii_digit() { b'0' } else { run[0] });
        let pattern = Vec::from_iter(bytes.filter(|byte| !byte.is_ascii_whitespace()));
        Self(String::from_utf8_lossy(&pattern).into())
    }

    /// Whether a number after it may be a part of it, as 1 is in `Day 1,4,2,1,3`.
    pub fn may_end_in_number(&self) -> bool {
        self.0.ends_with(char::is_alphabetic) && !self.0.contains('0')
    }

    pub fn starts_with_bracket(&self) -> bool {
        self.0.starts_with('[')
    }

    pub fn contains(&self, letter: char) -> bool {
        self.0.contains(letter)
    }

    /// The line with spaces in place of the prefix, so that a futoshiki's signs keep their columns.
    pub fn blank_out(&self, line: &str) -> Option<String> {
        let mut rest = line;
        for wanted in self.0.chars() {
            rest = rest.trim_ascii_start();
            rest = match wanted {
                '0' => rest.strip_prefix(is_digit)?.trim_start_matches(is_digit),
                _ => rest.strip_prefix(wanted)?,
            };
        }
        Some(with_spaces_before(line, rest))
    }
}

/// A line with spaces in place of all but its end.
pub fn with_spaces_before(line: &str, end: &str) -> String {
    " ".repeat(line[..line.len() - end.len()].chars().count()) + end
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}
