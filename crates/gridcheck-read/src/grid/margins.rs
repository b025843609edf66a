//! Decides which edges of a table are labels, for files, sheets and free text alike.
//!
//! A table has few readings: with or without a title, a header and row labels. Each is asked the
//! same two questions. Can what it drops be labels? Is what is left of the right shape?
//!
//! ```text
//! Field trial,,       title
//! ,east,west          header, after its corner
//! north,1,2           a row label, and cells
//! south,2,1
//! ```

use std::borrow::Cow;
use std::collections::HashSet;

use super::line::split::filled;
use super::numbering::{count_up, counts_from_zero};
use crate::cell::missing::is_error_value;
use crate::cell::number::{canonical, is_number};
use crate::cell::{Alphabet, BLANK, WORD, label_pair};
use crate::grid::clues::has_clue;
use crate::options::Options;

pub type Line<'a> = &'a [Cow<'a, str>];

pub struct Table<'a> {
    /// They may go on past empty lines, and into the next table.
    pub lines: Vec<Line<'a>>,
    /// How many of them come before the first empty line.
    pub unbroken: usize,
    /// The usual length of a line.
    pub width: usize,
    /// Only its start has been seen.
    pub is_cut: bool,
    /// It has lines of nothing but separators, which may be rows of blanks.
    pub has_empty_rows: bool,
    /// A frame parts its first line from the others, as Markdown's does a header.
    pub has_ruled_top: bool,
    /// A first column of 1, 2, 3… is labels even with no header above it.
    pub may_number_rows: bool,
    /// Words that the table uses as cells, though the alphabet does not say so.
    pub cell_words: &'a HashSet<String>,
    pub options: &'a Options<'a>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub title: bool,
    pub header: bool,
    pub row_labels: bool,
}

/// The widest margins come first. The reading that drops nothing is what is left if none holds.
const READINGS: [Reading; 4] = [
    Reading { title: false, header: true, row_labels: true },
    // A title such as "Grid 1" may be as wide as a small table.
    Reading { title: true, header: true, row_labels: true },
    Reading { title: false, header: false, row_labels: true },
    Reading { title: false, header: true, row_labels: false },
];

/// What the words along an edge can be.
#[derive(Clone, Copy, PartialEq)]
enum Edge {
    /// None of them could be a cell, or the user says that they are labels.
    Names,
    /// They count up, which cells may do too.
    Counts,
    Cells,
}

/// A table, taken apart by one reading.
struct Parts<'a> {
    /// `None` where the header is one name short, as R and pandas print it.
    corner: Option<&'a str>,
    across: Vec<&'a str>,
    down: Vec<&'a str>,
    /// The cells that are not empty.
    cells: Vec<&'a str>,
    width: usize,
    height: usize,
    /// The line that follows the last row, if that may be one more row.
    next: Option<Line<'a>>,
}

impl<'a> Table<'a> {
    /// The reading, and how many cells a row has under it.
    pub fn choose(&self) -> (Reading, usize) {
        let Options { header, row_labels, .. } = *self.options;
        let as_told = Reading {
            title: false,
            header: header == Some(true),
            row_labels: row_labels == Some(true),
        };
        let obeys = |reading: &Reading| {
            header.is_none_or(|told| told == reading.header)
                && row_labels.is_none_or(|told| told == reading.row_labels)
        };
        let is_whole = !as_told.header && !as_told.row_labels && self.is_grid_of_numbers();
        let found = READINGS.into_iter().filter(|reading| !is_whole && obeys(reading)).find_map(
            |reading| {
                let parts = self.parts(reading)?;
                (self.has_shape(&parts) && self.drops_labels(reading, &parts))
                    .then_some((reading, parts.width))
            },
        );
        let told_width = if as_told.row_labels { self.width.max(2) - 1 } else { self.width };
        found.unwrap_or((as_told, told_width))
    }

    /// Whether it is nothing but numbers, in a shape that was asked for. Then it has no margins.
    fn is_grid_of_numbers(&self) -> bool {
        let (lines, width) = (&self.lines[..self.unbroken], self.width);
        let are_numbers =
            |line: &Line| filled(line).count() == width && filled(line).all(is_number);
        let is_asked = self.asked_order().is_none_or(|order| order == width);
        let is_stack = self.options.order == Some(width) && lines.len().is_multiple_of(width);
        let has_shape = self.options.rectangle || is_asked && (lines.len() == width || is_stack);
        has_shape && lines.iter().all(are_numbers)
    }

    fn asked_order(&self) -> Option<usize> {
        self.options.alphabet.listed_order().or(self.options.order)
    }

    fn parts(&self, reading: Reading) -> Option<Parts<'a>> {
        let (top, left) = (
            usize::from(reading.title) + usize::from(reading.header),
            usize::from(reading.row_labels),
        );
        let header = if reading.header { *self.lines.get(top - 1)? } else { &[] };
        let mut below = self.lines.get(top..).filter(|below| !below.is_empty())?;
        // Further tables may follow with no empty line, each under its own header.
        let may_repeat = reading.header && !(self.has_ruled_top && filled(header).all(is_number));
        below = below.split(|line| may_repeat && filled(line).eq(filled(header))).next()?;

        let mut across = Vec::from_iter(header.iter().map(|label| &**label));
        let has_corner =
            reading.header && reading.row_labels && header.len() >= below.first()?.len();
        let corner = has_corner.then(|| across.drain(..1).next()).flatten();
        while across.pop_if(|label| label.is_empty()).is_some() {}
        let width = if reading.header { across.len() } else { self.width.checked_sub(left)? };

        let unbroken = self.unbroken.saturating_sub(top).min(below.len());
        // Where both edges have labels, the header says how many rows to expect.
        let is_framed = reading.header && reading.row_labels && !self.options.rectangle;
        let height = if is_framed { width.min(below.len()) } else { unbroken };
        let rows = &below[..height];
        let is_wide = rows.iter().any(|row| row.len() >= width + left);
        (is_wide && (is_framed || width + left == self.width || self.options.rectangle)).then(
            || Parts {
                corner,
                across,
                down: rows
                    .iter()
                    .flat_map(|row| &row[..left.min(row.len())])
                    .map(|label| &**label)
                    .collect(),
                cells: rows
                    .iter()
                    .flat_map(|row| filled(row.get(left..).unwrap_or_default()))
                    .collect(),
                width,
                height,
                next: below
                    .get(height)
                    .copied()
                    .filter(|next| height < unbroken || goes_on_counting(next, height)),
            },
        )
    }

    /// Whether what is left is a grid of the shape that was asked for, or may grow to be.
    fn has_shape(&self, &Parts { width, height, .. }: &Parts) -> bool {
        let is_stack = self.options.order == Some(width) && height.is_multiple_of(width.max(1));
        let is_square = height == width || is_stack || self.is_cut && height < width;
        let is_asked = self.options.order.is_none_or(|order| order == width);
        width > 1 && height > 1 && (self.options.rectangle || is_square && is_asked)
    }

    fn drops_labels(&self, reading: Reading, parts: &Parts) -> bool {
        let edge = |labels: &[&str], told: Option<bool>| match told {
            Some(true) => Edge::Names,
            _ => self.edge(labels, &parts.cells),
        };
        let across = || edge(&parts.across, self.options.header);
        let down = || edge(&parts.down, self.options.row_labels);
        match (reading.header, reading.row_labels) {
            (true, true) => self.are_both_labels([across(), down()], parts),
            (true, false) => {
                let is_numbered =
                    self.has_ruled_top && !self.options.rectangle && across() == Edge::Counts;
                is_numbered || self.is_lone_edge_labels(across(), &parts.across, parts)
            }
            _ => {
                let is_numbered = self.may_number_rows && down() == Edge::Counts;
                is_numbered || self.is_lone_edge_labels(down(), &parts.down, parts)
            }
        }
    }

    fn edge(&self, labels: &[&str], cells: &[&str]) -> Edge {
        let alphabet = self.options.alphabet;
        let written = Vec::from_iter(
            labels
                .iter()
                .copied()
                .filter(|label| alphabet.code(label) != BLANK || is_number(label)),
        );
        // A label may be left out here and there, unless that could be a puzzle's blank.
        let is_filled = written.len() == labels.len()
            || !self.options.blanks_allowed && 2 * written.len() > labels.len();
        if are_surely_cells(labels, alphabet) {
            Edge::Cells
        } else if is_filled && self.are_names(&written, cells) {
            Edge::Names
        } else if count_up(labels) {
            Edge::Counts
        } else {
            Edge::Cells
        }
    }

    /// Whether none of the words could be a cell.
    fn are_names(&self, words: &[&str], cells: &[&str]) -> bool {
        let alphabet = self.options.alphabet;
        if !alphabet.is_any() {
            let is_wrong_number = |word: &str| alphabet.is_numeric() && is_number(word);
            let is_name = |word: &&str| {
                alphabet.code(word) == WORD
                    && !is_wrong_number(word)
                    && !self.cell_words.contains(*word)
            };
            return words.iter().all(is_name);
        }
        // Under any labels, only repetition tells the two apart: cells repeat, and names are new.
        if alphabet.has_pairs() {
            let pairs = Vec::from_iter(cells.iter().copied().filter_map(label_pair::split));
            let [firsts, seconds] =
                [0, 1].map(|half| HashSet::<_>::from_iter(pairs.iter().map(|pair| pair[half])));
            let is_known = |[a, b]: [&str; 2]| firsts.contains(a) && seconds.contains(b);
            return firsts.len() < pairs.len()
                && !words.iter().copied().filter_map(label_pair::split).any(is_known);
        }
        let cells =
            Vec::from_iter(cells.iter().copied().filter(|cell| alphabet.code(cell) != BLANK));
        let labels = distinct(&cells);
        labels.len() < cells.len() && labels.is_disjoint(&distinct(words))
    }

    /// With nothing along the other edge, numbers are labels only if they start at a 0 that is no cell.
    fn is_lone_edge_labels(&self, edge: Edge, labels: &[&str], parts: &Parts) -> bool {
        let Options { alphabet, blanks_allowed, .. } = self.options;
        match edge {
            // With its rows of blanks, a puzzle may be square as it stands.
            Edge::Names => !(alphabet.is_any() && *blanks_allowed && self.has_empty_rows),
            Edge::Counts => {
                let is_zero_cell =
                    alphabet.code("0") != WORD && (alphabet.code("0") != BLANK || *blanks_allowed);
                !is_zero_cell
                    && counts_from_zero(labels.iter().copied())
                    && !parts.cells.contains(&"0")
            }
            Edge::Cells => false,
        }
    }

    fn are_both_labels(&self, [across, down]: [Edge; 2], parts: &Parts) -> bool {
        let Options { alphabet, blanks_allowed, header, row_labels, .. } = *self.options;
        // Under an empty corner, it is enough that both edges are names or count up.
        if parts.corner == Some("") {
            // With a blank for its corner, a puzzle of N+1 labels can look like a table with names.
            let all = [&parts.across[..], &parts.down, &parts.cells].concat();
            let may_be_puzzle =
                alphabet.is_any() && blanks_allowed && distinct(&all).len() <= parts.width + 1;
            let has_header = header == Some(true)
                || (across != Edge::Cells || row_labels == Some(true))
                    && (!may_be_puzzle || count_up(&parts.down));
            return has_header && down != Edge::Cells;
        }
        // Any other corner must be a name itself, since it could be the first cell.
        let corner = Vec::from_iter(parts.corner);
        let is_corner_name = corner.is_empty()
            || self.edge(&corner, &parts.cells) == Edge::Names
                && (!alphabet.is_any() || [across, down] == [Edge::Names; 2]);
        let has_header = header == Some(true) || is_corner_name && across != Edge::Cells;
        has_header && (down == Edge::Names || down == Edge::Counts && !self.may_be_reduced(parts))
    }

    /// The first column of a reduced square counts up too, under a header or a title:
    ///
    /// ```text
    /// P1,P2,P3
    /// 1,2,3
    /// 2,3,1
    /// ```
    fn may_be_reduced(&self, parts: &Parts) -> bool {
        if !self.options.rectangle {
            let has_more_rows =
                parts.next.and_then(<[_]>::first).is_some_and(|first| is_number(first));
            return has_more_rows && self.options.order != Some(parts.width);
        }
        // A rectangle's height tells nothing. A corner that counts along does, and so do more
        // symbols than the other columns have room for.
        let header = Vec::from_iter(parts.corner.into_iter().chain(parts.across.iter().copied()));
        let has_more_symbols = distinct(&parts.cells).len() > parts.width;
        parts.corner.is_some() && count_up(&header)
            || has_more_symbols && parts.cells.iter().any(|cell| parts.down.contains(cell))
    }
}

/// Whether an edge cannot be labels, whatever stands beside it. The first table of a source
/// settles the margins, and this is asked again of each later one.
pub fn are_surely_cells(edge: &[&str], alphabet: &Alphabet) -> bool {
    let is_listed = |word: &str| {
        alphabet.listed_order().is_some()
            && !is_number(word)
            && ![BLANK, WORD].contains(&alphabet.code(word))
    };
    // Names may repeat, as those of groups do, but not where a cell could be written so.
    let may_be_cell =
        |word: &&str| is_number(word) || alphabet.is_any() && alphabet.code(word) != BLANK;
    let like_cells = Vec::from_iter(edge.iter().copied().filter(may_be_cell));
    distinct(&like_cells).len() < like_cells.len()
        || edge.iter().any(|word| is_error_value(word) || is_listed(word) || has_clue(word))
}

/// Whether a line starts with the number that would come after so many rows.
fn goes_on_counting(line: Line, rows: usize) -> bool {
    line.first().is_some_and(|first| first.parse() == Ok(rows + 1))
}

fn distinct<'t>(words: &[&'t str]) -> HashSet<Cow<'t, str>> {
    words.iter().map(|word| canonical(word)).collect()
}
