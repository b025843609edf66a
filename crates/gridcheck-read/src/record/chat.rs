//! Chats and content blocks, as the files of every provider and library have them.
//!
//! ```text
//! [{"role": "user", "content": "Solve…"}, {"role": "assistant", "content": "It is…"}]
//! [{"from": "human", "value": "Solve…"}, {"from": "gpt", "value": "It is…"}]
//! [{"type": "thinking", "thinking": "Hmm…"}, {"type": "text", "text": "It is…"}]
//! ```

use std::borrow::Cow;

use super::value::{List, Record, Value};

/// Every key that is looked at. A package need turn no others into plain values.
pub const KEYS: [&str; 9] =
    ["role", "from", "type", "channel", "thought", "content", "value", "text", "parts"];
/// A chat holds messages, a message a list of blocks, and a block its text.
pub const DEPTH: usize = 4;

const TEXT_KEYS: [&str; 4] = ["content", "value", "text", "parts"];
/// LangChain has a message's role under `type`, where others have a block's kind.
const ROLES_AS_TYPES: [&str; 4] = ["human", "system", "ai", "tool"];
const ASSISTANT: [&str; 4] = ["assistant", "model", "gpt", "ai"];
const TOOL: [&str; 4] = ["tool", "function", "observation", "ipython"];
const TEXT_BLOCKS: [&str; 3] = ["text", "input_text", "output_text"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Speaker {
    Assistant,
    Tool,
    /// The user or the system.
    Asker,
    /// The message has no role, so it is the reply in a reply's place, and the prompt in a prompt's.
    Unknown,
}

/// Whether a value is a chat, one of its messages, or a list of content blocks.
pub(crate) fn is_chat(value: &Value) -> bool {
    objects(value).any(|object| role(object).is_some()) || are_blocks(value)
}

/// Whether a value that stands where a reply or a prompt must has a shape that is known.
/// There, `{"content": "…"}` is a message too.
pub fn has_known_shape(value: &Value) -> bool {
    is_chat(value) || objects(value).any(|object| speaker(object).is_some())
}

/// Whether a list that is still growing may turn out to be a chat.
pub(crate) fn may_become_chat(list: &List) -> bool {
    items(list).first().is_some_and(|first| matches!(first.value, Value::Fields(_)))
}

/// The assistant's last message. It is empty if the assistant has said nothing.
pub(crate) fn reply<'v>(chat: &'v Value) -> Cow<'v, str> {
    if are_blocks(chat) {
        return of_blocks(objects(chat), "");
    }
    let may_be_reply =
        |message: &&Value| matches!(speaker(message), Some(Speaker::Assistant | Speaker::Unknown));
    // gpt-oss thinks in messages of their own.
    let is_said = |message: &&Value| text(message, "channel") != Some("analysis");
    objects(chat)
        .rfind(may_be_reply)
        .filter(is_said)
        .map(|message| content(message, ""))
        .unwrap_or_default()
}

/// The texts of the messages that may set a puzzle.
pub(crate) fn requests<'v>(chat: &'v Value) -> Vec<Cow<'v, str>> {
    match are_blocks(chat) {
        true => vec![of_blocks(objects(chat), "\n")],
        false => texts_of(chat, &[Speaker::Asker, Speaker::Unknown]),
    }
}

/// The texts of the assistant's messages.
pub(crate) fn attempts<'v>(chat: &'v Value) -> Vec<Cow<'v, str>> {
    texts_of(chat, &[Speaker::Assistant])
}

/// The last message, if it is the assistant's. A reply to such a prompt goes on from it.
pub(crate) fn begun_reply<'v>(chat: &'v Value) -> Option<Cow<'v, str>> {
    let last =
        objects(chat).next_back().filter(|last| speaker(last) == Some(Speaker::Assistant))?;
    Some(content(last, ""))
}

/// Whether the chat holds its own prompt, and not just the reply.
pub(crate) fn has_prompt(chat: &Value) -> bool {
    objects(chat).any(|message| speaker(message) == Some(Speaker::Asker))
}

fn texts_of<'v>(chat: &'v Value, speakers: &[Speaker]) -> Vec<Cow<'v, str>> {
    let is_theirs = |message: &&Value| speaker(message).is_some_and(|own| speakers.contains(&own));
    objects(chat).filter(is_theirs).map(|message| content(message, "\n")).collect()
}

fn role<'v>(message: &'v Value) -> Option<&'v str> {
    let has_text = || TEXT_KEYS.iter().any(|key| member(message, key).is_some());
    let from = || text(message, "from").filter(|_| has_text());
    let as_type = || text(message, "type").filter(|kind| is_among(&ROLES_AS_TYPES, kind));
    text(message, "role").or_else(from).or_else(as_type)
}

/// `None` for an object that is no message, such as a tool's call.
fn speaker(message: &Value) -> Option<Speaker> {
    let Some(role) = role(message) else {
        let is_bare = member(message, "content").is_some() && text(message, "type").is_none();
        return is_bare.then_some(Speaker::Unknown);
    };
    Some(match role {
        _ if is_among(&ASSISTANT, role) => Speaker::Assistant,
        _ if is_among(&TOOL, role) => Speaker::Tool,
        _ => Speaker::Asker,
    })
}

fn are_blocks(value: &Value) -> bool {
    let is_known = |kind: &str| {
        TEXT_BLOCKS.contains(&kind)
            || is_thinking(kind)
            || kind == "tool_use"
            || kind == "tool_result"
    };
    let has_block = objects(value).any(|object| text(object, "type").is_some_and(is_known));
    has_block && objects(value).all(|object| role(object).is_none())
}

fn is_thinking(kind: &str) -> bool {
    kind.contains("think") || kind.contains("reasoning")
}

/// The text of a message. If it is a list of blocks, `joint` goes between them.
fn content<'v>(message: &'v Value, joint: &str) -> Cow<'v, str> {
    match TEXT_KEYS
        .iter()
        .find_map(|key| member(message, key).filter(|value| !matches!(value, Value::Null)))
    {
        Some(Value::String(text) | Value::Plain(text)) => Cow::Borrowed(text),
        Some(Value::List(blocks)) => {
            of_blocks(blocks.items().iter().map(|block| &block.value), joint)
        }
        Some(object @ Value::Fields(_)) => content(object, joint),
        _ => "".into(),
    }
}

fn of_blocks<'v>(blocks: impl Iterator<Item = &'v Value<'v>>, joint: &str) -> Cow<'v, str> {
    let is_said = |block: &&Value| {
        let kind = text(block, "type").unwrap_or_default();
        !is_thinking(kind) && !kind.contains("tool") && text(block, "thought") != Some("true")
    };
    let texts =
        blocks.filter(is_said).filter_map(|block| match member(block, "text").unwrap_or(block) {
            Value::String(text) => Some(&**text),
            _ => None,
        });
    Vec::from_iter(texts).join(joint).into()
}

fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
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

/// A null counts as missing, since Parquet gives every object all the keys of any.
fn text<'v>(object: &'v Value, name: &str) -> Option<&'v str> {
    member(object, name).filter(|value| !matches!(value, Value::Null))?.text()
}

fn member<'v>(object: &'v Value, name: &str) -> Option<&'v Value<'v>> {
    let Value::Fields(fields) = object else { return None };
    fields.iter().find(|field| field.name == name).map(|field| &field.record.value)
}
