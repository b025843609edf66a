//! Follows a path through a record, as far as its end or the next list.

use crate::evidence::lists::is_keyed_list;
use crate::path::{Path, Step, titles};
use crate::quote::{counted, quote};
use crate::record::{Field, Record, Value};

/// A value that lies `depth` steps along a path.
#[derive(Clone, Copy)]
pub struct Position<'v> {
    pub value: &'v Value<'v>,
    pub line: u64,
    pub depth: usize,
}

pub enum Destination<'v> {
    End(Position<'v>),
    /// The path goes on in each item of a list. The items of an object have their keys.
    Fork(Vec<(&'v str, Position<'v>)>),
    /// A list whose items have been selected from already.
    Streamed,
    /// A value that has no fields or items, though the path goes on.
    Early(Position<'v>),
    /// The rest of a sentence that starts with the field's name.
    Missing(String),
    Failure(String),
}

/// `guard` is shown each object on the way, with its depth.
pub fn follow<'v>(
    path: &Path,
    mut at: Position<'v>,
    mut guard: impl FnMut(usize, &[Field]) -> Result<(), String>,
) -> Destination<'v> {
    loop {
        let step = path.steps.get(at.depth);
        let depth = at.depth + usize::from(matches!(step, Some(Step::Each | Step::Item(_))));
        let item = |record: &'v Record| Position { value: &record.value, line: record.line, depth };
        at = match (at.value, step) {
            (Value::Streamed, _) => return Destination::Streamed,
            (Value::Broken(why), _) => return Destination::Failure(why.clone()),
            (Value::List(records), Some(&Step::Item(index))) => {
                let Some(place) = Step::place(index, records.len()) else {
                    return Destination::Missing(format!(
                        "is missing: the list has {}",
                        counted(records.len(), "item")
                    ));
                };
                Position { line: at.line, ..item(&records[place]) }
            }
            (Value::List(records), _) => {
                return fork(records.iter().map(|record| ("", item(record))));
            }
            (Value::Fields(fields), None | Some(Step::Each))
                if step.is_some() || is_keyed_list(fields) =>
            {
                return fork(fields.iter().map(|field| (&*field.name, item(&field.record))));
            }
            (Value::Fields(fields), Some(step)) => {
                let Some(place) =
                    (0..fields.len()).find(|&place| step.leads_to(place, &fields[place].name))
                else {
                    return Destination::Missing(missing(step, fields));
                };
                if let Err(why) = guard(at.depth, fields) {
                    return Destination::Failure(why);
                }
                Position { value: &fields[place].record.value, depth: at.depth + 1, ..at }
            }
            (_, None) => return Destination::End(at),
            (_, Some(_)) => return Destination::Early(at),
        };
    }
}

/// An empty list gives one failed record, never none.
fn fork<'v>(items: impl ExactSizeIterator<Item = (&'v str, Position<'v>)>) -> Destination<'v> {
    if items.len() == 0 {
        Destination::Missing("holds nothing".into())
    } else {
        Destination::Fork(items.collect())
    }
}

fn missing(step: &Step, fields: &[Field]) -> String {
    let names = titles(fields.iter().take(8).map(|field| &*field.name));
    match step {
        Step::Column(_) => "is missing or empty".into(),
        _ if fields.is_empty() => "is missing".into(),
        _ => format!("is missing; there is only {names}"),
    }
}

/// The rest of a sentence about a field whose path ends early in this value.
pub fn ended_early(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("is missing: there is only {}", quote(text)),
        _ => "is missing: a list on the way to it holds no objects".into(),
    }
}
