//! The part of a reply in which its answer is sought.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::tags::{Section, Tag, tags};
use crate::cell::Alphabet;
use crate::grid::line::vocabulary::Vocabulary;

/// Stands for a span that is hidden, so that the rows on its two sides make no grid together.
const HIDDEN: &str = "\nhidden\n";

/// What is known of a reply before it is read.
#[derive(Clone, Copy, Default)]
pub struct Framing<'a> {
    /// The section that its prompt has left open.
    pub opened: Option<Section>,
    /// Only what follows the last such text counts.
    pub answer_after: Option<&'a str>,
    /// The text that says that a puzzle has no solution.
    pub claim: Option<&'a str>,
}

/// The text in which the answer is sought.
pub fn final_words<'t>(reply: &'t str, framing: Framing, alphabet: &Alphabet) -> Cow<'t, str> {
    let all = tags(reply);
    let is_plain = framing.opened.is_none() && framing.answer_after.is_none();
    if is_plain && all.iter().all(|tag| tag.is_of(Section::Answer)) {
        return of_answer(reply, &all, framing, alphabet).into();
    }
    let start = match framing.answer_after {
        Some(mark) => reply.rfind(mark).map_or(reply.len(), |at| at + mark.len()),
        None => 0,
    };
    let spans = said_aloud(reply, &all, framing.opened).into_iter().filter(|span| span.end > start);
    let said =
        Vec::from_iter(spans.map(|span| &reply[span.start.max(start)..span.end])).join(HIDDEN);
    let answers = Vec::from_iter(tags(&said).into_iter().filter(|tag| tag.is_of(Section::Answer)));
    of_answer(&said, &answers, framing, alphabet).to_owned().into()
}

/// Whether the text marks its thinking or its answer.
pub fn has_tags(text: &str) -> bool {
    final_words(text, Framing::default(), Alphabet::numbers()) != text
}

/// The spans of a reply that are neither thinking nor reasoning.
fn said_aloud(reply: &str, tags: &[Tag], opened: Option<Section>) -> Vec<Range<usize>> {
    let (start, tags, opened) = match tags.iter().rposition(|tag| tag.closes(Section::Thinking)) {
        Some(last) => (tags[last].place.end, &tags[last + 1..], None),
        None if opened == Some(Section::Thinking) => return Vec::new(),
        None => (0, tags, opened),
    };
    let (end, tags) = match tags.iter().position(|tag| tag.opens(Section::Thinking)) {
        Some(unclosed) => (tags[unclosed].place.start, &tags[..unclosed]),
        None => (reply.len(), tags),
    };
    without_reasoning(start..end, tags, opened == Some(Section::Reasoning))
}

fn without_reasoning(all: Range<usize>, tags: &[Tag], starts_inside: bool) -> Vec<Range<usize>> {
    let last_closing = tags.iter().rfind(|tag| tag.closes(Section::Reasoning));
    let is_closed_after = |at: usize| last_closing.is_some_and(|tag| tag.place.start > at);
    // While reasoning goes on, nothing is visible.
    let (mut spans, mut visible_from) = (Vec::new(), (!starts_inside).then_some(all.start));
    for tag in tags {
        let place = &tag.place;
        match visible_from {
            Some(start) if tag.opens(Section::Reasoning) => {
                spans.push(start..place.start);
                visible_from = None;
            }
            None if tag.closes(Section::Reasoning) => visible_from = Some(place.end),
            None if tag.opens(Section::Answer) && !is_closed_after(place.start) => {
                visible_from = Some(place.start)
            }
            _ => {}
        }
    }
    spans.extend(visible_from.map(|start| start..all.end));
    spans
}

/// The last `<answer>` tag, or else the last `\boxed{}`, or else all. `tags` are the answer tags.
fn of_answer<'t>(said: &'t str, tags: &[Tag], framing: Framing, alphabet: &Alphabet) -> &'t str {
    if let Some(last) = tags.iter().rposition(|tag| tag.opens(Section::Answer)) {
        let inside = |opening: usize| {
            &said[tags[opening].place.end
                ..tags.get(opening + 1).map_or(said.len(), |next| next.place.start)]
        };
        let is_closed = |&opening: &usize| {
            tags[opening].opens(Section::Answer) && tags[opening + 1].closes(Section::Answer)
        };
        // In "<answer>…</answer> It is in <answer> tags.", the second tag is only mentioned.
        let Some(closed) = (0..tags.len() - 1).rfind(is_closed) else { return inside(last) };
        let counts = |&opening: &usize| {
            tags[opening].opens(Section::Answer)
                && may_hold_answer(inside(opening), framing, alphabet)
        };
        return inside((closed + 1..=last).rfind(counts).unwrap_or(closed));
    }
    const BOXED: &str = "\\boxed{";
    // Only a forward search uses vectors.
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(BOXED));
    match FINDER.find_iter(said.as_bytes()).last() {
        Some(at) => before_closing_brace(&said[at + BOXED.len()..]),
        None => said,
    }
}

/// Whether a text has a digit, a symbol or the claim of no solution in it.
fn may_hold_answer(text: &str, framing: Framing, alphabet: &Alphabet) -> bool {
    let vocabulary = Vocabulary { alphabet, order: alphabet.listed_order() };
    let is_label = |word: &str| !word.is_empty() && vocabulary.are_cells(word);
    let has_label = || {
        !alphabet.is_numeric() && text.split(|letter: char| !letter.is_alphanumeric()).any(is_label)
    };
    text.contains(char::is_numeric)
        || framing.claim.is_some_and(|claim| text.contains(claim))
        || has_label()
}

fn before_closing_brace(text: &str) -> &str {
    let mut depth = 1usize;
    let end = text.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    });
    &text[..end.unwrap_or(text.len())]
}
