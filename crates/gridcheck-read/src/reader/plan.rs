//! How a source is to be read: all that detection has decided, as plain values.

use std::fmt;

use crate::field::Selection;
use crate::format::lines::{Delimited, LineForm, Lines};
use crate::format::npy::Array;
use crate::format::rows::Rows;
use crate::json::layout::Json;
use crate::message::{Hint, Skipped, delimiter_name, titles};
use crate::options::Role;

/// The format, and where the records lie in its bytes.
pub enum Layout {
    Json(Json),
    Rows(Rows),
    Lines(Lines),
    Npy(Array),
    /// The whole source is one text.
    Reply,
    /// One text, in which every grid is a record.
    Log,
    #[cfg(feature = "parquet")]
    Parquet(crate::format::parquet::Columns),
}

pub struct Plan {
    pub(crate) layout: Layout,
    pub(crate) selection: Selection,
    /// The lines above the first record, which detection has taken from the source.
    pub preamble: Skipped,
    /// How many line ends there were among them.
    pub(crate) lines_before: u64,
    /// The lines among them that name the fields, as they stand, after any byte-order mark.
    pub(crate) header: Vec<u8>,
    /// The number of records that a lone number among them promises.
    pub(crate) count: Option<u64>,
    /// What the bytes came in, such as "gzip".
    pub(crate) wrappers: Vec<&'static str>,
    pub(crate) is_sheet: bool,
    /// Settings with which the sample would read better. Worth showing only if something fails.
    pub hints: Vec<Hint>,
}

impl Plan {
    /// Whether the grids are rows of text, which could have a header or labels.
    pub fn is_table(&self) -> bool {
        matches!(self.layout, Layout::Rows(_))
    }

    /// Whether a field is read in this role.
    pub fn has(&self, role: Role) -> bool {
        self.selection.has(role)
    }

    /// The name of the field that is read in this role. A whole record has none.
    pub fn field(&self, role: Role) -> Option<&str> {
        let answer = (role == Role::Answer).then_some(&self.selection.answer);
        let path = answer.or_else(|| self.selection.paths_of(role).next())?;
        Some(&*path.name).filter(|name| !name.is_empty())
    }

    /// The fields beside those that detection chose to check, in words.
    pub fn unchecked_fields(&self) -> Option<String> {
        let selection = &self.selection;
        let others = selection.others.iter().map(|(_, path)| path);
        let guarded = others.filter(|path| selection.guards(path.shared_steps(&selection.answer)));
        Some(titles(guarded.map(|path| &*path.name))).filter(|names| !names.is_empty())
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label =
            |is_there: bool| if is_there { ", after a label that is passed over" } else { "" };
        if let [row, column, ref second @ ..] =
            Vec::from_iter(self.selection.paths_of(Role::Plot))[..]
        {
            let labels = std::iter::once(&self.selection.answer).chain(second.iter().copied());
            let (row, column) = (row.title(), column.title());
            let labels = titles(labels.map(|path| &*path.name));
            return write!(f, "one plot a record: row {row}, column {column}, holding {labels}");
        }
        match &self.layout {
            Layout::Rows(rows) if self.is_sheet && !rows.is_packed => {
                write!(f, "rows of a sheet{}", label(rows.has_row_labels))?
            }
            Layout::Lines(_) if self.is_sheet => f.write_str("a sheet with one record a row")?,
            Layout::Json(_) => f.write_str("JSON")?,
            Layout::Reply => f.write_str("one text, of which the last grid is checked")?,
            Layout::Log => f.write_str("one text, of which every grid is checked")?,
            #[cfg(feature = "parquet")]
            Layout::Parquet(_) => f.write_str("Parquet")?,
            Layout::Rows(rows) if rows.is_packed => f.write_str("rows, one character a cell")?,
            Layout::Rows(Rows { splitter, has_row_labels, prefix, .. }) => write!(
                f,
                "rows, split by {}{}",
                splitter.separator.describe(),
                label(*has_row_labels || prefix.is_some())
            )?,
            Layout::Lines(Lines { order, form, .. }) => match form {
                LineForm::Cells { splitter, has_label } => write!(
                    f,
                    "lines, each a grid of order {order} split by {}{}",
                    splitter.separator.describe(),
                    label(*has_label)
                )?,
                LineForm::Fields(Delimited { delimiter, .. }) if !self.selection.is_order_fixed => {
                    let separator =
                        delimiter.map(|letter| format!(" split by {}", delimiter_name(letter)));
                    write!(f, "records{}", separator.unwrap_or_default())?
                }
                LineForm::Fields(Delimited { delimiter: None, .. }) => {
                    write!(f, "lines, each a packed grid of order {order}")?
                }
                LineForm::Fields(Delimited { delimiter: Some(letter), .. }) => {
                    write!(f, "records of order {order} split by {}", delimiter_name(*letter))?
                }
            },
            Layout::Npy(array) => {
                let shape: Vec<String> = array.shape.iter().map(u64::to_string).collect();
                let dtype = array.dtype.describe();
                write!(f, "a NumPy array of {dtype} with shape ({})", shape.join(", "))?;
                if array.is_flat {
                    write!(f, ", each row a grid of order {}", array.rows)?;
                }
            }
        }
        if !self.selection.answer.name.is_empty() {
            write!(f, ", checking field {}", self.selection.answer.title())?;
        }
        for (role, path) in &self.selection.extras {
            if let Some(noun) = role.info().noun {
                write!(f, ", with its {noun} in field {}", path.title())?;
            }
        }
        if !self.wrappers.is_empty() {
            write!(f, " ({})", self.wrappers.join(", "))?;
        }
        Ok(())
    }
}
