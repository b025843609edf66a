//! The one function from a value to a grid.

use std::sync::Arc;

use super::packed_rows::packed_rows;
use crate::cell::{Alphabet, Cells, Grid, Places, commonest};
use crate::grid::evidence::is_too_short_for_grid;
use crate::grid::numbering::{are_numbered, first_number};
use crate::grid::signs::{is_line_of_signs, is_row, is_row_with_signs};
use crate::grid::text::{side, text_grid};
use crate::limits::{MAX_ORDER, ORDER_TOO_LARGE};
use crate::message::{Message, message};
use crate::record::{Field, List, Value};

const MIXED: &str = "is no grid: it mixes cells, rows or objects";
const SIGNS_IN_LIST: &str = "has signs between its rows; give its lines as one text, not a list";
const OBJECT: &str = "holds a list or an object, not one grid";

/// The grid in a value. Text and flat lists must have `order`, if that is given.
///
/// The error completes a sentence that starts with the value's name.
pub fn grid(
    value: &Value,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<Arc<Grid>, Message> {
    let mut grid = as_written(value, order, alphabet)?;
    let side = grid.widths.first().map_or(0, |&width| width.max(grid.widths.len()));
    if alphabet.has_letters(&grid.cells, side) {
        alphabet.read_letters(&mut Arc::make_mut(&mut grid).cells, side);
    }
    Ok(grid)
}

fn as_written(
    value: &Value,
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<Arc<Grid>, Message> {
    if let Some(text) = value.text() {
        return text_grid(text, order, alphabet)
            .map(|found| found.grid.into())
            .map_err(Message::from);
    }
    if let Some(drawing) = drawing_in_lines(value, alphabet) {
        return Ok(text_grid(&drawing?, order, alphabet)?.grid.into());
    }
    if let Some(grid) = of_strings(value, alphabet, false) {
        return Ok(grid.into());
    }
    if let Some(cells) = flat_cells(value, alphabet) {
        return of_flat_cells(cells, order).map(Arc::new);
    }
    match value {
        Value::Grid(grid) => Ok(grid.clone()),
        Value::List(list) => of_list(list, alphabet),
        Value::Fields(fields) => of_keyed_rows(fields, alphabet).map(Arc::new).ok_or(OBJECT.into()),
        Value::Broken(why) => Err(message!["cannot be read: ", why.clone()]),
        _ => Err(OBJECT.into()),
    }
}

/// A list of the lines of a drawn futoshiki, as one text.
fn drawing_in_lines(value: &Value, alphabet: &Alphabet) -> Option<Result<String, &'static str>> {
    let Value::List(list) = value else { return None };
    (list.numbers().is_none() && list.scalars().is_some()).then_some(())?;
    let items = list.items();
    let lines = || items.iter().filter_map(|item| item.value.text());
    // The items have lost the spaces at their ends, and with them the columns of such signs.
    if lines().any(|line| is_line_of_signs(line, alphabet)) {
        return lines().any(|line| is_row(line, alphabet)).then_some(Err(SIGNS_IN_LIST));
    }
    let is_drawn = lines().any(|line| is_row_with_signs(line, alphabet));
    is_drawn.then(|| Ok(Vec::from_iter(lines()).join("\n")))
}

/// The cells of a list of scalars, or of an object with the keys 0, 1, 2…, as pandas writes a row.
pub fn flat_cells(value: &Value, alphabet: &Alphabet) -> Option<Cells> {
    let mut cells = Cells::default();
    match value {
        Value::List(list) => {
            for scalar in list.scalars()? {
                match scalar {
                    Ok(number) => alphabet.push_integer(number.into(), &mut cells),
                    Err(other) => push_cell(&other, alphabet, &mut cells)?,
                }
            }
            Some(cells)
        }
        Value::Fields(fields) if fields.len() > 2 && fields[0].name == "0" => {
            keyed_cells(fields, alphabet)
                .filter(|cells| cells.words.is_empty() || !alphabet.is_numeric())
        }
        _ => None,
    }
}

fn push_cell(scalar: &Value, alphabet: &Alphabet, cells: &mut Cells) -> Option<()> {
    match scalar {
        Value::Null => cells.push_blank(),
        Value::Plain(text) => alphabet.push(text, cells),
        Value::String(text) => alphabet.push_string(text, cells),
        _ => return None,
    }
    Some(())
}

fn of_flat_cells(cells: Cells, order: Option<usize>) -> Result<Grid, Message> {
    let count = cells.codes.len();
    match side(count, order) {
        Ok(side) if side <= MAX_ORDER => Ok(Grid::square(cells, side)),
        _ if count == 0 => Err("is an empty list".into()),
        Err(why) if count <= MAX_ORDER || order.is_some() => Err(why.into()),
        _ => {
            Err(format!("is no flat grid, with its {count} cells; as a row, {ORDER_TOO_LARGE}")
                .into())
        }
    }
}

/// The grid in a list such as `["12", "21"]`, unless it looks like one row of a grid.
pub fn of_packed_rows(value: &Value, alphabet: &Alphabet) -> Option<Grid> {
    of_strings(value, alphabet, true)
}

fn of_strings(value: &Value, alphabet: &Alphabet, may_be_row: bool) -> Option<Grid> {
    let Value::List(list) = value else { return None };
    let strings = list.scalars()?.filter(|scalar| matches!(scalar, Err(Value::String(_))));
    if list.numbers().is_some() || 2 * strings.take(list.len().min(64)).count() <= list.len() {
        return None;
    }
    packed_rows(list.items().iter().filter_map(|item| item.value.text()), alphabet, may_be_row)
}

/// A list of rows. It has no margins: every item is a row, and every scalar a cell.
pub(super) fn of_list(list: &List, alphabet: &Alphabet) -> Result<Arc<Grid>, Message> {
    match list.rows_of_numbers() {
        Some(numbers) => Ok(with_codes(numbers, alphabet)),
        None => of_rows(list.items().iter().map(|item| &item.value), alphabet).map(Arc::new),
    }
}

fn with_codes(numbers: &Arc<Grid>, alphabet: &Alphabet) -> Arc<Grid> {
    let (all, mut cells) = (numbers.cells.codes.iter(), Cells::default());
    match alphabet.offset() {
        Some(0) => return numbers.clone(),
        Some(offset) => cells.codes.extend(all.map(|number| number + offset)),
        None => all.for_each(|&number| alphabet.push_integer(number.into(), &mut cells)),
    }
    Grid::new(cells, numbers.widths.clone()).into()
}

fn of_rows<'v>(
    rows: impl Iterator<Item = &'v Value<'v>>,
    alphabet: &Alphabet,
) -> Result<Grid, Message> {
    let (mut grid, mut first_keys) = (Grid::default(), None);
    for row in rows {
        let cells = match row {
            Value::Broken(why) => return Err(message!["cannot be read: ", why.clone()]),
            Value::Fields(fields) => {
                let keys = Vec::from_iter(by_number(fields).map(|field| &field.name));
                if *first_keys.get_or_insert_with(|| keys.clone()) != keys {
                    return Err("is no matrix: its rows have different keys".into());
                }
                keyed_cells(fields, alphabet)
            }
            _ => flat_cells(row, alphabet),
        };
        grid.push_row(&cells.ok_or(MIXED)?);
    }
    Ok(grid)
}

/// The matrix in an object with a numbered key for each row, as pandas writes a table of cells.
pub(super) fn of_keyed_rows(fields: &[Field], alphabet: &Alphabet) -> Option<Grid> {
    has_numbered_keys(fields).then_some(())?;
    let mut grid = of_rows(by_number(fields).map(|field| &field.record.value), alphabet).ok()?;
    // By default pandas gives each column a key, and nothing in the file says if it did.
    if fields.iter().any(|field| matches!(field.record.value, Value::Fields(_))) {
        grid.places = Some(Places { may_be_transposed: true, ..Places::default() }.into());
    }
    (commonest(grid.widths.iter().copied()) == Some(fields.len())).then_some(grid)
}

fn keyed_cells(fields: &[Field], alphabet: &Alphabet) -> Option<Cells> {
    has_numbered_keys(fields).then_some(())?;
    let mut cells = Cells::default();
    for Field { record, .. } in by_number(fields) {
        is_too_short_for_grid(record.value.text()?.as_bytes()).then_some(())?;
        push_cell(&record.value, alphabet, &mut cells)?;
    }
    Some(cells)
}

fn has_numbered_keys(fields: &[Field]) -> bool {
    fields.len() > 1 && are_numbered(fields.iter().map(|field| &*field.name))
}

fn by_number<'f, 'a>(fields: &'f [Field<'a>]) -> impl Iterator<Item = &'f Field<'a>> {
    let mut fields = Vec::from_iter(fields);
    fields.sort_by_key(|field| first_number(&field.name));
    fields.into_iter()
}
