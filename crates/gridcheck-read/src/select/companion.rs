//! A field that goes with an answer, such as its puzzle. One value further out serves every
//! answer under it, and a list goes item by item with a list of answers.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::follow::Position;

pub enum Companion<'v, T> {
    /// Its path goes on from here.
    At(Position<'v>),
    Known(T),
}

pub enum Resolved<'v, T> {
    One(T),
    Many(Items<'v>),
}

/// The items of a list, with their keys if an object stands for it.
pub struct Items<'v> {
    items: Vec<(&'v str, Position<'v>)>,
    by_key: OnceCell<HashMap<&'v str, Position<'v>>>,
}

impl<'v, T> Companion<'v, T> {
    pub fn resolve(self, follow: impl FnOnce(Position<'v>) -> Resolved<'v, T>) -> Resolved<'v, T> {
        match self {
            Self::At(position) => follow(position),
            Self::Known(value) => Resolved::One(value),
        }
    }
}

impl<'v, T: Clone> Resolved<'v, T> {
    /// What goes with the answer that has this place and key in its list.
    pub fn for_item(
        &self,
        place: usize,
        key: &str,
        missing: impl FnOnce() -> T,
    ) -> Companion<'v, T> {
        match self {
            Self::One(value) => Companion::Known(value.clone()),
            Self::Many(items) => {
                items.get(place, key).map_or_else(|| Companion::Known(missing()), Companion::At)
            }
        }
    }
}

impl<'v> From<Vec<(&'v str, Position<'v>)>> for Items<'v> {
    fn from(items: Vec<(&'v str, Position<'v>)>) -> Self {
        Self { items, by_key: OnceCell::new() }
    }
}

impl<'v> Items<'v> {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    fn get(&self, place: usize, key: &str) -> Option<Position<'v>> {
        match self.items.get(place) {
            Some(&(own, position)) if own == key || own.is_empty() || key.is_empty() => {
                Some(position)
            }
            // The keys of two objects need not be in the same order.
            _ => self
                .by_key
                .get_or_init(|| self.items.iter().copied().collect())
                .get(key)
                .copied()
                .filter(|_| !key.is_empty()),
        }
    }
}
