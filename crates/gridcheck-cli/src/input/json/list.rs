//! Finds out what a list is as its elements arrive: a row, a matrix, or a list of records.

use gridcheck_common::number::has_zero_decimals;
use gridcheck_common::packed::{self, MAX_PACKED_ORDER};
use gridcheck_common::{Cells, Code, Grid, MAX_ORDER, Words, commonest, square_root};

use super::Value;
use crate::input::Options;
use crate::input::detect::{either_reading, line_order};

/// More scalars than this are no rows of one packed grid.
const UNDECIDED_SCALARS: usize = 64;
/// A list inside another may be a flat grid up to order 4096. A longer one is taken for a row.
const LONGEST_INNER_LIST: usize = 1 << 24;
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
    Flat(Cells),
    /// The rows of a matrix, or flat grids. `lines` has the first row and the line of each run.
    Rows {
        grid: Grid,
        lines: Vec<(usize, u64)>,
    },
    Records(Vec<(u64, Value)>),
    /// One element that cannot be read: a record, or a row.
    Suspect(u64, Value),
    /// It is nothing that can be checked, for this reason.
    Mixed(Value),
}

impl List {
    pub fn scalar(&mut self, text: &str, is_quoted: bool, line: u64, options: &Options) {
        if let Self::Empty = self {
            *self = Self::Scalars { texts: Words::default(), lines: Vec::new(), quoted: 0 };
        }
        match self {
            Self::Flat(cells) => options.alphabet.push(text, cells),
            Self::Scalars { texts, lines, quoted } => {
                texts.push(text);
                lines.push(line);
                *quoted += usize::from(is_quoted);
                if texts.len() > UNDECIDED_SCALARS && !self.become_records(options) {
                    *self = Self::Flat(self.cells(options));
                }
            }
            _ => self.value(Value::Scalar(text.into()), line, options),
        }
    }

    /// Adds `count` rows of equal width.
    #[inline]
    pub fn rows(&mut self, codes: &[Code], count: usize, line: u64, options: &Options) {
        let width = codes.len() / count;
        if matches!(self, Self::Empty) && count <= width {
            *self = Self::Rows { grid: Grid::default(), lines: Vec::new() };
        }
        match self {
            // Past a square they go one by one, so that `value` asks its question at the same row.
            Self::Rows { grid, lines }
                if grid.widths.len() + count <= *grid.widths.first().unwrap_or(&width) =>
            {
                note_line(lines, grid.widths.len(), line);
                grid.cells.codes.extend_from_slice(codes);
                grid.widths.resize(grid.widths.len() + count, width);
            }
            _ => codes.chunks(width).for_each(|row| {
                self.value(
                    Value::Flat(Cells { codes: row.into(), ..Cells::default() }),
                    line,
                    options,
                );
            }),
        }
    }

    pub fn value(&mut self, value: Value, line: u64, options: &Options) {
        match (&mut *self, value) {
            (Self::Empty, Value::Flat(row)) => {
                let grid = Grid { widths: vec![row.codes.len()], cells: row };
                *self = Self::Rows { grid, lines: vec![(0, line)] };
            }
            (Self::Rows { grid, lines }, Value::Flat(row)) => {
                note_line(lines, grid.widths.len(), line);
                grid.push_row(&row);
                // With more rows than a square would have, it is time to ask if they are grids.
                if grid.widths.len() == grid.widths[0].max(3) + 1 {
                    self.become_records(options);
                }
            }
            (Self::Records(records), value) => records.push((line, value)),
            (Self::Mixed(_), _) => {}
            (Self::Empty, value @ (Value::Odd(_) | Value::Damaged(_))) => {
                *self = Self::Suspect(line, value)
            }
            (_, value) => {
                let is_record = match &value {
                    Value::Scalar(_) | Value::Odd(_) | Value::Damaged(_) => {
                        matches!(self, Self::Suspect(..))
                    }
                    Value::Flat(cells) => is_flat_grid(cells, options),
                    _ => true,
                };
                if !self.become_records(options) {
                    *self = match (is_record, &*self, &value) {
                        (true, ..) => Self::Records(self.drain_records(line)),
                        (_, Self::Suspect(_, why), _) | (.., why @ Value::Damaged(_)) => {
                            Self::Mixed(why.clone())
                        }
                        _ => Self::Mixed(Value::Odd(MIXED.into())),
                    };
                }
                self.value(value, line, options);
            }
        }
    }

    /// What the list has held so far, now that it turns out to be a list of records.
    fn drain_records(&mut self, line: u64) -> Vec<(u64, Value)> {
        match std::mem::take(self) {
            Self::Empty => Vec::new(),
            Self::Suspect(line, value) => vec![(line, value)],
            Self::Scalars { texts, lines, .. } => {
                lines.into_iter().zip(texts.iter().map(|t| Value::Scalar(t.into()))).collect()
            }
            Self::Rows { grid, lines } => {
                let line_of = |row: usize| {
                    lines[..lines.partition_point(|&(first, _)| first <= row)]
                        .last()
                        .map_or(line, |run| run.1)
                };
                grid.rows()
                    .enumerate()
                    .map(|(row, cells)| (line_of(row), Value::Flat(cells)))
                    .collect()
            }
            _ => vec![(line, Value::Odd(MIXED.into()))],
        }
    }

    /// Turns rows or strings into records, if most of them are whole grids.
    fn become_records(&mut self, options: &Options) -> bool {
        let are_grids = match self {
            Self::Scalars { texts, quoted, .. } => {
                let long = |text: &&str| *quoted > 0 || text.len() >= 16;
                let grids = texts
                    .iter()
                    .filter(long)
                    .filter_map(|text| packed::order_of(text, options.order, options.alphabet));
                let grids = grids.filter(|order| options.order != Some(order * order)).count();
                2 * grids > texts.len()
                    || texts.iter().any(|text| {
                        text.len() > 80 && packed::order_of(text, None, options.alphabet).is_some()
                    })
            }
            Self::Rows { grid, .. } => {
                let (rows, width) =
                    (grid.widths.len(), commonest(grid.widths.iter().copied()).unwrap_or(0));
                // A square matrix is one grid, unless the user has said that its rows are grids.
                line_order(width, options).is_some_and(|order| {
                    let asked = options.order == Some(order);
                    let most_fit = || {
                        2 * grid.rows().filter(|row| options.alphabet.fits(row, order)).count()
                            > rows
                    };
                    if rows == width { asked && most_fit() } else { asked || most_fit() }
                })
            }
            _ => false,
        };
        if are_grids {
            *self = Self::Records(self.drain_records(0));
        }
        are_grids
    }

    fn cells(&self, options: &Options) -> Cells {
        let mut cells = Cells::default();
        if let Self::Scalars { texts, .. } = self {
            texts.iter().for_each(|text| options.alphabet.push(text, &mut cells));
        }
        cells
    }

    /// The value of the finished list. `in_list` if it is an element of another.
    pub fn close(mut self, in_list: bool, options: &Options) -> Value {
        if let Self::Rows { grid, .. } = &mut self
            && grid.order().is_some_and(|order| options.order.is_none_or(|asked| asked == order))
        {
            return Value::Matrix(std::mem::take(grid));
        }
        let side = self.packed_side(in_list, options);
        let square = matches!(&self, Self::Scalars { texts, .. } if Some(texts.len()) == side);
        let was_rows =
            matches!(&self, Self::Rows { grid, .. } if grid.widths.len() > grid.widths[0].max(3));
        if !was_rows && self.become_records(options) && square && options.order.is_none() {
            return Value::Odd(either_reading(side.unwrap_or(0).isqrt()));
        }
        match self {
            Self::Empty => Value::Flat(Cells::default()),
            Self::Scalars { texts, .. } if side.is_some() => {
                let mut grid = Grid::default();
                for text in texts.iter() {
                    let before = grid.cells.codes.len();
                    text.split_whitespace().for_each(|group| {
                        options.alphabet.push_packed(group, texts.len(), &mut grid.cells)
                    });
                    grid.widths.push(grid.cells.codes.len() - before);
                }
                Value::Matrix(grid)
            }
            Self::Scalars { .. } => Value::Flat(self.cells(options)),
            Self::Flat(cells) => Value::Flat(cells),
            Self::Rows { grid, .. } => Value::Matrix(grid),
            Self::Records(records) => Value::List(records),
            Self::Suspect(_, why) | Self::Mixed(why) => why,
        }
    }

    /// The length of its strings, if they are the packed rows of one grid.
    fn packed_side(&self, in_list: bool, options: &Options) -> Option<usize> {
        let Self::Scalars { texts, quoted, .. } = self else { return None };
        // Three labels of three letters are a row, if there are rows around them.
        if 2 * quoted <= texts.len()
            || in_list && !options.alphabet.is_numeric()
            || texts.iter().any(has_zero_decimals)
        {
            return None;
        }
        let side = commonest(
            texts.iter().map(|text| text.chars().filter(|letter| !letter.is_whitespace()).count()),
        )?;
        let is_symbol =
            |text: &str| (1..=texts.len()).contains(&options.alphabet.code(text).into());
        let about_square = side == texts.len() || side >= 4 && side.abs_diff(texts.len()) == 1;
        ((2..=MAX_PACKED_ORDER).contains(&side) && about_square && !texts.iter().all(is_symbol))
            .then_some(side)
    }

    /// Whether it has more rows than a grid may, or a longer one that is no flat grid.
    #[inline]
    pub fn is_past_limit(&self, may_be_row: bool) -> bool {
        let is_too_wide = |&width: &usize| width > MAX_ORDER && square_root(width).is_none();
        match self {
            Self::Rows { grid, .. } => {
                grid.widths.len() > MAX_ORDER || grid.widths.last().is_some_and(is_too_wide)
            }
            Self::Flat(cells) => may_be_row && cells.codes.len() > LONGEST_INNER_LIST,
            _ => false,
        }
    }
}

#[inline]
fn note_line(lines: &mut Vec<(usize, u64)>, row: usize, line: u64) {
    if lines.last().is_none_or(|&(_, last)| last != line) {
        lines.push((row, line));
    }
}

pub fn is_flat_grid(cells: &Cells, options: &Options) -> bool {
    line_order(cells.codes.len(), options)
        .is_some_and(|order| options.order == Some(order) || options.alphabet.fits(cells, order))
}
