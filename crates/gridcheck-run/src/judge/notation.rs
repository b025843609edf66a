//! How a grid's source writes its cells, and what it calls its places.

use gridcheck_read::Code;

use super::violation::Place;

/// The defaults suit a plain square of numbers, whose rows and columns count from 0.
pub trait Notation<'a>: Copy {
    /// The length of each row.
    fn widths(self) -> &'a [usize];

    /// The only order that can be valid, if there is one.
    fn required_order(self) -> Option<usize>;

    fn is_blank(self, index: usize) -> bool;

    /// The cell at `index` of the grid, or else of its puzzle.
    fn cell_text(self, index: usize, in_puzzle: bool) -> String;

    fn symbol_text(self, code: Code) -> String;

    fn region_label(self, number: usize) -> String;

    fn is_rectangle(self) -> bool {
        false
    }

    /// Whether the symbols are numbers that count up, and not labels.
    fn counts_up(self) -> bool {
        true
    }

    /// The number of the first row, and of the first unit of any kind.
    fn base(self) -> usize {
        0
    }

    fn row_name(self, row: usize) -> String {
        row.to_string()
    }

    fn column_name(self, column: usize) -> String {
        column.to_string()
    }

    /// Such as `B3`, if the grid lies in a sheet.
    fn address(self, _: Place) -> Option<String> {
        None
    }

    /// The rank of the symbol that a line stands for. The rows are edge 0, and the columns edge 1.
    fn element(self, _edge: usize, line: usize) -> usize {
        line
    }
}
