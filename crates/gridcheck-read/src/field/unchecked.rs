//! Which values may be left unchecked beside the field that is checked.
//!
//! Detection asks this of the sample's fields, and the guard asks it of every record.

use super::names::Named;
use crate::cell::number::{integer, is_number};
use crate::cell::{Cells, WORD, square_root};
use crate::grid::evidence::{
    SHORTEST_DAMAGED_GRID, is_flat_grid, is_too_short_for_grid, text_holds_grid, text_order,
};
use crate::grid::shape;
use crate::grid::text::text_grid;
use crate::options::{Options, Purpose, Role};
use crate::record::Value;
use crate::reply;

/// What a field is named for. A puzzle's name says nothing once the user has named the puzzle.
pub fn named(name: &str, options: &Options) -> Named {
    let has_puzzle = options.name(Role::Puzzle).is_some() || options.purpose == Purpose::Answers;
    Some(Named::of(name))
        .filter(|&named| named != Named::Puzzle || !has_puzzle)
        .unwrap_or(Named::Other)
}

/// Whether a field with such a name has to be checked, among grids of about this order.
///
/// A failed answer holds no grid, and must not drop out and leave a stored solution to pass.
/// Nor may a damaged puzzle, which would leave its answer free to change the givens.
pub fn needs_check(name: Named, value: &Value, order: usize, options: &Options) -> bool {
    if shape::records(value, options).is_some() || shape::fields(value, options).is_some() {
        return name == Named::Answer || name == Named::LikelyAnswer && has_message(value, options);
    }
    if holds_grid(value, order, options) || value.text().is_some_and(|text| options.is_claim(text))
    {
        return true;
    }
    let cells = || shape::flat_cells(value, options.alphabet).unwrap_or_default();
    match (name, value.text()) {
        (Named::Other, _) => false,
        (Named::Answer, _) => true,
        (Named::LikelyAnswer, Some(text)) => !is_short_number(text) && !is_fraction(text),
        (Named::LikelyAnswer, None) => !are_numbers(&cells(), options),
        (Named::Puzzle, Some(text)) => !is_short_number(text),
        (Named::Puzzle, None) => {
            let cells = cells();
            let are_short = are_numbers(&cells, options) && cells.words.iter().all(is_short_number);
            !are_short || square_root(cells.codes.len()) > Some(1)
        }
    }
}

/// Whether it is, or holds, an object such as `{"text": "I give up"}`.
fn has_message(value: &Value, options: &Options) -> bool {
    match (shape::records(value, options), value) {
        (Some(records), _) => records.iter().any(|record| has_message(&record.value, options)),
        (_, Value::Fields(fields)) => {
            fields.iter().any(|field| ["text", "content"].contains(&&*field.name))
        }
        _ => false,
    }
}

/// Such as a probability or a time, which may have any number of digits.
fn is_fraction(text: &str) -> bool {
    is_number(text) && text.contains(['.', 'e']) && integer(text).is_none() && !text.contains('+')
}

/// A long number may be a packed grid that has lost its first zeros, and one with an exponent
/// may be a packed grid that a spreadsheet has rounded.
fn is_short_number(text: &str) -> bool {
    const LONGEST_ID: usize = 8;
    is_number(text) && text.len() <= LONGEST_ID && !text.contains(['e', 'E'])
}

/// A list of nulls is read as blanks, and is no list of numbers.
fn are_numbers(cells: &Cells, options: &Options) -> bool {
    let has_only_numbers = cells.words.iter().all(is_number) && !options.alphabet.is_any();
    has_only_numbers && cells.blanks() < cells.codes.len()
}

/// Whether a value is a matrix or a grid, whole or damaged, or text with a grid inside.
/// It does not look inside lists of records or objects.
pub fn holds_grid(value: &Value, order: usize, options: &Options) -> bool {
    match value {
        _ if shape::records(value, options).is_some() => false,
        Value::List(list) if list.scalars().is_some() => {
            let mut texts = list.scalars().into_iter().flatten().filter_map(Result::err);
            is_flat_list_of_cells(value, order, options)
                || texts.any(|text| holds_grid(&text, order, options))
        }
        Value::List(_) | Value::Grid(_) => true,
        Value::Fields(_) => shape::fields(value, options).is_none(),
        _ => value.text().is_some_and(|text| is_grid_in_text(text, order, options)),
    }
}

fn is_grid_in_text(text: &str, order: usize, options: &Options) -> bool {
    let alphabet = options.alphabet;
    if is_too_short_for_grid(text.as_bytes()) {
        return false;
    }
    let has_other_blank = || {
        text.len() >= order * order
            && text_grid(text, Some(order), alphabet)
                .is_ok_and(|found| fits_but_for_blank(&found.grid.cells, order))
    };
    text_holds_grid(text, order, alphabet)
        || has_other_blank()
        || reply::holds_grid(text, order, alphabet)
}

fn is_flat_list_of_cells(value: &Value, order: usize, options: &Options) -> bool {
    let alphabet = options.alphabet;
    let cells = shape::flat_cells(value, alphabet).unwrap_or_default();
    let (len, area) = (cells.codes.len(), order * order);
    let is_long = len == area && order > 1 || len >= SHORTEST_DAMAGED_GRID.max(area / 2);
    let is_packed = match alphabet.is_numeric() {
        true => shape::is_packed_grid(value, alphabet),
        false => shape::of_packed_rows(value, alphabet).is_some_and(|grid| grid.order().is_some()),
    };
    let fits = || alphabet.fits(&cells, order) || fits_but_for_blank(&cells, order);
    is_packed || is_flat_grid(&cells, options) || is_long && fits()
}

/// Whether the cells are symbols of this order and one other sign, such as `-` or `-1`.
fn fits_but_for_blank(cells: &Cells, order: usize) -> bool {
    let is_symbol = |&code: &u16| (1..=order).contains(&code.into());
    cells.words.iter().all(|word| word == cells.words.get(0))
        && cells.codes.iter().all(|&code| code == WORD || usize::from(code) <= order)
        && cells.codes.iter().any(is_symbol)
}

/// The order of the whole grid in a value, judged by the value alone.
pub fn value_order(value: &Value, options: &Options) -> Option<usize> {
    if let Some(text) = value.text() {
        return text_order(text, None, options.alphabet);
    }
    let grid = shape::grid(value, None, options.alphabet).ok()?;
    let is_flat = shape::flat_cells(value, options.alphabet).is_some()
        && shape::of_packed_rows(value, options.alphabet).is_none();
    grid.order().filter(|_| !is_flat || is_flat_grid(&grid.cells, options))
}
