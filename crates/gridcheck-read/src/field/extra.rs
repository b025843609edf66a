//! A field that goes with an answer, such as its puzzle. One value further out serves every
//! answer under it, and a list goes item by item with a list of answers.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::follow::Position;
use super::values::Puzzle;
use crate::grid::clues::Clues;
use crate::grid::regions::RegionMap;
use crate::message::{Message, quote};

/// What a field holds in its role.
#[derive(Clone)]
pub enum Content {
    Puzzle(Puzzle),
    Map(Arc<RegionMap>),
    Clues(Clues),
    Text(String),
}

pub enum Extra<'v> {
    /// Its path goes on from here.
    At(Position<'v>),
    /// It has been read, or cannot be for this reason.
    One(Result<Content, Message>),
    /// The items of a list, with their keys if an object stands for it.
    Many(Vec<(&'v str, Position<'v>)>, OnceCell<HashMap<&'v str, Position<'v>>>),
}

impl<'v> Extra<'v> {
    /// What goes with the answer that has this place and key in its list.
    pub fn for_item(&self, place: usize, key: &str, noun: Option<&str>) -> Self {
        let (items, by_key) = match self {
            Self::At(position) => return Self::At(*position),
            Self::One(content) => return Self::One(content.clone()),
            Self::Many(items, by_key) => (items, by_key),
        };
        let in_place =
            items.get(place).filter(|(own, _)| *own == key || own.is_empty() || key.is_empty());
        // The keys of two objects need not be in the same order.
        let elsewhere = || {
            by_key
                .get_or_init(|| items.iter().copied().collect())
                .get(key)
                .filter(|_| !key.is_empty())
        };
        match (in_place.map(|(_, position)| position).or_else(elsewhere), noun) {
            (Some(&position), _) => Self::At(position),
            (None, Some(noun)) => {
                Self::One(Err(format!("no {noun} has the key {}", quote(key)).into()))
            }
            (None, None) => Self::One(Ok(Content::Text(String::new()))),
        }
    }

    /// A value that is missing, or is no text, counts as empty text.
    pub fn text(&self) -> &str {
        if let Self::One(Ok(Content::Text(text))) = self { text } else { "" }
    }
}
