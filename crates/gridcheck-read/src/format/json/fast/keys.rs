//! The keys that the objects of a source have, and what is done with the value of each.

use crate::field::Selection;
use crate::field::names::Named;
use crate::options::Role;
use crate::record::path::{Path, Step};

pub const DEEPEST: usize = 8;
/// The keys that an object has shown are bits of one word.
const MOST_KEYS: usize = 64;

pub struct Keys {
    /// The keys of the outermost object, then those of objects inside it.
    pub objects: Vec<Vec<Key>>,
    /// How many steps of every path lead to the outermost object.
    pub depth: usize,
    /// How many values each record must have: its grids, and its keys to group by.
    pub needed: usize,
    pub groups: usize,
}

pub struct Key {
    /// With its quotes and colon.
    pub text: Vec<u8>,
    /// The same as one number, if it fits, and a mask of its bytes. That is compared in one step.
    pub short: Option<(u128, u128)>,
    pub usage: Use,
}

impl Key {
    fn new(text: Vec<u8>, usage: Use) -> Self {
        let bytes = text.iter().rev();
        let push = |(number, mask): (u128, u128), &byte: &u8| {
            (number << 8 | u128::from(byte), mask << 8 | 0xff)
        };
        let short = (text.len() <= size_of::<u128>()).then(|| bytes.fold((0, 0), push));
        Self { text, short, usage }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Answer,
    Puzzle,
    /// With its place among the keys to group by, if it is one.
    Other(Named, Option<usize>),
    /// An object, with this index among the objects.
    Object(usize),
}

impl Keys {
    /// For the objects that lie `depth` steps along the answer's path. `None` unless all that is
    /// read lies under plain keys of those.
    pub fn new(selection: &Selection, depth: usize) -> Option<Self> {
        let answer = &selection.answer;
        let groups = selection.paths_of(Role::Group).count();
        let needed = selection.all_paths().count();
        let mut keys = Self { objects: vec![Vec::new()], depth, needed, groups };
        let mut add =
            |path: &Path, usage| keys.add(path.steps.strip_prefix(&answer.steps[..depth])?, usage);
        for (path, usage) in selection.paths().zip([Use::Answer, Use::Puzzle]) {
            add(path, usage)?;
        }
        for (place, path) in selection.paths_of(Role::Group).enumerate() {
            // The guard watches a key as it does any field that is not checked.
            let (name, _) = selection.others.iter().find(|(_, other)| other.steps == path.steps)?;
            add(path, Use::Other(*name, Some(place)))?;
        }
        // A record with a field that cannot be added is left to the general path.
        for (name, path) in &selection.others {
            add(path, Use::Other(*name, None));
        }
        Some(keys)
    }

    fn add(&mut self, steps: &[Step], usage: Use) -> Option<()> {
        let mut object = 0;
        (1..DEEPEST).contains(&steps.len()).then_some(())?;
        for (step, depth) in steps.iter().zip(1..) {
            let Step::Key(name) = step else { return None };
            let is_plain = !name.contains(['"', '\\', '\n', '\r']);
            let text = is_plain.then(|| format!("\"{name}\":").into_bytes())?;
            let usage = if depth == steps.len() { usage } else { Use::Object(self.objects.len()) };
            object = match (self.objects[object].iter().find(|key| key.text == text), usage) {
                (Some(&Key { usage: Use::Object(inner), .. }), Use::Object(_)) => inner,
                (None, _) if self.objects[object].len() < MOST_KEYS => {
                    self.objects[object].push(Key::new(text, usage));
                    self.objects.extend(matches!(usage, Use::Object(_)).then(Vec::new));
                    self.objects.len() - 1
                }
                _ => return None,
            };
        }
        Some(())
    }
}
