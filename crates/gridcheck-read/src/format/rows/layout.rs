//! How the rows of a source are written, and what stands around them.

use std::collections::HashSet;

use crate::grid::line::prefix::Prefix;
use crate::grid::line::split::Splitter;
use crate::options::Options;

/// One row a line.
#[derive(Debug)]
pub struct Rows {
    pub splitter: Splitter,
    /// What stands before every row.
    pub prefix: Option<Prefix>,
    /// One character a cell.
    pub is_packed: bool,
    /// The usual number of cells in a row, without labels and padding.
    pub width: usize,
    /// Empty columns on the left.
    pub indent: usize,
    pub has_row_labels: bool,
    pub header: Header,
    pub headings: Headings,
    /// Where the first line that is no comment starts. Above it, `#1,2,3` is one.
    pub top: u64,
    /// The words of a title that would pass for a row, and was known by the header under it.
    pub wide_title: Option<String>,
    /// Words that the sample uses as cells, though the alphabet does not say so.
    pub cell_words: HashSet<String>,
}

impl Rows {
    /// Whether each grid loses its first column only because the first grid had labels there.
    #[inline]
    pub fn has_guessed_labels(&self, options: &Options) -> bool {
        self.has_row_labels && options.row_labels.is_none()
    }
}

/// How the line of column labels above a grid is known.
#[derive(Debug, PartialEq, Eq)]
pub enum Header {
    /// By being words, where the grid under it has all its rows.
    IfWords,
    /// By these labels, which could also be cells.
    Labels(Vec<String>),
    /// Each grid has one, as the user says or as a rule under the first shows.
    Always,
    /// The user says that no grid has one.
    Never,
}

/// What stands above the first grid. Later grids may have the same, and no more.
#[derive(Debug, Default)]
pub struct Headings {
    pub titles: Vec<Heading>,
    /// A count, a size, or both.
    pub numbers: Vec<Heading>,
    /// Whether all the grids of the sample have titles, and whether all have numbers.
    pub are_titles_regular: bool,
    pub are_numbers_regular: bool,
}

impl Headings {
    /// The line of a number that only the first grid has.
    pub fn count_line(&self) -> Option<u64> {
        self.numbers
            .first()
            .filter(|_| self.numbers.len() > usize::from(self.are_numbers_regular))
            .map(|number| number.line)
    }
}

#[derive(Debug)]
pub struct Heading {
    pub line: u64,
    pub text: String,
    pub has_gap_below: bool,
}
