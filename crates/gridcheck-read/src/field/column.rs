//! The values that the sample's records have at one path.

use std::collections::HashMap;

use super::names::Named;
use super::unchecked;
use crate::cell::commonest;
use crate::grid::evidence::DEFAULT_ORDER;
use crate::grid::numbering::are_numbered;
use crate::grid::shape;
use crate::options::Options;
use crate::record::path::{Path, Step};
use crate::record::{Field, Record, Value, chat};

/// An object's further keys are met, and guarded, when the source is read.
const MOST_KEYS: usize = 1000;

#[derive(Clone)]
pub struct Column<'v> {
    pub path: Path,
    /// The name of the field at each step, which is empty for the items of a list.
    pub names: Vec<&'v str>,
    pub values: Vec<&'v Value<'v>>,
    /// Fields are told by their place, as in a delimited line, and not by their name.
    pub is_delimited: bool,
    pub options: &'v Options<'v>,
}

impl<'v> Column<'v> {
    pub fn of_values(records: &'v [Record<'v>], options: &'v Options) -> Self {
        let values = records.iter().map(|record| &record.value).collect();
        Self { path: Path::default(), names: Vec::new(), values, is_delimited: false, options }
    }

    pub fn join(&self, step: Step, label: &str, name: &'v str, values: Vec<&'v Value<'v>>) -> Self {
        let names = self.names.iter().copied().chain([name]).collect();
        Self { path: self.path.join(step, label), names, values, ..*self }
    }

    /// The name of the field, which the items of a list share.
    pub fn name(&self) -> &'v str {
        self.names.iter().rfind(|name| !name.is_empty()).copied().unwrap_or_default()
    }

    pub fn named(&self) -> Named {
        unchecked::named(self.name(), self.options)
    }

    /// The values, with each list of records replaced by its records.
    pub fn items(&self) -> Vec<&'v Value<'v>> {
        self.flattened(false)
    }

    /// Whether it holds chats, each of which is one reply or one prompt.
    pub fn holds_chats(&self) -> bool {
        self.options.extract && !self.is_delimited && self.items().into_iter().any(chat::is_chat)
    }

    /// The values at any depth that are neither lists of records nor objects.
    pub fn all_leaves(&self) -> impl Iterator<Item = &'v Value<'v>> + use<'v> {
        self.flattened(true).into_iter()
    }

    /// The order that the user gave, or else that of most grids in it.
    pub fn usual_order(&self) -> usize {
        let orders =
            self.all_leaves().filter_map(|value| unchecked::value_order(value, self.options));
        self.options.order.or_else(|| commonest(orders)).unwrap_or(DEFAULT_ORDER)
    }

    fn flattened(&self, opens_objects: bool) -> Vec<&'v Value<'v>> {
        let (mut found, mut left) = (Vec::new(), Vec::from_iter(self.values.iter().rev().copied()));
        while let Some(value) = left.pop() {
            if let Some(records) = shape::records(value, self.options) {
                left.extend(records.iter().rev().map(|record| &record.value));
            } else if let Some(fields) = self.fields_of(value).filter(|_| opens_objects) {
                left.extend(fields.iter().rev().map(|field| &field.record.value));
            } else {
                found.push(value);
            }
        }
        found
    }

    pub fn fields_of(&self, value: &'v Value<'v>) -> Option<&'v [Field<'v>]> {
        match value {
            Value::Fields(fields) if self.is_delimited => Some(fields),
            _ => shape::fields(value, self.options),
        }
    }

    fn all_fields(&self) -> impl Iterator<Item = (usize, &'v Field<'v>)> {
        let objects = self.items().into_iter().filter_map(|value| self.fields_of(value));
        objects.flat_map(|fields| fields.iter().enumerate())
    }

    /// A column for each field of its objects, in order of first appearance.
    pub fn children(&self) -> Vec<Self> {
        let mut fields: Vec<(&'v str, Vec<&'v Value<'v>>)> = Vec::new();
        let mut places: HashMap<&str, usize> = HashMap::new();
        for (place, field) in self.all_fields() {
            let place = match self.is_delimited {
                true => place,
                false if fields.len() < MOST_KEYS => {
                    *places.entry(&field.name).or_insert(fields.len())
                }
                false => places.get(&*field.name).copied().unwrap_or(usize::MAX),
            };
            if place == fields.len() {
                fields.push((&field.name, Vec::new()));
            }
            fields
                .get_mut(place)
                .into_iter()
                .for_each(|(_, values)| values.push(&field.record.value));
        }
        let mut uses: HashMap<&str, usize> = HashMap::new();
        fields.iter().for_each(|(name, _)| *uses.entry(name).or_default() += 1);
        // The label must lead back to this field when it is given to `--field`.
        let is_plain = |name: &str| {
            let is_number = name.trim().parse::<usize>().is_ok() && self.path.name.is_empty();
            !name.trim().is_empty() && uses[name] == 1 && !is_number
        };
        let child = |(place, (name, values)): (usize, (&'v str, _))| {
            let (step, spelled_out) = match self.is_delimited {
                true => (Step::Column(place), (place + 1).to_string()),
                false => (Step::Key(name.into()), format!("['{name}']")),
            };
            self.join(step, if is_plain(name) { name } else { &spelled_out }, name, values)
        };
        fields.into_iter().enumerate().map(child).collect()
    }

    /// The column of all its objects' values, if their keys differ only in their numbers.
    pub fn as_keyed_list(&self) -> Option<Self> {
        let names = || self.all_fields().map(|(_, field)| &*field.name);
        let first = names().next().filter(|_| !self.is_delimited && are_numbered(names()))?;
        let is_list =
            first.bytes().all(|byte| byte.is_ascii_digit()) || names().any(|name| name != first);
        is_list.then(|| {
            self.join(
                Step::Each,
                "",
                "",
                self.all_fields().map(|(_, field)| &field.record.value).collect(),
            )
        })
    }
}
