//! A list of values, in the least memory that its items allow.

use std::sync::{Arc, OnceLock};

use super::{Record, Value};
use crate::cell::number::integer;
use crate::cell::{Cells, Code, Grid, WORD};
use crate::limits::MAX_ORDER;

/// A matrix has millions of items, so a list keeps numbers in two bytes each while it can.
#[derive(Clone, Debug, Default)]
pub struct List {
    form: Form,
    /// The first item on each line, and that line.
    lines: Vec<(usize, u64)>,
    /// The items one by one. For the compact forms they are made on demand.
    items: OnceLock<Vec<Record<'static>>>,
}

#[derive(Clone, Debug)]
enum Form {
    /// A small whole number is its own code. Any other scalar is a word, after a mark for its type.
    Scalars(Cells),
    /// Lists of nothing but small whole numbers.
    Numbers(Arc<Grid>),
    Items,
}

impl Default for Form {
    fn default() -> Self {
        Self::Scalars(Cells::default())
    }
}

impl From<List> for Value<'_> {
    fn from(list: List) -> Self {
        Self::List(list.into())
    }
}

impl List {
    pub(crate) fn of_numbers(numbers: impl Into<Vec<Code>>) -> Self {
        Self { form: Form::Scalars(Cells::from_codes(numbers)), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        match &self.form {
            Form::Scalars(cells) => cells.codes.len(),
            Form::Numbers(grid) => grid.widths.len(),
            Form::Items => self.items().len(),
        }
    }

    pub fn push(&mut self, line: u64, value: Value<'static>) {
        if let Value::List(row) = &value
            && let Some(numbers) = row.numbers()
        {
            self.push_numbers(line, numbers);
        } else if value.text().is_some() {
            self.push_scalar(line, value);
        } else {
            self.items_mut().push(Record { line, value });
        }
    }

    pub fn push_scalar(&mut self, line: u64, scalar: Value) {
        self.note_line(line);
        let Form::Scalars(cells) = &mut self.form else {
            return self.items_mut().push(Record { line, value: scalar.into_owned() });
        };
        match &scalar {
            Value::Plain(text) => match small_number(text) {
                Some(number) => return cells.codes.push(number),
                None => cells.words.push_displayed(format_args!("={text}")),
            },
            Value::String(text) => cells.words.push_displayed(format_args!("'{text}")),
            _ => cells.words.push(""),
        }
        cells.codes.push(WORD);
    }

    /// As [`push_scalar`](Self::push_scalar), for a number that need not be written out first.
    pub fn push_integer(&mut self, value: i64) {
        match (&mut self.form, Code::try_from(value)) {
            (Form::Scalars(cells), Ok(code)) if usize::from(code) <= MAX_ORDER => {
                cells.codes.push(code)
            }
            _ => self.push_scalar(0, Value::Plain(value.to_string().into())),
        }
    }

    /// Adds a list of small whole numbers.
    pub(crate) fn push_numbers(&mut self, line: u64, row: &[Code]) {
        if matches!(&self.form, Form::Scalars(cells) if cells.codes.is_empty()) {
            let codes = Vec::with_capacity(row.len() * row.len().min(16));
            self.form = Form::Numbers(Grid::new(Cells::from_codes(codes), Vec::new()).into());
        }
        self.note_line(line);
        let Form::Numbers(grid) = &mut self.form else {
            return self.items_mut().push(Record { line, value: Self::of_numbers(row).into() });
        };
        let grid = Arc::make_mut(grid);
        grid.cells.codes.extend_from_slice(row);
        grid.widths.push(row.len());
    }

    /// Notes the line of the next item of a compact form.
    fn note_line(&mut self, line: u64) {
        if matches!(self.form, Form::Items) {
            return;
        }
        self.items.take();
        if self.lines.last().map_or(0, |&(_, last)| last) != line {
            self.lines.push((self.len(), line));
        }
    }

    /// The items, if there are any and all are small whole numbers.
    pub(crate) fn numbers(&self) -> Option<&[Code]> {
        let Form::Scalars(cells) = &self.form else { return None };
        (cells.words.is_empty() && !cells.codes.is_empty()).then_some(&cells.codes)
    }

    /// The rows, if each item is a list of small whole numbers. The codes are those numbers.
    pub(crate) fn rows_of_numbers(&self) -> Option<&Arc<Grid>> {
        if let Form::Numbers(grid) = &self.form { Some(grid) } else { None }
    }

    /// The items, if none is a list or an object. A small whole number is given as such.
    pub(crate) fn scalars(&self) -> Option<impl Iterator<Item = Result<Code, Value<'_>>> + Clone> {
        let Form::Scalars(cells) = &self.form else { return None };
        let mut words = cells.words.iter().map(|word| match word.split_at_checked(1) {
            Some(("=", text)) => Value::Plain(text.into()),
            Some((_, text)) => Value::String(text.into()),
            None => Value::Null,
        });
        let scalar = move |&code: &Code| match code {
            WORD => Err(words.next().unwrap_or(Value::Null)),
            number => Ok(number),
        };
        Some(cells.codes.iter().map(scalar))
    }

    pub(crate) fn items(&self) -> &[Record<'static>] {
        self.items.get_or_init(|| {
            let rows = self.rows_of_numbers().into_iter().flat_map(|grid| grid.rows());
            let rows = rows.map(|row| Self::of_numbers(row.codes).into());
            let scalars = self.scalars().into_iter().flatten().map(|scalar| match scalar {
                Ok(number) => Value::Plain(number.to_string().into()),
                Err(other) => other.into_owned(),
            });
            let record = |(index, value)| {
                let earlier =
                    &self.lines[..self.lines.partition_point(|&(first, _)| first <= index)];
                Record { line: earlier.last().map_or(0, |&(_, line)| line), value }
            };
            rows.chain(scalars).enumerate().map(record).collect()
        })
    }

    /// The items, which from now on are kept one by one.
    pub(crate) fn items_mut(&mut self) -> &mut Vec<Record<'static>> {
        self.items();
        self.form = Form::Items;
        self.items.get_mut().expect("the items have just been made")
    }
}

/// `02` is not taken for 2, since it may be a pair of labels.
fn small_number(text: &str) -> Option<Code> {
    let is_padded = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let number =
        integer(text).filter(|_| !is_padded && text.starts_with(|c: char| c.is_ascii_digit()))?;
    (number <= MAX_ORDER as i128).then_some(number as Code)
}
