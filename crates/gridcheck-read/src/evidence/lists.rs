//! Finds out what a JSON list is as its elements arrive: a row, a matrix, or a list of records.
//!
//! The records of one file may differ in order and form, so this is asked of each list.

use super::grids::{
    SMALLEST_EVIDENT_ORDER, either_reading, flat_order, is_flat_grid, is_too_short_for_grid,
    text_order,
};
use super::lines::{are_numbered, first_number};
use crate::cell::{Alphabet, Cells, Code, Grid, WORD, Words, commonest, square_root};
use crate::limits::{MAX_INNER_LIST, MAX_ORDER, MAX_PACKED_ORDER};
use crate::options::Options;
use crate::record::{Field, Record, Value};
use crate::shape::packed_rows;

/// More scalars than this are no rows of one packed grid.
const UNDECIDED_SCALARS: usize = 64;
const MIXED: &str = "a list mixes cells, rows or objects, so it is no grid";

#[derive(Default)]
pub enum List {
    #[default]
    Empty,
    /// Cells, packed rows or packed grids.
    Scalars {
        texts: Words,
        lines: Vec<u64>,
        quoted: usize,
    },
    Cells(Cells),
    /// The rows of a matrix, or flat grids. `lines` has the first row on each line, and that line.
    Rows {
        grid: Grid,
        lines: Vec<(usize, u64)>,
    },
    Records(Vec<Record<'static>>),
    /// One element that cannot be read, and so may be a record or a row.
    Unreadable(Record<'static>),
    /// It is nothing that can be checked, as this value says.
    Mixed(Value<'static>),
}

impl List {
    pub fn push_scalar(&mut self, text: &str, is_quoted: bool, line: u64, options: &Options) {
        if let Self::Empty = self {
            *self = Self::Scalars { texts: Words::default(), lines: Vec::new(), quoted: 0 };
        }
        match self {
            Self::Cells(cells) => options.alphabet.push(text, cells),
            Self::Scalars { texts, lines, quoted } => {
                texts.push(text);
                lines.push(line);
                *quoted += usize::from(is_quoted);
                if texts.len() > UNDECIDED_SCALARS && !self.become_records(options) {
                    *self = Self::Cells(self.scalars_as_cells(options));
                }
            }
            _ => self.push(Record { line, value: Value::Text(text.to_owned().into()) }, options),
        }
    }

    /// Adds `count` rows of equal width.
    #[inline]
    pub fn push_rows(&mut self, codes: &[Code], count: usize, line: u64, options: &Options) {
        let width = codes.len() / count;
        if matches!(self, Self::Empty) && count <= width {
            *self = Self::Rows { grid: Grid::default(), lines: Vec::new() };
        }
        match self {
            // Past a square they go one by one, so that `push` asks its question at the same row.
            Self::Rows { grid, lines }
                if grid.widths.len() + count <= *grid.widths.first().unwrap_or(&width) =>
            {
                note_line(lines, grid.widths.len(), line);
                grid.cells.codes.extend_from_slice(codes);
                grid.widths.resize(grid.widths.len() + count, width);
            }
            _ => codes.chunks(width).for_each(|row| {
                self.push(Record { line, value: Value::Cells(Cells::from_codes(row)) }, options);
            }),
        }
    }

    pub fn push(&mut self, Record { line, value }: Record<'static>, options: &Options) {
        match (&mut *self, value) {
            (Self::Empty, Value::Cells(row)) => {
                let grid = Grid { widths: vec![row.codes.len()], cells: row, places: None };
                *self = Self::Rows { grid, lines: vec![(0, line)] };
            }
            (Self::Rows { grid, lines }, Value::Cells(row)) => {
                note_line(lines, grid.widths.len(), line);
                grid.push_row(&row);
                if grid.widths.len() == most_rows(grid) + 1 {
                    self.become_records(options);
                }
            }
            (Self::Records(records), value) => records.push(Record { line, value }),
            (Self::Mixed(_), _) => {}
            (Self::Empty, value @ (Value::Misshapen(_) | Value::Broken(_))) => {
                *self = Self::Unreadable(Record { line, value })
            }
            (_, value) => {
                let is_record = match &value {
                    Value::Text(_) | Value::Misshapen(_) | Value::Broken(_) => {
                        matches!(self, Self::Unreadable(..))
                    }
                    Value::Cells(cells) => is_flat_grid(cells, options),
                    _ => true,
                };
                if !self.become_records(options) {
                    *self = match (is_record, &*self, &value) {
                        (true, ..) => Self::Records(self.take_records(line)),
                        (_, Self::Unreadable(Record { value: why, .. }), _)
                        | (.., why @ Value::Broken(_)) => Self::Mixed(why.clone()),
                        _ => Self::Mixed(Value::Misshapen(MIXED.into())),
                    };
                }
                self.push(Record { line, value }, options);
            }
        }
    }

    /// What the list has held so far, now that it turns out to be a list of records.
    pub fn take_records(&mut self, line: u64) -> Vec<Record<'static>> {
        match std::mem::take(self) {
            Self::Empty => Vec::new(),
            Self::Records(records) => records,
            Self::Unreadable(record) => vec![record],
            Self::Scalars { texts, lines, .. } => (lines.into_iter().zip(texts.iter()))
                .map(|(line, text)| Record { line, value: Value::Text(text.to_owned().into()) })
                .collect(),
            Self::Rows { grid, lines } => {
                let line_of = |row: usize| {
                    let earlier = &lines[..lines.partition_point(|&(first, _)| first <= row)];
                    earlier.last().map_or(line, |&(_, line)| line)
                };
                (grid.rows().enumerate())
                    .map(|(row, cells)| Record { line: line_of(row), value: Value::Cells(cells) })
                    .collect()
            }
            _ => vec![Record { line, value: Value::Misshapen(MIXED.into()) }],
        }
    }

    /// Turns rows or strings into records, if they are whole grids.
    fn become_records(&mut self, options: &Options) -> bool {
        let are_grids = match self {
            Self::Scalars { texts, quoted, .. } => are_grids(texts, *quoted > 0, options),
            Self::Rows { grid, .. } => are_flat_grids(grid, options),
            _ => false,
        };
        if are_grids {
            *self = Self::Records(self.take_records(0));
        }
        are_grids
    }

    fn scalars_as_cells(&self, options: &Options) -> Cells {
        let mut cells = Cells::default();
        if let Self::Scalars { texts, .. } = self {
            texts.iter().for_each(|text| options.alphabet.push(text, &mut cells));
        }
        cells
    }

    /// The value of the finished list. `in_list` if it is an element of another.
    pub fn close(mut self, in_list: bool, options: &Options) -> Value<'static> {
        let packed = match &mut self {
            Self::Rows { grid, .. } => {
                let is_asked = |order| options.order.is_none_or(|asked| asked == order);
                // A taller one was found to be no list of grids while it grew.
                if grid.order().is_some_and(is_asked) || grid.widths.len() > most_rows(grid) {
                    return Value::Rows(std::mem::take(grid).into());
                }
                None
            }
            // Three labels of three letters are a row, if there are rows around them.
            Self::Scalars { texts, quoted, .. }
                if 2 * *quoted > texts.len() && (!in_list || options.alphabet.is_numeric()) =>
            {
                packed_rows(texts.iter(), options.alphabet)
            }
            _ => None,
        };
        if self.become_records(options)
            && options.order.is_none()
            && let Some(side) = packed.as_ref().and_then(Grid::order)
        {
            return Value::Misshapen(either_reading(side.isqrt()));
        }
        match self {
            Self::Empty => Value::Cells(Cells::default()),
            Self::Scalars { .. } => match packed {
                Some(grid) => Value::Rows(grid.into()),
                None => Value::Cells(self.scalars_as_cells(options)),
            },
            Self::Cells(cells) => Value::Cells(cells),
            Self::Rows { grid, .. } => Value::Rows(grid.into()),
            Self::Records(records) => Value::List(records),
            Self::Unreadable(Record { value: why, .. }) | Self::Mixed(why) => why,
        }
    }

    /// Whether it has more rows than a grid may, or a longer one that is no flat grid.
    #[inline]
    pub fn is_past_limit(&self, may_be_row: bool) -> bool {
        let is_too_wide = |&width: &usize| width > MAX_ORDER && square_root(width).is_none();
        match self {
            Self::Rows { grid, .. } => {
                grid.widths.len() > MAX_ORDER || grid.widths.last().is_some_and(is_too_wide)
            }
            Self::Cells(cells) => may_be_row && cells.codes.len() > MAX_INNER_LIST,
            _ => false,
        }
    }
}

/// With more rows than this, it is time to ask if they are grids.
fn most_rows(grid: &Grid) -> usize {
    grid.widths[0].max(3)
}

#[inline]
fn note_line(lines: &mut Vec<(usize, u64)>, row: usize, line: u64) {
    if lines.last().is_none_or(|&(_, last)| last != line) {
        lines.push((row, line));
    }
}

/// Whether most scalars are whole grids, or one is that could not be a row or a label.
fn are_grids(texts: &Words, are_quoted: bool, options: &Options) -> bool {
    let alphabet = options.alphabet;
    let candidates =
        texts.iter().filter(|text| are_quoted || text.len() >= SMALLEST_EVIDENT_ORDER.pow(2));
    let orders: Vec<usize> = candidates
        .filter_map(|text| text_order(text, options.order, alphabet))
        .filter(|order| options.order != Some(order * order))
        .collect();
    let is_no_row = |&order: &usize| {
        let is_square_of_rows = (order * order).abs_diff(texts.len()) <= 1;
        order * order > 2 * MAX_PACKED_ORDER
            || order >= SMALLEST_EVIDENT_ORDER && alphabet.is_numeric() && !is_square_of_rows
    };
    // Replies are records, whatever they say.
    let is_prose = |text: &str| {
        text.len() > 2 * MAX_PACKED_ORDER
            || alphabet.code(text) == WORD
                && text.contains(char::is_alphabetic)
                && alphabet.is_numeric()
    };
    options.extract && are_quoted && texts.iter().any(is_prose)
        || 2 * orders.len() > texts.len()
        || orders.iter().any(is_no_row)
}

fn are_flat_grids(grid: &Grid, options: &Options) -> bool {
    let (rows, width) = (grid.widths.len(), commonest(grid.widths.iter().copied()).unwrap_or(0));
    // A square matrix is one grid, unless the user has said that its rows are grids.
    flat_order(width, options).is_some_and(|order| {
        let is_asked = options.order == Some(order);
        let most_fit =
            || 2 * grid.rows().filter(|row| options.alphabet.fits(row, order)).count() > rows;
        if rows == width { is_asked && most_fit() } else { is_asked || most_fit() }
    })
}

/// Whether an object stands for a list, as `{"0": …, "1": …}` does.
pub fn is_keyed_list(fields: &[Field]) -> bool {
    are_numbered(fields.iter().map(|field| &*field.name))
}

/// The matrix in an object with numbered keys for its rows, as pandas writes a table of cells.
pub fn keyed_matrix(fields: &[Field], options: &Options) -> Option<Grid> {
    let (alphabet, order) = (options.alphabet, fields.len());
    let mut grid = Grid::default();
    for row in by_number(fields)? {
        match row {
            Value::Cells(cells) => grid.push_row(cells),
            Value::Fields(cells) => grid.push_row(&keyed_cells(cells, alphabet)?),
            _ => return None,
        }
    }
    let symbols = grid.cells.codes.iter().filter(|&&code| usize::from(code) <= order).count();
    let has_symbols = alphabet.fits(&grid.cells, order) || order > 2 && 2 * symbols > order * order;
    let are_grids = grid.rows().all(|row| is_flat_grid(&row, options));
    (commonest(grid.widths.iter().copied()) == Some(order) && has_symbols && !are_grids)
        .then_some(grid)
}

/// The row or flat grid in an object with the keys 0, 1, 2…, as pandas writes a record of cells.
pub fn keyed_row(fields: &[Field], alphabet: &Alphabet) -> Option<Cells> {
    let is_table_row = fields.len() > 2 && fields[0].name == "0";
    keyed_cells(is_table_row.then_some(fields)?, alphabet)
        .filter(|cells| cells.words.is_empty() || !alphabet.is_numeric())
}

fn keyed_cells(fields: &[Field], alphabet: &Alphabet) -> Option<Cells> {
    let mut cells = Cells::default();
    for value in by_number(fields)? {
        let Value::Text(text) = value else { return None };
        is_too_short_for_grid(text.as_bytes()).then(|| alphabet.push(text, &mut cells))?;
    }
    Some(cells)
}

/// The values of two or more numbered keys, in the order of their numbers.
fn by_number<'f, 'a>(fields: &'f [Field<'a>]) -> Option<Vec<&'f Value<'a>>> {
    (fields.len() > 1 && is_keyed_list(fields)).then(|| {
        let mut fields: Vec<&Field> = fields.iter().collect();
        fields.sort_by_key(|field| first_number(&field.name));
        fields.into_iter().map(|field| &field.record.value).collect()
    })
}
