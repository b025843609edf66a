//! Finds the prefixes of rows in free text, where only the next line can show that words are one.
//!
//! ```text
//! I tried 2 4 1 3.        a sentence, since the next line starts in another way
//! Row 1 is 4, 2, 1, 3.    a prefix and a row
//! Row 2 is 1, 3, 4, 2.
//! ```

use crate::grid::line::cut::Cut;
use crate::grid::line::look::is_frame;
use crate::grid::line::prefix::{Prefix, with_spaces_before};
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::signs;
use crate::grid::text::Lead;
use crate::text::trim;

/// The next row may stand under a frame, and under empty lines on both sides of that.
const LINES_AHEAD: usize = 4;

/// What the rows of the current grid stand behind.
#[derive(Default)]
enum Start {
    #[default]
    None,
    Same(Prefix),
    /// Words that differ, but each name a row, as `The first row is` does.
    RowNames,
    /// Each row has a label of its own.
    Labels,
}

#[derive(Default)]
pub struct Prefixes {
    start: Start,
    /// In a log, the last prefix is known again even before a lone row, which is a grid cut short.
    remembers: bool,
    last: Option<Prefix>,
}

/// A line without what stands before its row.
pub struct Bare {
    pub text: String,
    pub lead: Lead,
}

impl Prefixes {
    pub fn new(remembers: bool) -> Self {
        Self { remembers, ..Self::default() }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.start, Start::None)
    }

    /// Takes the next line. Returns whether it ends the grid above by starting in another way,
    /// and the line without its prefix if it has one. `is_in_grid` if that grid still lacks rows.
    pub fn take(
        &mut self,
        line: &str,
        below: impl Iterator<Item = String>,
        is_in_grid: bool,
        vocabulary: Vocabulary,
    ) -> (bool, Option<Bare>) {
        let bare = self.start.bare(line, vocabulary);
        // `INFO: Row 1 is 4 2` has the prefix `INFO:`, but may start a grid with a longer one.
        let goes_on = match &bare {
            Some(bare) => behind_words(&bare.text, vocabulary).is_none(),
            None => is_between_rows(line, vocabulary),
        };
        if goes_on {
            return (false, bare);
        }
        let start = Start::at(line, below, is_in_grid, vocabulary)
            .or_else(|| self.remembered(line, vocabulary));
        if start.is_none() && bare.is_some() {
            return (false, bare);
        }
        let earlier = std::mem::replace(&mut self.start, start.unwrap_or_default());
        let is_new = match (&earlier, &self.start) {
            (Start::None, Start::None) => false,
            (Start::RowNames, _) | (_, Start::RowNames) => !is_in_grid,
            _ => true,
        };
        if let Start::Same(prefix) = earlier {
            self.last = self.remembers.then_some(prefix);
        }
        (is_new, self.start.bare(line, vocabulary))
    }

    fn remembered(&self, line: &str, vocabulary: Vocabulary) -> Option<Start> {
        let last = self.last.as_ref()?;
        (Prefix::new(behind_words(line, vocabulary)?.prefix) == *last)
            .then(|| Start::Same(last.clone()))
    }
}

impl Start {
    fn at(
        line: &str,
        below: impl Iterator<Item = String>,
        is_in_grid: bool,
        vocabulary: Vocabulary,
    ) -> Option<Self> {
        let cut = behind_words(line, vocabulary)?;
        let prefix = Prefix::new(cut.prefix);
        let is_solid = |line: &String| {
            !is_between_rows(prefix.blank_out(line).as_ref().unwrap_or(line), vocabulary)
        };
        let next = below.take(LINES_AHEAD).find(is_solid).unwrap_or_default();
        let next = Cut::of(&next, vocabulary).filter(|next| next.has_prefix(vocabulary));
        let is_field = without_delimiter(cut.row).len() < cut.row.len();
        let is_next = |is_alike: &dyn Fn(&Cut) -> bool| next.as_ref().is_some_and(is_alike);
        if !is_field && is_next(&|next| Prefix::new(next.prefix) == prefix) {
            Some(Self::Same(prefix))
        } else if cut.may_be_label() && is_next(&|next| next.may_be_label()) {
            Some(Self::Labels)
        } else {
            let has_neighbour =
                is_in_grid || is_next(&|next| next.names_row() && next.width == cut.width);
            (is_named_row(&cut) && has_neighbour).then_some(Self::RowNames)
        }
    }

    fn bare(&self, line: &str, vocabulary: Vocabulary) -> Option<Bare> {
        let keep: fn(&Cut) -> bool = match self {
            Self::None => return None,
            Self::Same(prefix) => {
                return Some(Bare { text: prefix.blank_out(line)?, lead: Lead::of(prefix) });
            }
            Self::RowNames => is_named_row,
            Self::Labels => |cut| cut.may_be_label(),
        };
        let cut = behind_words(line, vocabulary).filter(keep)?;
        Some(Bare { text: with_spaces_before(line, without_delimiter(cut.row)), lead: Lead::Label })
    }
}

/// `Row 1 lacks 2, 3 so far` names a row too, but goes on as a sentence.
fn is_named_row(cut: &Cut) -> bool {
    cut.names_row() && !cut.after.contains(char::is_alphabetic)
}

/// The line cut before its row, if words stand there that could be a prefix.
fn behind_words<'t>(line: &'t str, vocabulary: Vocabulary) -> Option<Cut<'t>> {
    // Most rows have nothing but cells, and cutting them would double the work.
    let is_in_plain_row = |byte: u8| byte.is_ascii_digit() || b" ,|._".contains(&byte);
    if line.bytes().all(is_in_plain_row) {
        return None;
    }
    Cut::of(line, vocabulary).filter(|cut| cut.has_words && cut.has_prefix(vocabulary))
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
