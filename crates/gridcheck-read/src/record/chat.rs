//! A chat, which is a list of messages such as `{"role": "user", "content": "Solve…"}`.

use std::borrow::Cow;

use super::value::{Field, List, Record, Value};

/// Gemini calls the assistant `model`.
const ASSISTANT: [&str; 2] = ["assistant", "model"];

/// A chat of these roles and texts. A message with an empty role may be anyone's.
pub fn of_messages(messages: impl IntoIterator<Item = (String, String)>) -> Value<'static> {
    let field = |name: &'static str, text: String| Field {
        name: name.into(),
        record: Record { line: 0, value: Value::String(text.into()) },
    };
    let mut list = List::default();
    for (role, text) in messages {
        list.push(0, Value::Fields(vec![field("role", role), field("content", text)]));
    }
    list.into()
}

/// Whether a value is a chat, or one message of a chat.
pub(crate) fn is_chat(value: &Value) -> bool {
    objects(value).next().and_then(|first| member(first, "role")).is_some()
}

/// Whether a list, which may be still growing, is a chat.
pub(crate) fn starts_chat(list: &List) -> bool {
    items(list).first().and_then(|first| member(&first.value, "role")).is_some()
}

/// The assistant's last message. It is empty if the assistant has said nothing.
pub(crate) fn reply<'v>(chat: &'v Value) -> Cow<'v, str> {
    let may_be_reply = |message: &&Value| is_assistants(message) || role(message) == Some("");
    objects(chat).rfind(may_be_reply).map(content).unwrap_or_default()
}

/// The texts of the assistant's messages, and those of the others, which may set a puzzle.
pub(crate) fn attempts_and_requests<'v>(chat: &'v Value) -> [Vec<Cow<'v, str>>; 2] {
    [true, false].map(|is_own| {
        objects(chat).filter(|message| is_assistants(message) == is_own).map(content).collect()
    })
}

/// Whether a part of a content is thinking, by its `type` or Gemini's `thought`.
pub fn is_thinking(kind: Option<&str>, is_thought: bool) -> bool {
    is_thought || kind.is_some_and(|kind| kind.contains("think") || kind.contains("reasoning"))
}

/// The text that a reply to this chat goes on from.
pub(crate) fn last_message<'v>(chat: &'v Value) -> Cow<'v, str> {
    objects(chat).next_back().map(content).unwrap_or_default()
}

fn role<'v>(message: &'v Value) -> Option<&'v str> {
    member(message, "role")?.text()
}

fn is_assistants(message: &Value) -> bool {
    role(message).is_some_and(|role| ASSISTANT.iter().any(|name| name.eq_ignore_ascii_case(role)))
}

/// A content may be a list of parts, of which some are text.
fn content<'v>(message: &'v Value) -> Cow<'v, str> {
    match member(message, "content").or_else(|| member(message, "parts")) {
        Some(Value::String(text) | Value::Plain(text)) => Cow::Borrowed(text),
        Some(Value::List(parts)) => {
            let parts = parts.items().iter().map(|part| &part.value).filter(|part| {
                let text = |name| member(part, name).and_then(Value::text);
                !is_thinking(text("type"), text("thought") == Some("true"))
            });
            let texts = parts.filter_map(|part| match member(part, "text").unwrap_or(part) {
                Value::String(text) => Some(&**text),
                _ => None,
            });
            Vec::from_iter(texts).join("\n").into()
        }
        _ => "".into(),
    }
}

/// The items of a list of objects, or the value itself if it is an object.
fn objects<'v>(value: &'v Value) -> impl DoubleEndedIterator<Item = &'v Value<'v>> {
    let (items, object) = match value {
        Value::List(list) => (items(list), None),
        _ => (&[][..], Some(value)),
    };
    items.iter().map(|item| &item.value).chain(object)
}

/// A list of cells or of rows has none, so it is not unpacked to find out.
fn items(list: &List) -> &[Record<'static>] {
    if list.scalars().is_some() || list.rows_of_numbers().is_some() { &[] } else { list.items() }
}

fn member<'v>(object: &'v Value, name: &str) -> Option<&'v Value<'v>> {
    let Value::Fields(fields) = object else { return None };
    fields.iter().find(|field| field.name == name).map(|field| &field.record.value)
}
