//! Watches the fields that are not read, so that no grid or answer in them goes unchecked.

use std::collections::HashSet;

use crate::cell::number::is_number;
use crate::evidence::grids::{is_too_short_for_grid, needs_check, text_holds_grid};
use crate::evidence::lists::is_keyed_list;
use crate::evidence::words::{AnswerName, answer_name};
use crate::options::Options;
use crate::path::{Path, Step, append_label, title};
use crate::plan::Selection;
use crate::record::{Field, Value};
use crate::skipped::Skipped;
use crate::text;

pub struct Guard<'a> {
    selection: &'a Selection,
    options: Options<'a>,
    /// The keys of the fields that the plan already names as unchecked.
    known_keys: HashSet<String>,
}

impl<'a> Guard<'a> {
    pub fn new(selection: &'a Selection, options: Options<'a>) -> Self {
        let paths = selection.others.iter().map(|other| &other.path);
        Self {
            selection,
            options,
            known_keys: paths.map(|path| path.keys(path.steps.len())).collect(),
        }
    }

    /// Fails if a field beside the path may not go unchecked, and notes any other that is new.
    pub(super) fn check(
        &self,
        path: &Path,
        depth: usize,
        fields: &[Field],
        skipped: &mut Skipped,
    ) -> Result<(), String> {
        if !self.selection.guards(depth) {
            return Ok(());
        }
        let is_read = |place: usize, name: &str| {
            let mut paths =
                self.selection.paths().filter(|other| other.shared_steps(path) >= depth);
            paths.any(|other| other.steps.get(depth).is_some_and(|step| step.leads_to(place, name)))
        };
        for (place, Field { name, record }) in fields.iter().enumerate() {
            if is_read(place, name) {
                continue;
            }
            let mut keys = path.keys(depth);
            append_label(&mut keys, name);
            let outcome = match path.steps[depth] {
                // The plan names every column that the records usually have.
                Step::Column(_) => {
                    keys = if name.is_empty() { (place + 1).to_string() } else { keys };
                    let is_new =
                        self.selection.others.iter().all(|other| other.path.column() != place);
                    self.inspect(&mut keys, answer_name(name), &record.value, &mut |keys, value| {
                        if is_new && !matches!(value, Value::Text(text) if text.is_empty()) {
                            skipped.add_field(keys);
                        }
                    })
                }
                _ => self.inspect(&mut keys, answer_name(name), &record.value, &mut |keys, _| {
                    if !self.known_keys.contains(keys) {
                        skipped.add_field(keys);
                    }
                }),
            };
            outcome.ok_or_else(|| {
                format!(
                    "field {} holds a grid or an answer too; name the fields to check with --field and --givens",
                    title(&keys)
                )
            })?;
        }
        Ok(())
    }

    /// Calls `passed_over` for each field in the value. `None` at one that needs a check, which `keys` then names.
    fn inspect(
        &self,
        keys: &mut String,
        name: AnswerName,
        value: &Value,
        passed_over: &mut dyn FnMut(&str, &Value),
    ) -> Option<()> {
        match value {
            _ if needs_check(name, value, self.selection.usual_order, &self.options) => None,
            Value::List(records) => records
                .iter()
                .try_for_each(|record| self.inspect(keys, name, &record.value, passed_over)),
            Value::Fields(fields) => {
                let (len, is_list) = (keys.len(), is_keyed_list(fields));
                fields.iter().try_for_each(|field| {
                    append_label(keys, &field.name);
                    let is_item = is_list && !self.known_keys.contains(keys);
                    keys.truncate(if is_item { len } else { keys.len() });
                    let name = if is_item { name } else { answer_name(&field.name) };
                    self.inspect(keys, name, &field.record.value, passed_over)?;
                    keys.truncate(len);
                    Some(())
                })
            }
            _ => {
                passed_over(keys, value);
                Some(())
            }
        }
    }

    /// Whether a value in a field that is not read would make its record an error.
    pub fn would_fail(&self, value: &Value) -> bool {
        self.selection.guarded_from.is_some()
            && self.inspect(&mut String::new(), AnswerName::No, value, &mut |_, _| ()).is_none()
    }

    /// Whether the text of one of the plan's other fields would pass the guard. For the fast paths.
    #[inline(always)]
    pub fn is_harmless(&self, bytes: &[u8], must_be_number: bool) -> bool {
        let looks_harmless = || {
            let decoded = text::decode(bytes);
            let text = text::trim(&decoded);
            !text_holds_grid(text, self.selection.usual_order, self.options.alphabet)
                && (!must_be_number || is_number(text))
        };
        !must_be_number
            && is_too_short_for_grid(bytes)
            && bytes.first().is_none_or(u8::is_ascii_graphic)
            || self.selection.guarded_from.is_none()
            || looks_harmless()
    }
}
