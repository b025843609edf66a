//! Tells a list or an object that is one grid from one that holds records.
//!
//! The records of one file may differ in order and form, so this is asked of each value.

use super::grid::{flat_cells, of_keyed_rows, of_list, of_packed_rows};
use crate::cell::{Alphabet, Grid, WORD, commonest};
use crate::grid::evidence::{self, SMALLEST_EVIDENT_ORDER, flat_order, is_flat_grid, text_order};
use crate::grid::numbering::are_numbered;
use crate::limits::MAX_PACKED_ORDER;
use crate::message::Message;
use crate::options::Options;
use crate::record::{Field, List, Record, Value};

/// The items of a list of records. `None` for a list that is one grid, and for any other value.
pub fn records<'v>(value: &'v Value, options: &Options) -> Option<&'v [Record<'static>]> {
    let Value::List(list) = value else { return None };
    (has_records(list, options) && either_reading(value, options).is_none()).then(|| list.items())
}

/// The fields of an object. `None` for an object that is one grid, and for any other value.
pub fn fields<'v, 'a>(value: &'v Value<'a>, options: &Options) -> Option<&'v [Field<'a>]> {
    let Value::Fields(fields) = value else { return None };
    let is_matrix = || {
        let has_rows = |grid: Grid| !grid.rows().all(|row| is_flat_grid(&row, options));
        let has_records = |field: &Field| records(&field.record.value, options).is_some();
        of_keyed_rows(fields, options.alphabet).is_some_and(has_rows)
            && !fields.iter().any(has_records)
    };
    (!is_flat(value, options) && !is_matrix()).then_some(fields)
}

/// Whether an object stands for a list, as `{"0": …, "1": …}` does.
pub fn is_keyed_list(fields: &[Field]) -> bool {
    are_numbered(fields.iter().map(|field| &*field.name))
}

/// The refusal for 16 strings of 16 small digits, which could be packed rows or packed grids.
pub fn either_reading(value: &Value, options: &Options) -> Option<Message> {
    let Value::List(list) = value else { return None };
    let side = of_packed_rows(value, options.alphabet)?.order()?;
    (options.order.is_none() && has_records(list, options))
        .then(|| evidence::either_reading(side.isqrt()))
}

pub fn has_records(list: &List, options: &Options) -> bool {
    if list.scalars().is_some() {
        return are_texts_grids(list, options);
    }
    let items = || list.items().iter().map(|item| &item.value);
    if list.rows_of_numbers().is_none() && items().any(|item| is_record(item, options)) {
        return true;
    }
    let is_grid = |item: &Value| match item.text() {
        Some(text) => text_order(text, options.order, options.alphabet).is_some(),
        None => is_flat(item, options),
    };
    match of_list(list, options.alphabet) {
        Ok(rows) => are_rows_grids(&rows, options),
        // Beside a failure such as `null`, one whole grid shows that the items are no rows.
        Err(_) => items().any(is_grid),
    }
}

/// Whether an item of a list could be neither a cell nor a row of it.
pub fn is_record(item: &Value, options: &Options) -> bool {
    match item {
        Value::List(list) if list.scalars().is_some() => {
            is_packed_grid(item, options.alphabet) || are_texts_grids(list, options)
        }
        Value::List(list) => {
            let is_matrix = || list.items().iter().all(|row| row.value.text().is_none());
            list.rows_of_numbers().is_some() || is_matrix() || has_records(list, options)
        }
        Value::Fields(_) => flat_cells(item, options.alphabet).is_none(),
        Value::Grid(_) | Value::Streamed => true,
        Value::Null | Value::Plain(_) | Value::String(_) | Value::Broken(_) => false,
    }
}

/// Whether the letters of N strings are meant as numbers. `["Row", "Row", "Row"]` is three words.
pub fn is_packed_grid(value: &Value, alphabet: &Alphabet) -> bool {
    let Some(grid) = of_packed_rows(value, alphabet) else { return false };
    let (codes, words) = (&grid.cells.codes, &grid.cells.words);
    let fitting = codes.iter().filter(|&&code| usize::from(code) <= grid.widths.len()).count();
    // One letter that repeats among symbols is a blank that was not declared.
    let has_one_letter =
        words.iter().all(|word| word == words.get(0)) && fitting + words.len() == codes.len();
    alphabet.is_numeric()
        && (2 * fitting > codes.len() || has_one_letter && fitting > grid.cells.blanks())
}

fn is_flat(value: &Value, options: &Options) -> bool {
    flat_cells(value, options.alphabet).is_some_and(|cells| is_flat_grid(&cells, options))
}

/// Whether most scalars of a list are whole grids, or one is that could not be a row or a label.
fn are_texts_grids(list: &List, options: &Options) -> bool {
    let (alphabet, mut grids) = (options.alphabet, 0);
    let scalars = list.scalars().filter(|_| list.numbers().is_none());
    for scalar in scalars.into_iter().flatten().filter_map(Result::err) {
        let (text, is_string) =
            (scalar.text().unwrap_or_default(), matches!(scalar, Value::String(_)));
        // Replies are records, whatever they say.
        if options.extract && is_string && is_prose(text, alphabet) {
            return true;
        }
        let asked = options.order.filter(|_| is_string);
        let Some(order) = text_order(text, asked, alphabet) else { continue };
        let area = order * order;
        if options.order == Some(area) {
            continue;
        }
        let may_be_cell = !alphabet.is_numeric() || order < SMALLEST_EVIDENT_ORDER;
        let may_be_row = area.abs_diff(list.len()) <= 1;
        if area > 2 * MAX_PACKED_ORDER || !may_be_cell && !may_be_row {
            return true;
        }
        grids += 1;
    }
    2 * grids > list.len()
}

fn is_prose(text: &str, alphabet: &Alphabet) -> bool {
    let is_word = alphabet.code(text) == WORD && text.contains(char::is_alphabetic);
    text.len() > 2 * MAX_PACKED_ORDER || is_word && alphabet.is_numeric()
}

fn are_rows_grids(rows: &Grid, options: &Options) -> bool {
    let (height, width) = (rows.widths.len(), commonest(rows.widths.iter().copied()).unwrap_or(0));
    let Some(order) = flat_order(width, options) else { return false };
    let is_asked = options.order == Some(order);
    let most_fit =
        || 2 * rows.rows().filter(|row| options.alphabet.fits(row, order)).count() > height;
    // A square matrix is one grid, unless the user has said that its rows are grids.
    if height == width { is_asked && most_fit() } else { is_asked || most_fit() }
}
