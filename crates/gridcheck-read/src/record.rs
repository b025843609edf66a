//! The one form in which every format hands over what it has parsed.

use std::borrow::Cow;
use std::sync::Arc;

use crate::cell::{Cells, Grid};

/// A value and the line on which it starts, or 0 where the format has no lines.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub line: u64,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    /// A string, a number or a word such as `null`.
    Text(Cow<'a, str>),
    /// A list of cells: a row, or a whole grid.
    Cells(Cells),
    Rows(Arc<Grid>),
    /// A list of records.
    List(Vec<Record<'a>>),
    /// An object, or a delimited line. A field of a line may have no name.
    Fields(Vec<Field<'a>>),
    /// Well-formed, but laid out as no grid can be. With the reason.
    Misshapen(String),
    /// Not well-formed. With the reason.
    Broken(String),
    /// A list whose records were handed over one by one, before it ended.
    Streamed,
}

#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub name: Cow<'a, str>,
    pub record: Record<'a>,
}

impl<'a> Value<'a> {
    /// A delimited line. There may be fewer names than fields.
    pub(crate) fn of_columns(
        texts: impl IntoIterator<Item = Cow<'a, str>>,
        names: &'a [String],
    ) -> Self {
        let names = names.iter().map(String::as_str).chain(std::iter::repeat(""));
        let field = |(text, name): (_, &'a str)| Field {
            name: name.into(),
            record: Record { line: 0, value: Self::Text(text) },
        };
        Self::Fields(texts.into_iter().zip(names).map(field).collect())
    }

    pub(crate) fn fields(&self) -> Option<&[Field<'a>]> {
        if let Self::Fields(fields) = self { Some(fields) } else { None }
    }
}
