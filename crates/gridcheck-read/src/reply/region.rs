//! The part of a reply in which its answer is sought.

use std::borrow::Cow;

use super::tags::{Section, tags};

/// Stands for a span that is hidden, so that the rows on its two sides make no grid together.
const HIDDEN: &str = "\nhidden\n";

/// The reply without its thinking. `opened` is the section that its prompt has left open.
pub fn without_thinking(reply: &str, opened: Option<Section>) -> Cow<'_, str> {
    if opened.is_none()
        && tags(reply).all(|tag| tag.opens(Section::Answer) || tag.closes(Section::Answer))
    {
        return reply.into();
    }
    let (rest, opened) = match tags(reply).rfind(|tag| tag.closes(Section::Thinking)) {
        Some(tag) => (&reply[tag.place.end..], None),
        None if opened == Some(Section::Thinking) => return "".into(),
        None => (reply, opened),
    };
    let unclosed = tags(rest).find(|tag| tag.opens(Section::Thinking));
    let said = &rest[..unclosed.map_or(rest.len(), |tag| tag.place.start)];
    without_reasoning(said, opened == Some(Section::Reasoning))
}

fn without_reasoning(text: &str, starts_inside: bool) -> Cow<'_, str> {
    let last_closing = tags(text).rfind(|tag| tag.closes(Section::Reasoning));
    let is_closed_after = |at: usize| last_closing.as_ref().is_some_and(|tag| tag.place.start > at);
    // While reasoning goes on, nothing is visible.
    let mut visible_from = (!starts_inside).then_some(0);
    let mut visible = String::new();
    for tag in tags(text) {
        let place = &tag.place;
        match visible_from {
            Some(start) if tag.opens(Section::Reasoning) => {
                visible.extend([&text[start..place.start], HIDDEN]);
                visible_from = None;
            }
            None if tag.closes(Section::Reasoning) => visible_from = Some(place.end),
            None if tag.opens(Section::Answer) && !is_closed_after(place.start) => {
                visible_from = Some(place.start)
            }
            _ => {}
        }
    }
    let rest = visible_from.map_or("", |start| &text[start..]);
    if visible.is_empty() { rest.into() } else { (visible + rest).into() }
}

/// The last `<answer>` tag, or else the last `\boxed{}`, or else all.
pub fn of_answer(said: &str) -> &str {
    if let Some(opening) = tags(said).rfind(|tag| tag.opens(Section::Answer)) {
        let inside = &said[opening.place.end..];
        let closing = tags(inside).find(|tag| tag.closes(Section::Answer));
        return &inside[..closing.map_or(inside.len(), |tag| tag.place.start)];
    }
    const BOXED: &str = "\\boxed{";
    match memchr::memmem::rfind(said.as_bytes(), BOXED.as_bytes()) {
        Some(at) => before_closing_brace(&said[at + BOXED.len()..]),
        None => said,
    }
}

/// Whether the text marks its thinking or its answer.
pub fn has_tags(text: &str) -> bool {
    of_answer(&without_thinking(text, None)) != text
}

fn before_closing_brace(text: &str) -> &str {
    let mut depth = 1usize;
    let end = text.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    });
    &text[..end.unwrap_or(text.len())]
}
