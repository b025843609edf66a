//! Reads the page's request, and names the setting whose value is refused.

use gridcheck_read::{Message, Setting, message};
use gridcheck_run::Request;
use serde_json::Value;
use serde_path_to_error::Segment;

pub fn read(json: &str) -> Result<Request, Message> {
    // An error in a parsed value has no line and column, which would mean nothing on the page.
    let value: Value = serde_json::from_str(json).map_err(|why| why.to_string())?;
    serde_path_to_error::deserialize(value).map_err(|why| {
        let setting = |segment: &Segment| match segment {
            Segment::Map { key } => serde_json::from_value::<Setting>(key.as_str().into()).ok(),
            _ => None,
        };
        match why.path().iter().find_map(setting) {
            Some(setting) => message![setting, format!(": {}", why.inner())],
            None => why.to_string().into(),
        }
    })
}
