//! Messages in JavaScript's terms, and the exceptions for a call that cannot be right.

use gridcheck_read::{Choice, Message, Setting};
use js_sys::{RangeError, TypeError};
use serde_json::json;
use wasm_bindgen::JsValue;

/// For an option that is unknown or has a value that it cannot have, and for a batch that is none.
pub fn wrong_option(why: impl Into<Message>) -> JsValue {
    TypeError::new(&why.into().worded(option)).into()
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
        // Both modules take the symbols `0..` as the number 0.
        Some(value) if *setting == Setting::Symbols && value == "0.." => format!("{name}: 0"),
        Some(value) => format!("{name}: {}", json!(value)),
    }
}
