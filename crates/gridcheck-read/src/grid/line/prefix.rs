//! The text that stands before every row of a grid, such as `Row 1 is` or `INFO:root:`.

use super::packed::{is_packed, letters, push_row};
use super::parts::{Part, Parts, Taken};
use super::split::Splitter;
use super::vocabulary::{SHORTEST_PACKED, Vocabulary};
use crate::cell::missing::is_error_value;
use crate::cell::{Cells, WORD, commonest, square_root};

/// A prefix is sought among so many bytes at the start of a line.
const REACH: usize = 256;

/// A prefix with any of these words stands before a column or a box, which is no row.
const OTHER_UNITS: [&str; 18] = [
    "col",
    "column",
    "box",
    "block",
    "subgrid",
    "quadrant",
    "region",
    "cage",
    "diagonal",
    "left",
    "right",
    "tl",
    "ul",
    "nw",
    "spalte",
    "colonne",
    "columna",
    "столбец",
];
/// The same in scripts without spaces.
const OTHER_UNIT_SIGNS: [char; 4] = ['列', '宫', '宮', '열'];

/// It stands for every text that is the same but for its numbers and spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefix(String);

/// A line, cut before its longest run of cells.
pub struct Cut<'t> {
    pub prefix: &'t str,
    pub row: &'t str,
    /// How many cells the row has.
    pub width: usize,
    /// The prefix is more than a bullet, a sign or a row's name.
    pub has_words: bool,
}

impl Prefix {
    /// The prefix of most rows among the lines, if they have one.
    pub fn of_most<'t>(
        lines: impl Iterator<Item = &'t str>,
        vocabulary: Vocabulary,
    ) -> Option<Self> {
        let cuts =
            Vec::from_iter(lines.filter_map(|line| Some((line, Cut::of(line, vocabulary)?))));
        let with_prefix = cuts
            .iter()
            .filter(|(line, cut)| cut.has_prefix() && !cut.is_label_column(line, vocabulary));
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
    pub fn is_open(&self) -> bool {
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

impl<'t> Cut<'t> {
    /// `None` unless the line has a row, and only one. A whole grid on one line is no row.
    pub fn of(line: &'t str, vocabulary: Vocabulary) -> Option<Self> {
        let start = &line[..line.floor_char_boundary(REACH)];
        let mut parts = Parts::new(start, vocabulary, Taken::ByLook);
        parts.at = barred_label_end(start, vocabulary).unwrap_or(0);
        let (mut best, mut prefix_end, mut has_words) = (None::<Self>, parts.at, parts.at > 0);
        let mut is_joined = false;
        while let Some(part) = parts.next() {
            let has_row = best.is_some();
            match part {
                Part::Cells(run) => {
                    let width = row_width(run, vocabulary);
                    if is_joined && width > 1 {
                        return None;
                    }
                    if width > best.as_ref().map_or(1, |best| best.width) {
                        let (prefix, row) = line.split_at(prefix_end);
                        best = Some(Self { prefix, row, width, has_words });
                    }
                    is_joined = width > 1;
                }
                Part::Open(_) | Part::RowEnd => {}
                Part::Close if has_row && is_joined => {}
                Part::Word(_) | Part::Close | Part::Label | Part::Mark => {
                    (prefix_end, is_joined) = (parts.at, false);
                    has_words |= matches!(part, Part::Word(_) | Part::Close);
                }
            }
        }
        best.filter(|best| best.width != WHOLE_GRID)
    }

    /// Whether what stands before the row can be a prefix.
    pub fn has_prefix(&self) -> bool {
        let prefix = self.prefix.trim();
        let opened = prefix.matches(['[', '(', '{']).count();
        // In `{"grid": [1, 2]}` it is the start of a value.
        let is_in_value = opened > prefix.matches([']', ')', '}']).count() || prefix.contains('"');
        let has_error_value = prefix.split([' ', ',', ';', '\t']).any(is_error_value);
        !prefix.is_empty() && !is_in_value && !has_error_value && !self.names_other_unit()
    }

    fn names_other_unit(&self) -> bool {
        let prefix = self.prefix.to_lowercase();
        let is_unit = |word: &str| {
            let mut endings = OTHER_UNITS.iter().filter_map(|unit| word.strip_prefix(unit));
            endings.any(|ending| ["", "s", "es"].contains(&ending))
        };
        // `C1:` is a column, and `B1:` and `Q1:` are boxes.
        let pattern = Prefix::new(&prefix).0;
        let is_short_name = ["c0:", "b0:", "q0:"].contains(&pattern.trim_start_matches('-'));
        let mut words = prefix.split(|letter: char| !letter.is_alphabetic());
        is_short_name || prefix.contains(OTHER_UNIT_SIGNS) || words.any(is_unit)
    }

    /// Whether the prefix could be a label in a table: one word, or a field of its own.
    pub fn may_be_label(&self) -> bool {
        let is_field = self.row.trim_start_matches(' ').starts_with([',', ';', '\t', '|']);
        self.has_words && (is_field || !self.prefix.trim().contains(' '))
    }

    /// Whether the prefix is just the first field of a table's line, as `r1` is in `r1,4,2`.
    /// Then `margins` decides whether it is a label, as it does for any other first column.
    fn is_label_column(&self, line: &str, vocabulary: Vocabulary) -> bool {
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
        let is_one_word = !label.contains([' ', ':', '[']) && self.row.starts_with(' ');
        let is_spaced_row = row.split_whitespace().count() == self.width
            && !row.contains([',', ';', '[', '(', '{']);
        is_one_word && is_spaced_row && label.contains(is_digit) && alphabet.code(label) == WORD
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

/// Stands for the width of a run that is a whole grid.
const WHOLE_GRID: usize = usize::MAX;

fn row_width(run: &str, Vocabulary { alphabet, order }: Vocabulary) -> usize {
    let mut tokens = Splitter::of_run(run, alphabet).tokens(run, REACH);
    tokens.pop_if(|last| last.is_empty());
    let is_packed = is_packed(&tokens, order, alphabet) && letters(&tokens) > 2;
    let width = if is_packed { letters(&tokens) } else { tokens.len() };
    let mut cells = Cells::default();
    push_row(&tokens, is_packed.then_some(width), alphabet, &mut cells);
    // A row of so many cells would have symbols past 9.
    let has_only_digits = width >= SHORTEST_PACKED && !run.contains(char::is_alphabetic);
    let is_full_grid = square_root(width)
        .is_some_and(|side| side > 3 && cells.blanks() == 0 && alphabet.fits(&cells, side));
    let is_grid = is_packed && has_only_digits
        || is_full_grid
        || order.is_some_and(|order| order > 1 && width == order * order);
    if is_grid { WHOLE_GRID } else { width }
}
