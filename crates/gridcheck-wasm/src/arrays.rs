//! Reads the caller's arrays, and catches what they throw.
//!
//! A revoked proxy, a detached buffer or a getter can throw at any read. An exception that passed
//! through WebAssembly would leave its stack and its borrows as they were, and break later calls.

use js_sys::{Array, ArrayBuffer, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn is_array(object: &JsValue) -> Result<bool, JsValue>;

    /// The items of a list, in an array that is safe to read.
    #[wasm_bindgen(catch, js_namespace = Array, js_name = from)]
    pub fn copy(list: &JsValue) -> Result<Array, JsValue>;
}

pub fn as_array(object: &JsValue) -> Option<&Array> {
    is_array(object).unwrap_or(false).then(|| object.unchecked_ref())
}

/// Whether it is an array or a typed array.
pub fn is_list(object: &JsValue) -> bool {
    as_array(object).is_some() || ArrayBuffer::is_view(object)
}

pub fn len(list: &JsValue) -> usize {
    Reflect::get(list, &"length".into()).ok().and_then(|len| len.as_f64()).unwrap_or(0.0) as usize
}

/// An item that throws comes as `false`, which is no grid, map or clue, and so spoils its place.
pub fn item(list: &Array, index: usize) -> JsValue {
    Reflect::get_u32(list, index as u32).unwrap_or(JsValue::FALSE)
}

pub fn items(list: &Array) -> impl Iterator<Item = JsValue> {
    (0..len(list)).map(|index| item(list, index))
}
