//! Watches the fields that are not read, so that no grid or answer in them goes unchecked.

use std::collections::HashMap;

use super::names::Named;
use super::selection::Selection;
use super::unchecked::{named, needs_check};
use crate::batch::Skipped;
use crate::grid::evidence::is_too_short_for_grid;
use crate::grid::shape;
use crate::message::{Message, Setting, message};
use crate::options::Options;
use crate::record::path::{Path, Step, append_label, title};
use crate::record::{Field, Value};
use crate::text;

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
        if !self.selection.guards(depth) {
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
            if known.is_some_and(|(&name, text)| self.is_harmless(text.as_bytes(), name)) {
                continue;
            }
            let mut note_if_new = |keys: &str, value: &Value| {
                let is_known = match is_column {
                    true => self.selection.others.iter().any(|(_, other)| other.column() == place),
                    false => self.known_keys.contains_key(keys),
                };
                if !is_known && value.text() != Some("") {
                    skipped.add_field(keys);
                }
            };
            if !self.may_pass(
                &mut keys,
                named(name, &self.options),
                &record.value,
                &mut note_if_new,
            ) {
                return Err(message![
                    format!("field {} holds a grid, an answer or a puzzle too", title(&keys)),
                    "; name the fields to check with ",
                    Setting::Field,
                    " and ",
                    Setting::Givens
                ]);
            }
        }
        Ok(())
    }

    /// Calls `passed_over` for each field in the value. False at one that needs a check, which `keys` then names.
    fn may_pass(
        &self,
        keys: &mut String,
        name: Named,
        value: &Value,
        passed_over: &mut dyn FnMut(&str, &Value),
    ) -> bool {
        if needs_check(name, value, self.selection.usual_order, &self.options) {
            return false;
        }
        if let Some(records) = shape::records(value, &self.options) {
            return records
                .iter()
                .all(|record| self.may_pass(keys, name, &record.value, passed_over));
        }
        let Value::Fields(fields) = value else {
            passed_over(keys, value);
            return true;
        };
        let (len, is_list) = (keys.len(), shape::is_keyed_list(fields));
        fields.iter().all(|field| {
            append_label(keys, &field.name);
            // The items of a list have the list's name.
            let is_item = is_list && !self.known_keys.contains_key(keys);
            keys.truncate(if is_item { len } else { keys.len() });
            let name = if is_item { name } else { named(&field.name, &self.options) };
            let passes = self.may_pass(keys, name, &field.record.value, passed_over);
            keys.truncate(if passes { len } else { keys.len() });
            passes
        })
    }

    /// Whether a value in a field that is not read would make its record an error.
    pub fn would_fail(&self, value: &Value) -> bool {
        self.selection.guarded_from.is_some()
            && !self.may_pass(&mut String::new(), Named::Other, value, &mut |_, _| ())
    }

    /// Whether the text of one of the plan's other fields would pass the guard. For the fast paths.
    #[inline(always)]
    pub fn is_harmless(&self, bytes: &[u8], name: Named) -> bool {
        let is_short =
            is_too_short_for_grid(bytes) && bytes.first().is_none_or(u8::is_ascii_graphic);
        name == Named::Other && is_short
            || self.selection.guarded_from.is_none()
            || self.is_harmless_text(bytes, name)
    }

    #[inline(never)]
    fn is_harmless_text(&self, bytes: &[u8], name: Named) -> bool {
        let text = text::decode(bytes);
        let value = Value::Plain(text::trim(&text).into());
        !needs_check(name, &value, self.selection.usual_order, &self.options)
    }
}
