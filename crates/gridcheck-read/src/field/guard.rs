//! Watches the fields that are not read, so that no grid, answer or rule in them goes unchecked.

use std::collections::HashMap;

use super::names::Named;
use super::selection::Selection;
use super::unchecked::{holds_grid, named, needs_check};
use super::unread;
use crate::grid::evidence::is_too_short_for_grid;
use crate::grid::shape;
use crate::message::{Message, Setting, Skipped, message, title};
use crate::options::{Options, Role};
use crate::record::path::{Path, Step, append_label};
use crate::record::{Field, Value};
use crate::text;

const SHORTEST_CLUE: usize = "sum 1 r1c1".len();

pub struct Guard<'a> {
    selection: &'a Selection,
    options: Options<'a>,
    /// The keys of the fields that the plan already names as unchecked, and what each is named for.
    known_keys: HashMap<String, Named>,
}

impl<'a> Guard<'a> {
    pub fn new(selection: &'a Selection, options: Options<'a>) -> Self {
        let known_keys =
            selection.others.iter().map(|(name, path)| (path.keys(path.steps.len()), *name));
        Self { selection, options, known_keys: known_keys.collect() }
    }

    /// Fails if a field beside the path may not go unchecked, and notes any other that is new.
    pub(super) fn check(
        &self,
        path: &Path,
        depth: usize,
        fields: &[Field],
        skipped: &mut Skipped,
    ) -> Result<(), Message> {
        let guards_grids = self.selection.guards(depth);
        if !guards_grids && !self.options.guards_unread_fields() {
            return Ok(());
        }
        let is_read = |place: usize, name: &str| {
            let mut paths =
                self.selection.paths().filter(|other| other.shared_steps(path) >= depth);
            paths.any(|other| other.steps.get(depth).is_some_and(|step| step.leads_to(place, name)))
        };
        let is_column = matches!(path.steps[depth], Step::Column(_));
        for (place, Field { name, record }) in fields.iter().enumerate() {
            if is_read(place, name) {
                continue;
            }
            let mut keys = path.keys(depth);
            append_label(&mut keys, name);
            if is_column && name.is_empty() {
                keys = (place + 1).to_string();
            }
            let known = self.known_keys.get(&keys).zip(record.value.text());
            if known.is_some_and(|(&name, text)| {
                self.is_harmless(text.as_bytes(), name) && !self.options.is_claim(text)
            }) {
                continue;
            }
            let mut note_if_new = |keys: &str, value: &Value| {
                let is_known = match is_column {
                    true => self.selection.others.iter().any(|(_, other)| other.column() == place),
                    false => self.known_keys.contains_key(keys),
                };
                if guards_grids && !is_known && value.text() != Some("") {
                    skipped.add_field(keys);
                }
            };
            if !guards_grids && !is_column && self.is_late_grid(&keys, name, &record.value) {
                let why = "holds a grid too, but the first records lack it";
                let advice = "give every record that field";
                return Err(format!("field {} {why}; {advice}", title(&keys)).into());
            }
            let field = (named(name, &self.options), &record.value);
            match self.unread_role(&mut keys, field, guards_grids, &mut note_if_new) {
                None => {}
                Some(role @ (Role::Clues | Role::Regions)) => {
                    let is_late = !is_column && !self.known_keys.contains_key(&keys);
                    return Err(unread::error(role, &keys, is_late, &self.options));
                }
                Some(_) => {
                    return Err(message![
                        format!("field {} holds a grid, an answer or a puzzle too", title(&keys)),
                        "; name the fields to check with ",
                        Setting::Field,
                        " and ",
                        Setting::Givens
                    ]);
                }
            }
        }
        Ok(())
    }

    /// Whether a field that the sample lacks is named for an answer or a puzzle, and holds a grid.
    fn is_late_grid(&self, keys: &str, name: &str, value: &Value) -> bool {
        if !self.options.guards_late_fields || self.known_keys.contains_key(keys) {
            return false;
        }
        let order = self.selection.usual_order;
        Named::of(name) != Named::Other && holds_grid(value, order, &self.options)
    }

    /// The role in which a value would have to be read. Any grid counts as an answer.
    fn role_of(
        &self,
        keys: &str,
        (name, value): (Named, &Value),
        guards_grids: bool,
    ) -> Option<Role> {
        if let Some(role) = unread::rules_in(keys, value, &self.options) {
            return Some(role);
        }
        (guards_grids && needs_check(name, value, self.selection.usual_order, &self.options))
            .then_some(Role::Answer)
    }

    /// The role of the first field in the value that has one, which `keys` then names.
    /// `passed_over` is called for each field before that.
    fn unread_role(
        &self,
        keys: &mut String,
        (name, value): (Named, &Value),
        guards_grids: bool,
        passed_over: &mut dyn FnMut(&str, &Value),
    ) -> Option<Role> {
        if let Some(role) = self.role_of(keys, (name, value), guards_grids) {
            return Some(role);
        }
        if let Some(records) = shape::records(value, &self.options) {
            return records.iter().find_map(|record| {
                self.unread_role(keys, (name, &record.value), guards_grids, passed_over)
            });
        }
        let Value::Fields(fields) = value else {
            passed_over(keys, value);
            return None;
        };
        let (len, is_list) = (keys.len(), shape::is_keyed_list(fields));
        fields.iter().find_map(|field| {
            keys.truncate(len);
            append_label(keys, &field.name);
            // The items of a list have the list's name.
            let is_item = is_list && !self.known_keys.contains_key(keys);
            keys.truncate(if is_item { len } else { keys.len() });
            let name = if is_item { name } else { named(&field.name, &self.options) };
            let role =
                self.unread_role(keys, (name, &field.record.value), guards_grids, passed_over);
            keys.truncate(if role.is_some() { keys.len() } else { len });
            role
        })
    }

    /// Whether the fields that are not read may hold anything at all.
    #[inline]
    pub fn is_off(&self) -> bool {
        self.selection.guarded_from.is_none() && !self.options.guards_unread_fields()
    }

    /// Whether a value in a field that is not read would make its record an error.
    pub fn would_fail(&self, value: &Value) -> bool {
        let guards_grids = self.selection.guarded_from.is_some();
        !self.is_off()
            && self
                .unread_role(
                    &mut String::new(),
                    (Named::Other, value),
                    guards_grids,
                    &mut |_, _| (),
                )
                .is_some()
    }

    /// Whether the text of one of the plan's other fields would pass the guard. For the fast paths.
    #[inline(always)]
    pub fn is_harmless(&self, bytes: &[u8], name: Named) -> bool {
        let is_short =
            is_too_short_for_grid(bytes) && bytes.first().is_none_or(u8::is_ascii_graphic);
        let may_be_clue = || bytes.len() >= SHORTEST_CLUE && bytes[0].is_ascii_alphabetic();
        name == Named::Other && is_short && !may_be_clue()
            || self.is_off()
            || self.is_harmless_text(bytes, name)
    }

    #[inline(never)]
    fn is_harmless_text(&self, bytes: &[u8], name: Named) -> bool {
        let text = text::decode(bytes);
        let value = Value::Plain(text::trim(&text).into());
        self.role_of("", (name, &value), self.selection.guarded_from.is_some()).is_none()
    }
}
