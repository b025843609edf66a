//! Where the records lie in the bytes, for each format.

use std::collections::HashSet;

use crate::npy::Dtype;
use crate::split::Splitter;

#[derive(Debug)]
pub enum Layout {
    Json(Json),
    Rows(Rows),
    Lines(Lines),
    Npy(Array),
    /// The whole source is one text.
    Reply,
    /// One text, in which every grid is a record.
    Log,
    /// The columns to read, by their index among the leaves of the schema.
    #[cfg(feature = "parquet")]
    Parquet(Vec<usize>),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Json {
    /// Each line is a value of its own, so a damaged one ends with its line.
    pub is_by_line: bool,
    /// A line such as `grid =` names the value on the next.
    pub names_stand_above: bool,
    /// The source is one value with several records in it, though that may fit a line.
    pub is_one_list: bool,
}

/// One grid a line, alone or among the fields of a record.
#[derive(Debug)]
pub struct Lines {
    pub order: usize,
    pub form: LineForm,
}

#[derive(Debug)]
pub enum LineForm {
    /// N² cells, perhaps after a label.
    Cells {
        splitter: Splitter,
        has_label: bool,
    },
    Fields(Delimited),
}

#[derive(Debug)]
pub struct Delimited {
    /// `None` if the line is one field.
    pub delimiter: Option<char>,
    /// Quotes may hold line ends. They do not in a single column whose sample has no quotes.
    pub spans_lines: bool,
    /// The usual number of fields.
    pub width: usize,
    /// Empty if there is no header.
    pub names: Vec<String>,
    /// The columns in which the sample has grids, to the left of the last that is read.
    pub grid_columns: Vec<usize>,
}

/// One row a line.
#[derive(Debug)]
pub struct Rows {
    pub splitter: Splitter,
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

/// How the line of column labels above a grid is known.
#[derive(Debug, PartialEq, Eq)]
pub enum Header {
    /// By being words, where the grid under it has all its rows.
    IfWords,
    /// By these labels, which could also be cells.
    Labels(Vec<String>),
    /// The user says that each grid has one.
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

/// A `.npy` file. The shape is only a claim, so memory follows the bytes that arrive.
#[derive(Debug)]
pub struct Array {
    pub dtype: Dtype,
    pub shape: Vec<u64>,
    /// The first index varies fastest.
    pub is_fortran: bool,
    pub grids: u64,
    pub rows: usize,
    pub columns: usize,
    /// Each grid is one row of the array.
    pub is_flat: bool,
}

impl Array {
    pub fn grid_bytes(&self) -> u64 {
        (self.rows * self.columns) as u64 * self.dtype.size as u64
    }

    pub fn all_bytes(&self) -> u64 {
        self.grid_bytes().saturating_mul(self.grids)
    }
}
