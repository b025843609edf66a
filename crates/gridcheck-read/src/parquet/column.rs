//! Decodes one column some rows at a time, and builds the value that each row has in it.

use std::borrow::Cow;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::{ParquetError, Result};

use super::schema::{Leaf, Node, NodeKind};
use crate::cell::Words;
use crate::evidence::lists::List;
use crate::options::Options;
use crate::plan::Selection;
use crate::record::{Field, Record, Value};
use crate::route::Route;
use crate::text;

/// Runs `$body` with `$typed` as the reader of the column's own type.
macro_rules! with_reader {
    ($reader:expr, $typed:ident => $body:expr) => {
        match $reader {
            ColumnReader::BoolColumnReader($typed) => $body,
            ColumnReader::Int32ColumnReader($typed) => $body,
            ColumnReader::Int64ColumnReader($typed) => $body,
            ColumnReader::Int96ColumnReader($typed) => $body,
            ColumnReader::FloatColumnReader($typed) => $body,
            ColumnReader::DoubleColumnReader($typed) => $body,
            ColumnReader::ByteArrayColumnReader($typed) => $body,
            ColumnReader::FixedLenByteArrayColumnReader($typed) => $body,
        }
    };
}

pub struct ColumnValues<'f> {
    leaf: &'f Leaf,
    reader: ColumnReader,
    levels: Levels,
    /// The values that are not null: as bytes, or else as numbers written end to end.
    texts: Vec<ByteArray>,
    numbers: Words,
    /// How many levels and values the rows so far have used.
    next_level: usize,
    next_value: usize,
}

/// Each is empty if all its levels would be 0.
#[derive(Default)]
struct Levels {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl<'f> ColumnValues<'f> {
    pub(super) fn new(
        leaf: &'f Leaf,
        mut reader: ColumnReader,
        skipped_rows: usize,
    ) -> Result<Self> {
        expect_rows(
            with_reader!(&mut reader, typed => typed.skip_records(skipped_rows))?,
            skipped_rows,
        )?;
        let (levels, texts, numbers, next_level, next_value) = Default::default();
        Ok(Self { leaf, reader, levels, texts, numbers, next_level, next_value })
    }

    /// Decodes the next rows, in place of those before.
    pub fn decode(&mut self, rows: usize) -> Result<()> {
        (self.next_level, self.next_value) = (0, 0);
        self.texts.clear();
        self.numbers.truncate(0);
        match &mut self.reader {
            ColumnReader::ByteArrayColumnReader(typed) => {
                self.levels.read(typed, rows, &mut self.texts)?
            }
            ColumnReader::FixedLenByteArrayColumnReader(typed) => {
                let mut values = Vec::new();
                self.levels.read(typed, rows, &mut values)?;
                self.texts.extend(values.into_iter().map(ByteArray::from));
            }
            other => with_reader!(other, typed => {
                let mut values = Vec::new();
                self.levels.read(typed, rows, &mut values)?;
                values.iter().for_each(|value| self.numbers.push_displayed(value));
            }),
        }
        Ok(())
    }

    /// For the fast path: the bytes of the next row, if the column is text and in no list.
    #[inline(always)]
    pub fn peek_text(&self) -> Option<&[u8]> {
        let is_there = self.leaf.repetition == 0 && self.definition() == self.leaf.definition;
        self.texts.get(self.next_value).filter(|_| is_there).map(ByteArray::data)
    }

    /// Steps over the row that `peek_text` has shown.
    #[inline(always)]
    pub fn advance(&mut self) {
        (self.next_level, self.next_value) = (self.next_level + 1, self.next_value + 1);
    }

    /// The next row, with only this column in it. Without a selection, no path picks among its items.
    pub fn next_row(&mut self, selection: Option<&Selection>, options: &Options) -> Value<'f> {
        let route = selection.map(|selection| (Route::root(selection), selection));
        self.build(&self.leaf.nodes, route, false, options)
    }

    #[inline(always)]
    fn definition(&self) -> i16 {
        self.levels.definitions.get(self.next_level).copied().unwrap_or(0)
    }

    fn build(
        &mut self,
        nodes: &'f [Node],
        route: Option<(Route, &Selection)>,
        in_list: bool,
        options: &Options,
    ) -> Value<'static> {
        let [node, inner @ ..] = nodes else {
            return Value::Text(self.scalar().into_owned().into());
        };
        let enter = |key| route.map(|(route, selection)| (route.enter(key, selection), selection));
        if self.definition() < node.definition {
            return Value::Text(self.scalar().into_owned().into());
        }
        let repetition = match &node.kind {
            NodeKind::Field(name) => {
                let record =
                    Record { line: 0, value: self.build(inner, enter(Some(name)), false, options) };
                return Value::Fields(vec![Field { name: name.clone().into(), record }]);
            }
            NodeKind::List(repetition) => *repetition,
        };
        let is_picked = route.is_some_and(|(route, selection)| route.picks_items(selection));
        let has_structs = inner.iter().any(|node| matches!(node.kind, NodeKind::Field(_)));
        let mut list =
            if is_picked || has_structs { List::Records(Vec::new()) } else { List::Empty };
        if self.definition() == node.definition {
            self.next_level += 1;
            return list.close(in_list, options);
        }
        loop {
            match inner {
                [] => {
                    let is_text = self.leaf.is_text;
                    list.push_scalar(&self.scalar(), is_text, 0, options)
                }
                _ => list.push(
                    Record { line: 0, value: self.build(inner, enter(None), true, options) },
                    options,
                ),
            }
            if self.levels.repetitions.get(self.next_level) != Some(&repetition) {
                return list.close(in_list, options);
            }
        }
    }

    /// The next value as text, in which a null is empty.
    fn scalar(&mut self) -> Cow<'_, str> {
        let is_there = self.definition() == self.leaf.definition;
        let index = self.next_value;
        (self.next_level, self.next_value) = (self.next_level + 1, index + usize::from(is_there));
        match self.texts.get(index) {
            _ if !is_there => "".into(),
            Some(bytes) => match text::decode(bytes.data()) {
                Cow::Borrowed(text) => text::trim(text).into(),
                Cow::Owned(text) => text::trim(&text).to_owned().into(),
            },
            None => self.numbers.get(index).into(),
        }
    }
}

impl Levels {
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        values: &mut Vec<T::T>,
    ) -> Result<()> {
        self.definitions.clear();
        self.repetitions.clear();
        let (read, ..) = reader.read_records(
            rows,
            Some(&mut self.definitions),
            Some(&mut self.repetitions),
            values,
        )?;
        expect_rows(read, rows)
    }
}

fn expect_rows(found: usize, expected: usize) -> Result<()> {
    if found == expected {
        Ok(())
    } else {
        Err(ParquetError::General("a column has fewer rows than its row group".into()))
    }
}

/// Adds to a row what another of its columns holds.
pub fn merge<'v>(row: &mut Value<'v>, other: Value<'v>) {
    match (row, other) {
        (Value::Fields(fields), Value::Fields(others)) => {
            for other in others {
                // The columns of one struct stand together.
                match fields.last_mut().filter(|last| last.name == other.name) {
                    Some(last) => merge(&mut last.record.value, other.record.value),
                    None => fields.push(other),
                }
            }
        }
        (Value::List(records), Value::List(others)) => records
            .iter_mut()
            .zip(others)
            .for_each(|(record, other)| merge(&mut record.value, other.value)),
        // Both say that the struct or list around them is null.
        _ => {}
    }
}
