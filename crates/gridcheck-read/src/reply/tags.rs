//! The marks with which a model sets off its thinking and its answer, such as `<think>`.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Answer,
    /// All before its end is thinking too, since the template may have opened it.
    Thinking,
    /// Only what lies between its tags is thinking. It may come after the answer.
    Reasoning,
}

/// What opens each section and what closes it, in any letter case. Each mark starts with `<`, `[`
/// or `◁`. Of two that start alike, the longer comes first.
const MARKS: [(&str, &str, Section); 16] = [
    ("<answer>", "</answer>", Section::Answer),
    ("[answer]", "[/answer]", Section::Answer),
    ("<think>", "</think>", Section::Thinking),
    ("[think]", "[/think]", Section::Thinking),
    ("<thinking>", "</thinking>", Section::Thinking),
    ("[thinking]", "[/thinking]", Section::Thinking),
    ("<reasoning>", "</reasoning>", Section::Reasoning),
    ("[reasoning]", "[/reasoning]", Section::Reasoning),
    ("<thought>", "</thought>", Section::Thinking),
    ("<seed:think>", "</seed:think>", Section::Thinking),
    ("◁think▷", "◁/think▷", Section::Thinking),
    ("<|begin_of_thought|>", "<|end_of_thought|>", Section::Thinking),
    ("<|START_THINKING|>", "<|END_THINKING|>", Section::Thinking),
    ("<|channel>thought", "<channel|>", Section::Thinking),
    ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>", Section::Thinking),
    // gpt-oss may name a tool or a format before its message.
    ("<|channel|>analysis", "<|channel|>final <|constrain|>", Section::Thinking),
];

/// What is left of the last pair once gpt-oss's special tokens are stripped.
const STRIPPED: (&str, &str) = ("analysis", "assistantfinal");

#[derive(Clone)]
pub struct Tag {
    section: Section,
    is_closing: bool,
    pub place: Range<usize>,
}

impl Tag {
    pub fn opens(&self, section: Section) -> bool {
        self.section == section && !self.is_closing
    }

    pub fn closes(&self, section: Section) -> bool {
        self.section == section && self.is_closing
    }

    pub fn is_of(&self, section: Section) -> bool {
        self.section == section
    }
}

/// The marks of a text, in order.
pub fn tags(text: &str) -> Vec<Tag> {
    let starts = memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text.as_bytes());
    let mut tags = Vec::from_iter(starts.filter_map(|start| tag_at(text.as_bytes(), start)));
    let with_brackets = tags.len();
    tags.extend(stripped_tags(text));
    if tags.len() > with_brackets {
        tags.sort_by_key(|tag| tag.place.start);
    }
    tags
}

fn tag_at(text: &[u8], start: usize) -> Option<Tag> {
    // Most brackets start a row.
    text.get(start + 1).filter(|next| !next.is_ascii_digit())?;
    let tag = |mark: &str, section, is_closing| {
        let place = start..start + mark.len();
        text.get(place.clone())?.eq_ignore_ascii_case(mark.as_bytes()).then_some(Tag {
            section,
            is_closing,
            place,
        })
    };
    MARKS.iter().find_map(|&(opening, closing, section)| {
        tag(opening, section, false).or_else(|| tag(closing, section, true))
    })
}

/// `analysisLet me see` starts the thinking, while `analysis shows` is a sentence.
fn stripped_tags(text: &str) -> impl Iterator<Item = Tag> {
    static CLOSING: LazyLock<Finder> = LazyLock::new(|| Finder::new(STRIPPED.1));
    let tag = |place, is_closing| Tag { section: Section::Thinking, is_closing, place };
    // Markdown may stand before the word, as in `analysis**Plan**`.
    let starts_word = |letter: char| letter.is_alphanumeric() || "*#`\"([".contains(letter);
    let thought =
        text.trim_start().strip_prefix(STRIPPED.0).filter(|rest| rest.starts_with(starts_word));
    let opening = thought.map(|rest| tag(0..text.len() - rest.len(), false));
    let closings =
        CLOSING.find_iter(text.as_bytes()).map(move |at| tag(at..at + STRIPPED.1.len(), true));
    opening.into_iter().chain(closings)
}

/// The thinking that a prompt leaves open, as chat templates do. Its tag must start a line or end
/// the prompt, since "Think in <think> tags." opens nothing.
pub fn left_open(prompt: &str) -> Option<Section> {
    let tags = tags(prompt);
    let last =
        tags.iter().rfind(|tag| !tag.is_of(Section::Answer)).filter(|tag| !tag.is_closing)?;
    let (before, after) = (&prompt[..last.place.start], &prompt[last.place.end..]);
    let starts_line = before
        .trim_end_matches([' ', '\t'])
        .chars()
        .next_back()
        .is_none_or(|letter| "\n\r\u{2028}".contains(letter));
    let is_bare_word = prompt[last.place.clone()].ends_with(STRIPPED.0) && last.place.start == 0;
    // Reasoning that is never closed ends at an answer.
    let has_ended =
        last.is_of(Section::Reasoning) && tags.last().is_some_and(|tag| tag.is_of(Section::Answer));
    let is_open = (starts_line || after.trim().is_empty()) && !is_bare_word && !has_ended;
    is_open.then_some(last.section)
}

/// Whether a text has a mark that ends this section.
pub fn closes(text: &str, section: Section) -> bool {
    tags(text).iter().any(|tag| tag.closes(section))
}

/// What each closed pair of answer tags holds.
pub fn closed_answers(text: &str) -> Vec<Range<usize>> {
    // Most prompts have none, and this is far quicker than finding their tags.
    if memchr::memchr(b'/', text.as_bytes()).is_none() {
        return Vec::new();
    }
    let is_pair = |pair: &&[Tag]| pair[0].opens(Section::Answer) && pair[1].closes(Section::Answer);
    tags(text)
        .windows(2)
        .filter(is_pair)
        .map(|pair| pair[0].place.end..pair[1].place.start)
        .collect()
}
