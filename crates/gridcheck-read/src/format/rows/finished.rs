//! Makes a record of the rows that were stacked, with what the file says of them beside their cells.

use super::layout::Rows;
use crate::cell::address::column_letters;
use crate::cell::{Grid, Places};
use crate::grid::margins::are_surely_cells;
use crate::grid::signs::{self, DrawnRow};
use crate::message::{Setting, give, message};
use crate::options::Options;
use crate::record::Value;

/// What is kept of each row beside its cells.
pub struct Note {
    pub line: u64,
    pub label: Option<String>,
    pub drawn: Option<Box<DrawnRow>>,
}

pub struct Finished<'a> {
    pub layout: &'a Rows,
    pub options: &'a Options<'a>,
    /// One for each row that was read as one.
    pub notes: &'a [Note],
    pub first_line: u64,
    /// The labels in the last header, if they are kept.
    pub column_labels: &'a [String],
}

impl Finished<'_> {
    pub fn value(&self, mut grid: Grid) -> Value<'static> {
        let Self { layout, options, notes, column_labels, .. } = *self;
        grid.places = self.addresses(&grid);
        signs::attach(
            &mut grid,
            notes.iter().map(|note| note.drawn.as_deref()),
            layout.has_row_labels,
        );
        let labels = Vec::from_iter(notes.iter().filter_map(|note| note.label.as_deref()));
        if grid.widths == [1] && options.order != Some(1) {
            return Value::Broken(message![
                "a lone cell is a grid only with ",
                Setting::Order.with(1)
            ]);
        }
        let is_whole = grid.width() == Some(layout.width);
        if layout.has_guessed_labels(options)
            && is_whole
            && are_surely_cells(&labels, options.alphabet)
        {
            return Value::Broken(message![
                "its first column holds cells, but that of the first grid holds labels; if both hold labels, ",
                give(Setting::RowLabels.with("yes"))
            ]);
        }
        if options.keeps_labels {
            // The header may start with a corner.
            let across = &column_labels[column_labels.len().saturating_sub(layout.width)..];
            grid.places.get_or_insert_default().labels =
                [labels.into_iter().map(Into::into).collect(), across.into()];
        }
        Value::Grid(grid.into())
    }

    /// The rows and columns of a sheet that the grid lies in.
    fn addresses(&self, grid: &Grid) -> Option<Box<Places>> {
        let Rows { indent, has_row_labels, is_packed, .. } = *self.layout;
        let left = self.options.sheet_column.filter(|_| !is_packed)?;
        let left = left + indent + usize::from(has_row_labels);
        // Rows that were added fill the gaps between the others.
        let lines = match self.notes.len() == grid.widths.len() {
            true => Vec::from_iter(self.notes.iter().map(|note| note.line)),
            false => (self.first_line..).take(grid.widths.len()).collect(),
        };
        Some(Box::new(Places {
            rows: lines.iter().map(u64::to_string).collect(),
            columns: (left..left + grid.widths.iter().max()?).map(column_letters).collect(),
            are_addresses: true,
            ..Places::default()
        }))
    }
}
