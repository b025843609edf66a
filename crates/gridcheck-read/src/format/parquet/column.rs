//! Decodes one column some rows at a time, and builds the value that each row has in it.

use std::borrow::Cow;
use std::sync::Arc;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::{ParquetError, Result};

use super::schema::{Leaf, MAP_FIELDS, Node, NodeKind};
use super::types::{Meaning, float};
use crate::cell::Words;
use crate::record::{Field, List, Record, Value};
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

pub struct ColumnValues {
    leaf: Arc<Leaf>,
    /// A null is read as empty text.
    pub has_empty_nulls: bool,
    reader: ColumnReader,
    levels: Levels,
    /// The values that are not null: as bytes if they are text, or else written out.
    texts: Vec<ByteArray>,
    written: Words,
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

impl ColumnValues {
    pub(super) fn new(
        leaf: Arc<Leaf>,
        mut reader: ColumnReader,
        skipped_rows: usize,
    ) -> Result<Self> {
        expect_rows(
            with_reader!(&mut reader, typed => typed.skip_records(skipped_rows))?,
            skipped_rows,
        )?;
        let (levels, texts, written, next_level, next_value) = Default::default();
        Ok(Self {
            leaf,
            has_empty_nulls: false,
            reader,
            levels,
            texts,
            written,
            next_level,
            next_value,
        })
    }

    /// Decodes the next rows, in place of those before.
    pub fn decode(&mut self, rows: usize) -> Result<()> {
        (self.next_level, self.next_value) = (0, 0);
        self.texts.clear();
        self.written.truncate(0);
        let (levels, meaning) = (&mut self.levels, self.leaf.meaning);
        let mut write = |text: String| self.written.push(&text);
        match &mut self.reader {
            ColumnReader::ByteArrayColumnReader(typed) => self.texts = levels.read(typed, rows)?,
            ColumnReader::FixedLenByteArrayColumnReader(typed) => {
                self.texts.extend(levels.read(typed, rows)?.into_iter().map(ByteArray::from))
            }
            ColumnReader::BoolColumnReader(typed) => {
                levels.read(typed, rows)?.iter().for_each(|value| write(value.to_string()))
            }
            ColumnReader::Int32ColumnReader(typed) => levels
                .read(typed, rows)?
                .into_iter()
                .for_each(|value| write(meaning.of_integer(value.into(), (value as u32).into()))),
            ColumnReader::Int64ColumnReader(typed) => levels
                .read(typed, rows)?
                .into_iter()
                .for_each(|value| write(meaning.of_integer(value, value as u64))),
            ColumnReader::Int96ColumnReader(typed) => levels
                .read(typed, rows)?
                .iter()
                .for_each(|value| write(meaning.of_integer(value.to_nanos(), 0))),
            ColumnReader::FloatColumnReader(typed) => {
                levels.read(typed, rows)?.into_iter().for_each(|value| write(float(value, 24)))
            }
            ColumnReader::DoubleColumnReader(typed) => {
                levels.read(typed, rows)?.into_iter().for_each(|value| write(float(value, 53)))
            }
        }
        if meaning != Meaning::Text {
            self.texts.drain(..).for_each(|bytes| write(meaning.of_bytes(bytes.data())));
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

    #[inline(always)]
    fn definition(&self) -> i16 {
        self.levels.definitions.get(self.next_level).copied().unwrap_or(0)
    }

    /// The value that these nodes lead to in the next row, with only this column in it.
    fn build(&mut self, nodes: &[Node]) -> Value<'static> {
        let Some((node, inner)) =
            nodes.split_first().filter(|(node, _)| self.definition() >= node.definition)
        else {
            return self.scalar().into_owned();
        };
        let repetition = match &node.kind {
            NodeKind::Field(name) => {
                let record = Record { line: 0, value: self.build(inner) };
                return Value::Fields(vec![Field { name: name.clone().into(), record }]);
            }
            NodeKind::List(repetition) => *repetition,
        };
        let mut list = List::default();
        if self.definition() == node.definition {
            self.next_level += 1;
            return list.into();
        }
        loop {
            match inner {
                [] => list.push_scalar(0, self.scalar()),
                _ => list.push(0, self.build(inner)),
            }
            if self.levels.repetitions.get(self.next_level) != Some(&repetition) {
                return list.into();
            }
        }
    }

    pub fn scalar(&mut self) -> Value<'_> {
        let is_there = self.definition() == self.leaf.definition;
        let index = self.next_value;
        (self.next_level, self.next_value) = (self.next_level + 1, index + usize::from(is_there));
        match self.texts.get(index).map(|bytes| text::decode(bytes.data())) {
            _ if !is_there && self.has_empty_nulls => Value::Plain("".into()),
            _ if !is_there => Value::Null,
            Some(Cow::Borrowed(text)) => Value::String(text::trim(text).into()),
            Some(Cow::Owned(text)) => Value::String(text::trim(&text).to_owned().into()),
            None => Value::of_word(self.written.get(index).into()),
        }
    }
}

impl Levels {
    /// Reads the levels of the next rows, and returns their values.
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
    ) -> Result<Vec<T::T>> {
        let (Self { definitions, repetitions }, mut values) = (self, Vec::with_capacity(rows));
        definitions.clear();
        repetitions.clear();
        let (read, ..) =
            reader.read_records(rows, Some(definitions), Some(repetitions), &mut values)?;
        expect_rows(read, rows).map(|()| values)
    }
}

fn expect_rows(found: usize, expected: usize) -> Result<()> {
    if found == expected {
        Ok(())
    } else {
        Err(ParquetError::General("a column has fewer rows than its row group".into()))
    }
}

/// The next row of these columns.
pub fn next_row(columns: &mut [ColumnValues]) -> Record<'static> {
    let mut value = Value::Fields(Vec::new());
    for column in &mut *columns {
        merge(&mut value, column.build(&column.leaf.clone().nodes));
    }
    if columns.iter().any(|column| column.leaf.is_in_map()) {
        make_objects(&mut value);
    }
    Record { line: 0, value }
}

/// Adds to a row what another of its columns holds.
fn merge(row: &mut Value<'static>, other: Value<'static>) {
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
        (Value::List(list), Value::List(mut others)) => {
            let pairs = list.items_mut().iter_mut().zip(others.items_mut().drain(..));
            pairs.for_each(|(item, other)| merge(&mut item.value, other.value));
        }
        // Both say that the struct or list around them is null.
        _ => {}
    }
}

/// Turns the entries of each map into an object with their keys.
fn make_objects(value: &mut Value<'static>) {
    match value {
        Value::Fields(fields) => {
            fields.iter_mut().for_each(|field| make_objects(&mut field.record.value))
        }
        Value::List(list) if list.scalars().is_none() && list.rows_of_numbers().is_none() => {
            list.items_mut().iter_mut().for_each(|item| make_objects(&mut item.value));
            if let Some(fields) = list.items().iter().map(map_entry).collect() {
                *value = Value::object(fields);
            }
        }
        _ => {}
    }
}

fn map_entry(item: &Record<'static>) -> Option<Field<'static>> {
    let Value::Fields(fields) = &item.value else { return None };
    let [key, value] = &fields[..] else { return None };
    let name = key.record.value.text().filter(|_| key.name == MAP_FIELDS[0])?;
    Some(Field { name: name.to_owned().into(), record: value.record.clone() })
}
