//! Messages in JavaScript's terms, and the exceptions for a call that cannot be right.

use gridcheck_read::{Choice, Message};
use js_sys::{RangeError, TypeError};
use serde_json::json;
use wasm_bindgen::JsValue;

/// For an option that is unknown, or has a value that it cannot have.
pub fn wrong_option(why: String) -> JsValue {
    TypeError::new(&why).into()
}

/// For a call that is wrong whatever the grids hold.
pub fn wrong_call(why: impl Into<Message>) -> JsValue {
    RangeError::new(&why.into().worded(option)).into()
}

/// Such as `maxSteps`, `blank: 0` or `symbols: "any"`.
pub fn option(Choice { setting, value }: &Choice) -> String {
    let name = json!(setting).as_str().unwrap_or_default().to_owned();
    match value {
        None => name,
        Some(value) if value.parse::<i32>().is_ok() => format!("{name}: {value}"),
        Some(value) => format!("{name}: {}", json!(value)),
    }
}
