//! The tags with which a model marks its thinking and its answer, such as `<think>` or `[/ANSWER]`.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Answer,
    /// All before its end is thinking too, since the template may have opened it.
    Thinking,
    /// Only what lies between its tags is thinking. It may come after the answer.
    Reasoning,
}

const NAMES: [(&str, Section); 4] = [
    ("answer", Section::Answer),
    ("think", Section::Thinking),
    ("thinking", Section::Thinking),
    ("reasoning", Section::Reasoning),
];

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
}

pub fn tags(text: &str) -> impl DoubleEndedIterator<Item = Tag> {
    memchr::memchr2_iter(b'<', b'[', text.as_bytes()).filter_map(|start| tag_at(text, start))
}

fn tag_at(text: &str, start: usize) -> Option<Tag> {
    let bytes = text.as_bytes();
    let closing_bracket = if bytes[start] == b'<' { b'>' } else { b']' };
    let is_closing = bytes.get(start + 1) == Some(&b'/');
    let name_start = start + 1 + usize::from(is_closing);
    NAMES.into_iter().find_map(|(name, section)| {
        let end = name_start + name.len();
        let is_tag = bytes.get(end) == Some(&closing_bracket)
            && bytes[name_start..end].eq_ignore_ascii_case(name.as_bytes());
        is_tag.then_some(Tag { section, is_closing, place: start..end + 1 })
    })
}

/// The thinking that a prompt opens with its last tag, as chat templates do.
pub fn left_open(prompt: &str) -> Option<Section> {
    let prompt = Some(prompt.trim_end()).filter(|prompt| prompt.ends_with(['>', ']']))?;
    let last = tags(prompt).next_back().filter(|tag| tag.place.end == prompt.len())?;
    [Section::Thinking, Section::Reasoning].into_iter().find(|&section| last.opens(section))
}
