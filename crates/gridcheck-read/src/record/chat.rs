//! Chats and content blocks, as the files of every provider and library have them.
//!
//! ```text
//! [{"role": "user", "content": "Solve…"}, {"role": "assistant", "content": "It is…"}]
//! [{"from": "human", "value": "Solve…"}, {"from": "gpt", "value": "It is…"}]
//! [{"type": "thinking", "thinking": "Hmm…"}, {"type": "text", "text": "It is…"}]
//! ```

use std::borrow::Cow;

use super::value::{List, Record, Value};

/// A chat holds messages, a message a list of blocks, and a block an object with its text.
pub const DEPTH: usize = 5;

const TEXT_KEYS: [&str; 4] = ["content", "value", "text", "parts"];
/// Where LangChain's dumps, Cohere and LlamaIndex keep the text of a message that has a role.
const RARE_TEXT_KEYS: [&str; 3] = ["data", "message", "blocks"];
const LABEL_KEYS: [&str; 4] = ["from", "type", "channel", "thought"];
/// These tell that somebody speaks, but not who in a way that is known.
const AUTHOR_KEYS: [&str; 3] = ["author", "source", "tool_call_id"];
/// Bedrock and Gemini tell the kind of a block by its key.
const HIDDEN_KEYS: [&str; 3] = ["reasoningContent", "toolResult", "functionResponse"];
/// LangChain has a message's role under `type`, where others have a block's kind.
const ROLES_AS_TYPES: [&str; 4] = ["human", "system", "ai", "tool"];
const ASSISTANT: [&str; 5] = ["assistant", "model", "gpt", "ai", "chatbot"];
const TOOL: [&str; 5] = ["tool", "function", "function_call", "observation", "ipython"];
const TEXT_BLOCKS: [&str; 3] = ["text", "input_text", "output_text"];

/// Every key that is looked at in an object that is read to `depth`, with the depth for its value.
/// A package need turn no more into plain values. At depth 0, an object is one without keys.
pub fn keys(depth: usize) -> impl Iterator<Item = (&'static str, usize)> {
    let nested = TEXT_KEYS.into_iter().chain(RARE_TEXT_KEYS).chain(["role"]);
    let flat = LABEL_KEYS.into_iter().chain(AUTHOR_KEYS).chain(HIDDEN_KEYS);
    let all = nested.map(move |key| (key, depth.saturating_sub(1))).chain(flat.map(|key| (key, 0)));
    all.filter(move |_| depth > 0)
}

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

/// Whether objects look like messages by their keys alone: one says who speaks, and one what is said.
pub fn are_message_keys(has_key: impl Fn(&str) -> bool) -> bool {
    ["role", "from"].into_iter().any(&has_key) && TEXT_KEYS.into_iter().any(has_key)
}

/// Whether a word is one that names the assistant.
pub fn is_assistant(role: &str) -> bool {
    is_among(&ASSISTANT, role)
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
    // gpt-oss thinks in messages of their own.
    let is_final = |message: &&Value| text(message, "channel") != Some("analysis");
    let last = objects(chat).rfind(|message| may_be_reply(message));
    last.filter(is_final).map(|message| content(message, "")).unwrap_or_default()
}

/// The text that the reply of a whole chat goes on from.
pub(crate) fn before_reply<'v>(chat: &'v Value) -> Option<Cow<'v, str>> {
    let message = objects(chat).rev().skip_while(|message| !may_be_reply(message)).nth(1)?;
    (speaker(message)? != Speaker::Tool).then(|| content(message, "\n"))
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

fn may_be_reply(message: &Value) -> bool {
    matches!(speaker(message), Some(Speaker::Assistant | Speaker::Unknown))
}

fn texts_of<'v>(chat: &'v Value, speakers: &[Speaker]) -> Vec<Cow<'v, str>> {
    let is_theirs = |message: &&Value| speaker(message).is_some_and(|own| speakers.contains(&own));
    objects(chat).filter(is_theirs).map(|message| content(message, "\n")).collect()
}

fn role<'v>(message: &'v Value) -> Option<&'v str> {
    let has_text = || TEXT_KEYS.iter().any(|key| member(message, key).is_some());
    let from = || text(message, "from").filter(|_| has_text());
    let as_type = || text(message, "type").filter(|kind| is_among(&ROLES_AS_TYPES, kind));
    // An enum of Python's has its text under `value`.
    let as_enum = || text(member(message, "role")?, "value");
    text(message, "role").or_else(as_enum).or_else(from).or_else(as_type)
}

/// `None` for an object that is no message, such as a tool's call.
fn speaker(message: &Value) -> Option<Speaker> {
    let Some(role) = role(message) else {
        let is_bare = member(message, "content").is_some()
            && !has_any(message, &["role", "type"])
            && !has_any(message, &AUTHOR_KEYS);
        return is_bare.then_some(Speaker::Unknown);
    };
    Some(match role {
        _ if is_assistant(role) => Speaker::Assistant,
        _ if is_among(&TOOL, role) => Speaker::Tool,
        _ => Speaker::Asker,
    })
}

fn are_blocks(value: &Value) -> bool {
    objects(value).any(|object| is_text_block(object) || is_hidden(object))
        && objects(value).all(|object| role(object).is_none())
}

fn is_text_block(block: &Value) -> bool {
    text(block, "type").is_some_and(|kind| TEXT_BLOCKS.contains(&kind))
}

/// Whether a block is thinking, or has to do with a tool.
fn is_hidden(block: &Value) -> bool {
    let kind = text(block, "type").unwrap_or_default();
    ["think", "reasoning", "tool", "function_call"].iter().any(|part| kind.contains(part))
        || text(block, "thought") == Some("true")
        || has_any(block, &HIDDEN_KEYS)
}

/// The text of a message. If it is a list of blocks, `joint` goes between them.
fn content<'v>(message: &'v Value, joint: &str) -> Cow<'v, str> {
    match TEXT_KEYS.iter().chain(&RARE_TEXT_KEYS).find_map(|key| given(message, key)) {
        Some(Value::String(text) | Value::Plain(text)) => Cow::Borrowed(text),
        Some(Value::List(blocks)) => {
            of_blocks(blocks.items().iter().map(|block| &block.value), joint)
        }
        Some(object @ Value::Fields(_)) if !is_hidden(object) => content(object, joint),
        _ => "".into(),
    }
}

fn of_blocks<'v>(blocks: impl Iterator<Item = &'v Value<'v>>, joint: &str) -> Cow<'v, str> {
    let said = |block: &'v Value<'v>| match given(block, "text").unwrap_or(block) {
        _ if is_hidden(block) => None,
        Value::String(text) => Some(Cow::Borrowed(&**text)),
        _ => is_text_block(block).then(|| content(block, joint)),
    };
    Vec::from_iter(blocks.filter_map(said)).join(joint).into()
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

fn has_any(object: &Value, names: &[&str]) -> bool {
    names.iter().any(|name| given(object, name).is_some())
}

fn text<'v>(object: &'v Value, name: &str) -> Option<&'v str> {
    given(object, name)?.text()
}

/// A null counts as missing, since Parquet gives every object all the keys of any.
fn given<'v>(object: &'v Value, name: &str) -> Option<&'v Value<'v>> {
    member(object, name).filter(|value| !matches!(value, Value::Null))
}

fn member<'v>(object: &'v Value, name: &str) -> Option<&'v Value<'v>> {
    let Value::Fields(fields) = object else { return None };
    fields.iter().find(|field| field.name == name).map(|field| &field.record.value)
}
