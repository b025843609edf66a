//! The plain values that every parser yields. They hold syntax only; `shape` says which are grids.

mod list;

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

pub use list::List;

use crate::cell::{Grid, missing};
use crate::message::{Message, quote};

/// A value and the line on which it starts, or 0 where the format has no lines.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub line: u64,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Null,
    /// Text without a type: a number, a word in code, or a field of delimited text.
    Plain(Cow<'a, str>),
    /// Text that its format says is a string.
    String(Cow<'a, str>),
    List(Box<List>),
    /// An object, or a delimited line. A field of a line may have no name.
    Fields(Vec<Field<'a>>),
    /// The cells of a table or an array.
    Grid(Arc<Grid>),
    /// Not well-formed, for this reason.
    Broken(Message),
    /// A list whose records were handed over one by one, before it ended.
    Streamed,
}

#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub name: Cow<'a, str>,
    pub record: Record<'a>,
}

impl<'a> Value<'a> {
    /// A number, or a word of JSON or of code that has no quotes.
    pub fn of_word(word: Cow<'a, str>) -> Self {
        if missing::is_null(&word) { Self::Null } else { Self::Plain(word) }
    }

    /// A delimited line. There may be fewer names than fields.
    pub(crate) fn of_columns(
        texts: impl IntoIterator<Item = Cow<'a, str>>,
        names: &'a [String],
    ) -> Self {
        let names = names.iter().map(String::as_str).chain(std::iter::repeat(""));
        let field = |(text, name): (_, &'a str)| Field {
            name: name.into(),
            record: Record { line: 0, value: Self::Plain(text) },
        };
        Self::Fields(texts.into_iter().zip(names).map(field).collect())
    }

    /// An object. It is broken if it repeats a key, or if one of its values is.
    pub(crate) fn object(fields: Vec<Field<'a>>) -> Self {
        let mut seen = HashSet::new();
        // Most objects are too small for a hash set to pay.
        let is_repeated = |&index: &usize| match fields.len() {
            ..=16 => fields[..index].iter().any(|earlier| earlier.name == fields[index].name),
            _ => !seen.insert(&*fields[index].name),
        };
        if let Some(index) = (0..fields.len()).find(is_repeated) {
            return Self::Broken(
                format!("the key {} is repeated", quote(&fields[index].name)).into(),
            );
        }
        let mut values = fields.iter().map(|field| &field.record.value);
        let broken = values.find(|value| matches!(value, Self::Broken(_))).cloned();
        broken.unwrap_or(Self::Fields(fields))
    }

    /// How a scalar is written. `None` for any other value.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Null => Some("null"),
            Self::Plain(text) | Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// A scalar with its own copy of its text.
    pub(crate) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Plain(text) => Value::Plain(text.into_owned().into()),
            Self::String(text) => Value::String(text.into_owned().into()),
            _ => Value::Null,
        }
    }
}
