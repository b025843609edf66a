//! Where in a line its grids are.

use crate::grid::line::split::Splitter;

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
