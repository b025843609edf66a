//! The way from a row to each column's values, through the structs and lists around them.

use std::collections::HashSet;

use parquet::basic::{ConvertedType, LogicalType, Repetition};
use parquet::schema::types::Type;

use super::types::Meaning;
use crate::limits::MAX_DEPTH;
use crate::message::quote;
use crate::record::path::{Path, Step};

/// The names that stand for the two fields of a map's entry. No file's own names start so.
pub const MAP_FIELDS: [&str; 2] = ["\0key", "\0value"];

/// A column of the file. Parquet stores each value with two levels: how many of the optional
/// and repeated nodes above it are there, and at which list it starts a new item.
#[derive(Clone, Debug, Default)]
pub struct Leaf {
    pub nodes: Vec<Node>,
    /// The definition level of a value that is there.
    pub definition: i16,
    pub repetition: i16,
    pub meaning: Meaning,
    /// Its lists are tensors that are permuted or not square, so their items are no rows of a grid.
    pub is_in_odd_tensor: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// Below this definition level, the struct or list is null.
    pub definition: i16,
    pub kind: NodeKind,
}

#[derive(Clone, Debug)]
pub enum NodeKind {
    Field(String),
    /// With the repetition level of its items. It is empty unless the next level is defined too.
    List(i16),
}

impl Leaf {
    /// The names on the way to it. They end at a map, whose keys differ from row to row.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all_names().take_while(|name| !MAP_FIELDS.contains(name))
    }

    /// Whether a path may lead to it, or to a struct or list around it.
    pub fn may_lie_on(&self, path: &Path) -> bool {
        let keys = path
            .steps
            .iter()
            .filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None });
        // The fields of a struct may stand for a list, and then no key names them.
        path.steps.contains(&Step::Each) && self.names().next() == keys.clone().next()
            || keys.zip(self.names()).all(|(key, name)| key == name)
    }

    pub fn is_in_map(&self) -> bool {
        self.all_names().any(|name| MAP_FIELDS.contains(&name))
    }

    fn all_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(|node| {
            if let NodeKind::Field(name) = &node.kind { Some(&**name) } else { None }
        })
    }
}

/// In the order of the file's columns.
pub fn leaves(root: &Type) -> Result<Vec<Leaf>, String> {
    let mut leaves = Vec::new();
    root.get_fields()
        .iter()
        .try_for_each(|field| add(field, Part::Field, Leaf::default(), &mut leaves))?;
    let mut paths = HashSet::new();
    match leaves.iter().find(|leaf| !paths.insert(Vec::from_iter(leaf.all_names()))) {
        Some(twice) => Err(format!(
            "two columns are named {}",
            quote(&Vec::from_iter(twice.names()).join("."))
        )),
        None => Ok(leaves),
    }
}

/// A list is written as three nodes, of which only the outermost has a name that users know.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Field,
    Repeater,
    Item,
    /// The repeated node of a map, and its key or its value by their place.
    Entry,
    InEntry(usize),
}

fn add(node: &Type, part: Part, mut leaf: Leaf, leaves: &mut Vec<Leaf>) -> Result<(), String> {
    let info = node.get_basic_info();
    if leaf.nodes.len() > MAX_DEPTH {
        return Err(format!("its columns are nested deeper than the limit of {MAX_DEPTH}"));
    }
    let name = match part {
        Part::Field => Some(node.name()),
        Part::InEntry(place) => MAP_FIELDS.get(place).copied(),
        _ => None,
    };
    leaf.nodes.extend(
        name.map(|name| Node { definition: leaf.definition, kind: NodeKind::Field(name.into()) }),
    );
    if info.repetition() == Repetition::REPEATED {
        leaf.repetition += 1;
        leaf.nodes
            .push(Node { definition: leaf.definition, kind: NodeKind::List(leaf.repetition) });
    }
    leaf.definition += i16::from(info.repetition() != Repetition::REQUIRED);
    if node.is_primitive() {
        let meaning =
            if leaf.meaning == Meaning::Unknown { Meaning::Unknown } else { Meaning::of(node) };
        leaves.push(Leaf { meaning, ..leaf });
        return Ok(());
    }
    let fields = node.get_fields();
    if part == Part::Entry && fields.len() == 2 {
        let mut fields = fields.iter().enumerate();
        return fields
            .try_for_each(|(place, field)| add(field, Part::InEntry(place), leaf.clone(), leaves));
    }
    if !matches!(info.logical_type_ref(), None | Some(LogicalType::List | LogicalType::Map)) {
        leaf.meaning = Meaning::Unknown;
    }
    let inner = match fields {
        [_] if info.converted_type() == ConvertedType::LIST => Part::Repeater,
        [_] if matches!(
            info.converted_type(),
            ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE
        ) && part != Part::Entry =>
        {
            Part::Entry
        }
        // Old writers put an item's own fields right under the repeated node, and named it so.
        [_] if part == Part::Repeater
            && node.name() != "array"
            && !node.name().ends_with("_tuple") =>
        {
            Part::Item
        }
        _ => Part::Field,
    };
    fields.iter().try_for_each(|field| add(field, inner, leaf.clone(), leaves))
}
