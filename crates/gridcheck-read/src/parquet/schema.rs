//! The way from a row to each column's values, through the structs and lists around them.

use std::collections::HashSet;

use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::schema::types::Type;

use crate::limits::MAX_DEPTH;
use crate::quote::quote;

/// A column of the file. Parquet stores each value with two levels: how many of the optional
/// and repeated nodes above it are there, and at which list it starts a new item.
#[derive(Clone, Debug, Default)]
pub struct Leaf {
    pub nodes: Vec<Node>,
    /// The definition level of a value that is there.
    pub definition: i16,
    pub repetition: i16,
    pub is_text: bool,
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
    pub fn names(&self) -> impl Iterator<Item = &str> {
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
    match leaves.iter().find(|leaf| !paths.insert(Vec::from_iter(leaf.names()))) {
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
}

fn add(node: &Type, part: Part, mut leaf: Leaf, leaves: &mut Vec<Leaf>) -> Result<(), String> {
    let info = node.get_basic_info();
    if leaf.nodes.len() > MAX_DEPTH {
        return Err(format!("its columns are nested deeper than the limit of {MAX_DEPTH}"));
    }
    if part == Part::Field {
        leaf.nodes
            .push(Node { definition: leaf.definition, kind: NodeKind::Field(node.name().into()) });
    }
    if info.repetition() == Repetition::REPEATED {
        leaf.repetition += 1;
        leaf.nodes
            .push(Node { definition: leaf.definition, kind: NodeKind::List(leaf.repetition) });
    }
    leaf.definition += i16::from(info.repetition() != Repetition::REQUIRED);
    if node.is_primitive() {
        let is_text = matches!(
            node.get_physical_type(),
            Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY
        );
        leaves.push(Leaf { is_text, ..leaf });
        return Ok(());
    }
    let is_list = matches!(info.logical_type_ref(), Some(LogicalType::List | LogicalType::Map))
        || matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP);
    let inner = match node.get_fields() {
        [_] if is_list => Part::Repeater,
        // Old writers put an item's own fields right under the repeated node, and named it so.
        [_] if part == Part::Repeater
            && node.name() != "array"
            && !node.name().ends_with("_tuple") =>
        {
            Part::Item
        }
        _ => Part::Field,
    };
    node.get_fields().iter().try_for_each(|field| add(field, inner, leaf.clone(), leaves))
}
