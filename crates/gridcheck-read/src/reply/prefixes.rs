//! Finds the prefixes of rows in free text, where only the next line can show that words are one.
//!
//! ```text
//! I tried 2 4 1 3.        a sentence, since the next line starts in another way
//! Row 1 is 4, 2, 1, 3.    a prefix and a row
//! Row 2 is 1, 3, 4, 2.
//! ```

use crate::grid::line::look::is_frame;
use crate::grid::line::prefix::{Cut, Prefix, with_spaces_before};
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::signs;
use crate::grid::text::Lead;
use crate::text::trim;

/// The next row may stand under a frame, and under empty lines on both sides of that.
const LINES_AHEAD: usize = 4;

/// What the rows of the current grid stand behind.
#[derive(Default)]
pub enum Prefixes {
    #[default]
    None,
    Same(Prefix),
    /// Each row has a label of its own.
    Labels,
}

/// A line without what stands before its row.
pub struct Bare {
    pub text: String,
    pub lead: Lead,
}

impl Prefixes {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::None)
    }

    /// Takes the next line. Returns whether its rows start in another way than those above, and
    /// the line without its prefix if it has one.
    pub fn take(
        &mut self,
        line: &str,
        below: impl Iterator<Item = String>,
        vocabulary: Vocabulary,
    ) -> (bool, Option<Bare>) {
        let was_idle = self.is_idle();
        if let Some(bare) = self.bare(line, vocabulary) {
            return (false, Some(bare));
        }
        if is_between_rows(line, vocabulary) {
            return (false, None);
        }
        *self = Self::starting_at(line, below, vocabulary).unwrap_or_default();
        (!was_idle || !self.is_idle(), self.bare(line, vocabulary))
    }

    fn bare(&self, line: &str, vocabulary: Vocabulary) -> Option<Bare> {
        match self {
            Self::None => None,
            Self::Same(prefix) => {
                Some(Bare { text: prefix.blank_out(line)?, lead: Lead::of(prefix) })
            }
            Self::Labels => {
                let cut = behind_words(line, vocabulary).filter(Cut::may_be_label)?;
                Some(Bare {
                    text: with_spaces_before(line, without_delimiter(cut.row)),
                    lead: Lead::Label,
                })
            }
        }
    }

    fn starting_at(
        line: &str,
        below: impl Iterator<Item = String>,
        vocabulary: Vocabulary,
    ) -> Option<Self> {
        let cut = behind_words(line, vocabulary)?;
        let prefix = Prefix::new(cut.prefix);
        let is_solid = |line: &String| {
            !is_between_rows(prefix.blank_out(line).as_ref().unwrap_or(line), vocabulary)
        };
        let next = below.take(LINES_AHEAD).find(is_solid)?;
        let next_cut = behind_words(&next, vocabulary)?;
        let is_field = without_delimiter(cut.row).len() < cut.row.len();
        if Prefix::new(next_cut.prefix) == prefix && !is_field {
            return Some(Self::Same(prefix));
        }
        (cut.may_be_label() && next_cut.may_be_label()).then_some(Self::Labels)
    }
}

/// The line cut before its row, if words stand there that could be a prefix.
fn behind_words<'t>(line: &'t str, vocabulary: Vocabulary) -> Option<Cut<'t>> {
    // Most rows have nothing but cells, and cutting them would double the work.
    let is_in_plain_row = |byte: u8| byte.is_ascii_digit() || b" ,|._".contains(&byte);
    if line.bytes().all(is_in_plain_row) {
        return None;
    }
    Cut::of(line, vocabulary).filter(|cut| cut.has_words && cut.has_prefix())
}

/// A row without the delimiter that parts it from its label.
fn without_delimiter(row: &str) -> &str {
    row.trim_start_matches(' ').strip_prefix([',', ';', '\t', '&']).unwrap_or(row)
}

/// Whether a line may stand between two rows: an empty line, a frame, or the signs of a futoshiki.
pub fn is_between_rows(line: &str, Vocabulary { alphabet, .. }: Vocabulary) -> bool {
    trim(line).is_empty() || is_frame(line, alphabet) || signs::is_line_of_signs(line, alphabet)
}

/// Puts each row of `Row 1 is 4 2 1 3. Row 2 is…` on a line of its own. `None` for other lines.
pub fn one_row_a_line(line: &str, vocabulary: Vocabulary) -> Option<String> {
    let is_row_name =
        |rest: &str| matches!(rest.as_bytes(), [b'R' | b'r', b'o', b'w', b' ', b'0'..=b'9', ..]);
    let spaces = || line.match_indices(' ').map(|(at, _)| at);
    let starts_row =
        |&at: &usize| line[..at].ends_with(['.', ',', ';', ':']) && is_row_name(&line[at + 1..]);
    spaces().filter(starts_row).nth(1)?;
    behind_words(line, vocabulary).filter(|cut| cut.width > 3)?;
    let (mut lines, mut start) = (String::new(), 0);
    for end in spaces().filter(starts_row).chain([line.len()]) {
        lines.extend([line[start..end].trim_end_matches([',', ';']), "\n"]);
        start = end;
    }
    Some(lines)
}
