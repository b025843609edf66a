//! JavaScript's strings, arrays and chats as the values that the reader makes of a file's fields.

use gridcheck_read::{Field, List, Record, Value, chat, text};
use gridcheck_run::values::Scalar;
use js_sys::{JSON, Number, Reflect, TypeError};
use wasm_bindgen::prelude::*;

use crate::arrays::{as_array, copy, is_list, item, items, len};

/// A module has 4 GiB at most, and cannot go on after it has run out.
const MOST_CELLS: usize = 1 << 24;
const THROWS: &str = "reading it throws, as a detached buffer does";

#[wasm_bindgen]
extern "C" {
    /// A number or a bigint as JavaScript writes it, so that a message shows it as it was typed.
    #[wasm_bindgen(js_name = String)]
    fn number_text(number: &JsValue) -> String;
}

/// A malformed grid is a value too. With `extracts`, it may be a chat, or missing.
pub fn value(object: &JsValue, extracts: bool) -> Value<'static> {
    if let Some(text) = object.as_string() {
        return Value::String(text.into());
    }
    if extracts && is_chat(object) {
        return chat_value(object);
    }
    match is_list(object) {
        true => grid(object).unwrap_or_else(|why| Value::Broken(why.into())),
        false if extracts => Value::String(
            object.as_f64().map(|number| number.to_string()).unwrap_or_default().into(),
        ),
        false => Value::Broken("it is neither a string nor an array".into()),
    }
}

/// Fails for a reply or a prompt that is an object of no known shape, which would score 0 in silence.
pub fn refuse_unknown(object: &JsValue) -> Result<(), JsValue> {
    let is_unknown = |chat: Value| !chat::has_known_shape(&chat);
    match is_chat(object) && chat_part(object, chat::DEPTH).is_ok_and(is_unknown) {
        true => Err(TypeError::new("an object of this shape is no text, grid or chat; give the text itself, or its messages").into()),
        false => Ok(()),
    }
}

/// The text of some clues, or a list of texts. `undefined` is null too.
pub fn clue_set(object: &JsValue) -> Value<'static> {
    given(object).map_or(Value::Null, |set| value(set, false))
}

/// `None` for a list or an object.
pub fn scalar(item: &JsValue) -> Option<Scalar> {
    match item.as_f64() {
        _ if given(item).is_none() => Some(Scalar::Missing),
        Some(number) => Some(Scalar::Number(number)),
        None if item.is_bigint() => number_text(item).parse().ok().map(Scalar::Number),
        None => item.as_string().map(Scalar::Text),
    }
}

/// `None` for `undefined` and `null`.
pub fn given(object: &JsValue) -> Option<&JsValue> {
    (!object.is_undefined() && !object.is_null()).then_some(object)
}

/// Whether it is an object, or a list with one, and so can only be meant as a chat.
fn is_chat(object: &JsValue) -> bool {
    /// A chat has an object among its first items, and a grid may have very many.
    const ITEMS: usize = 8;
    let is_object = |own: &JsValue| (own.is_object() || own.is_function()) && !is_list(own);
    let has_object = |own: JsValue| {
        is_object(&own) || as_array(&own).is_some_and(|row| is_object(&item(row, 0)))
    };
    match as_array(object) {
        Some(list) => items(list).take(ITEMS).any(has_object),
        None => is_object(object),
    }
}

/// A list of rows or of cells.
fn grid(object: &JsValue) -> Result<Value<'static>, &'static str> {
    let copy_within = |list: &JsValue, room: usize| match len(list) <= room {
        true => copy(list).map_err(|_| THROWS),
        false => Err("it is past the limit of 16,777,216 cells"),
    };
    let (mut list, mut room) = (List::default(), MOST_CELLS);
    for own in copy_within(object, MOST_CELLS)?.iter() {
        if !is_list(&own) {
            push_cell(&own, &mut list)?;
            continue;
        }
        let (cells, mut row) = (copy_within(&own, room)?, List::default());
        room = room.saturating_sub(cells.length() as usize);
        cells.iter().try_for_each(|cell| push_cell(&cell, &mut row))?;
        list.push(0, row.into());
    }
    Ok(list.into())
}

fn push_cell(cell: &JsValue, row: &mut List) -> Result<(), &'static str> {
    let scalar = if let Some(number) = cell.as_f64() {
        if number.fract() == 0.0 && number.abs() <= Number::MAX_SAFE_INTEGER {
            row.push_integer(number as i64);
            return Ok(());
        }
        Value::of_word(number_text(cell).into())
    } else if let Some(label) = label(cell) {
        Value::String(text::trim(&label).to_owned().into())
    } else if cell.is_bigint() {
        Value::Plain(number_text(cell).into())
    } else if let Some(truth) = cell.as_bool() {
        Value::Plain(truth.to_string().into())
    } else if given(cell).is_none() {
        Value::Null
    } else {
        return Err("a cell is neither a number nor a string");
    };
    row.push_scalar(0, scalar);
    Ok(())
}

/// Every lone surrogate would become U+FFFD, so a string with one is escaped to keep it apart.
fn label(cell: &JsValue) -> Option<String> {
    let text = cell.as_string()?;
    if text.contains('\u{fffd}') { JSON::stringify(cell).ok()?.as_string() } else { Some(text) }
}

/// A chat that throws is broken as a whole, so that no earlier message stands in for its reply.
fn chat_value(object: &JsValue) -> Value<'static> {
    chat_part(object, chat::DEPTH).unwrap_or_else(|_| Value::Broken(THROWS.into()))
}

/// An object as plain values, with only the keys that the reader of chats looks at.
fn chat_part(object: &JsValue, depth: usize) -> Result<Value<'static>, JsValue> {
    if let Some(text) = object.as_string() {
        return Ok(Value::String(text.into()));
    }
    if let Some(truth) = object.as_bool() {
        return Ok(Value::Plain(truth.to_string().into()));
    }
    if !object.is_object() {
        return Ok(Value::Null);
    }
    if depth > 0 && as_array(object).is_some() {
        let mut list = List::default();
        for own in copy(object)?.iter() {
            list.push(0, chat_part(&own, depth - 1)?);
        }
        return Ok(list.into());
    }
    let mut fields = Vec::new();
    for (name, depth) in chat::keys(depth) {
        let own = Reflect::get(object, &name.into())?;
        if !own.is_undefined() {
            let record = Record { line: 0, value: chat_part(&own, depth)? };
            fields.push(Field { name: name.into(), record });
        }
    }
    Ok(Value::Fields(fields))
}
