//! The part of a reply in which its answer is sought.

use memchr::memmem::{find, rfind};

/// What is not thinking, and of that the last `<answer>` tag, or else the last `\boxed{}`, or else all.
pub fn of_answer(text: &str) -> &str {
    let said = before(after_last(text, "</think>").unwrap_or(text), "<think>");
    match (after_last(said, "<answer>"), after_last(said, "\\boxed{")) {
        (Some(tagged), _) => before(tagged, "</answer>"),
        (None, Some(boxed)) => before_closing_brace(boxed),
        (None, None) => said,
    }
}

/// Whether the text marks its thinking or its answer.
pub fn has_tags(text: &str) -> bool {
    of_answer(text).len() < text.len()
}

fn after_last<'t>(text: &'t str, mark: &str) -> Option<&'t str> {
    rfind(text.as_bytes(), mark.as_bytes()).map(|at| &text[at + mark.len()..])
}

fn before<'t>(text: &'t str, mark: &str) -> &'t str {
    &text[..find(text.as_bytes(), mark.as_bytes()).unwrap_or(text.len())]
}

fn before_closing_brace(text: &str) -> &str {
    let mut depth = 1usize;
    let end = text.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    });
    &text[..end.unwrap_or(text.len())]
}
