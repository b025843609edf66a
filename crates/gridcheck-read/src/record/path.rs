//! The way from a record to one of its fields, such as `messages[-1].content`.

use crate::message::title;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The field of this name in an object, or in each object of a list.
    Key(String),
    /// The field at this place in a delimited line, from 0.
    Column(usize),
    /// One item of a list. -1 is the last.
    Item(isize),
    /// Each item of a list, or each value of an object that stands for a list.
    Each,
}

/// With no steps, it leads to the record itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub steps: Vec<Step>,
    /// What the user can write for it.
    pub name: String,
}

impl Step {
    /// The place that the index of an [`Item`](Self::Item) means in a list of this length.
    pub fn place(index: isize, len: usize) -> Option<usize> {
        let place =
            if index < 0 { len.checked_add_signed(index) } else { Some(index.unsigned_abs()) };
        place.filter(|&place| place < len)
    }

    /// Whether the step leads to the field with this place and name.
    #[inline]
    pub fn leads_to(&self, place: usize, name: &str) -> bool {
        match self {
            Self::Key(key) => key == name,
            Self::Column(column) => *column == place,
            Self::Item(_) | Self::Each => false,
        }
    }
}

impl Path {
    /// The path one step further. `label` is how that step is written, and may be empty.
    pub fn join(&self, step: Step, label: &str) -> Self {
        let mut path = self.clone();
        path.steps.push(step);
        append_label(&mut path.name, label);
        path
    }

    /// `"answer"` for a field with a name, `2` for one without, and `"."` for the record itself.
    pub fn title(&self) -> String {
        title(if self.steps.is_empty() { "." } else { &self.name })
    }

    /// The place of its field in a delimited line.
    pub fn column(&self) -> usize {
        if let [Step::Column(column)] = self.steps[..] { column } else { 0 }
    }

    /// The keys among its first steps, joined with dots.
    pub fn keys(&self, depth: usize) -> String {
        let mut keys = String::new();
        for step in &self.steps[..depth] {
            if let Step::Key(key) = step {
                append_label(&mut keys, key);
            }
        }
        keys
    }

    /// Whether one of the two leads into the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.steps.starts_with(&other.steps) || other.steps.starts_with(&self.steps)
    }

    /// How many steps the two paths have in common from the start.
    pub fn shared_steps(&self, other: &Self) -> usize {
        self.steps.iter().zip(&other.steps).take_while(|(a, b)| a == b).count()
    }
}

pub fn append_label(name: &mut String, label: &str) {
    if !name.is_empty() && !label.is_empty() && !label.starts_with('[') {
        name.push('.');
    }
    name.push_str(label);
}
