//! Follows a path through a record, as far as its end or the next list.

use crate::grid::{clues, shape};
use crate::message::{Message, counted, quote, titles};
use crate::options::{Options, Role};
use crate::record::path::{Path, Step};
use crate::record::{Field, Record, Value, chat};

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
    Failure(Message),
}

/// `guard` is shown each object on the way, with its depth.
pub fn follow<'v>(
    (role, path): (Role, &Path),
    mut at: Position<'v>,
    options: &Options,
    mut guard: impl FnMut(usize, &[Field]) -> Result<(), Message>,
) -> Destination<'v> {
    loop {
        let steps = &path.steps[at.depth..];
        at = match (at.value, steps.first()) {
            (Value::Streamed, _) => return Destination::Streamed,
            (Value::Broken(why), _) => return Destination::Failure(why.clone()),
            (value, None) if options.extract && chat::is_chat(value) => {
                return Destination::End(at);
            }
            (value, None) if role == Role::Clues && clues::is_one_set(value) => {
                return Destination::End(at);
            }
            (Value::List(list), Some(&Step::Item(index))) => {
                let Some(place) = Step::place(index, list.len()) else {
                    let items = counted(list.len(), "item");
                    return Destination::Missing(format!("is missing: the list has {items}"));
                };
                Position { value: &list.items()[place].value, depth: at.depth + 1, ..at }
            }
            (Value::Fields(fields), Some(step)) if *step != Step::Each => {
                let mut places = 0..fields.len();
                let Some(place) = places.find(|&place| step.leads_to(place, &fields[place].name))
                else {
                    return Destination::Missing(missing(step, fields));
                };
                if let Err(why) = guard(at.depth, fields) {
                    return Destination::Failure(why);
                }
                Position { value: &fields[place].record.value, depth: at.depth + 1, ..at }
            }
            _ => {
                return match items(at, steps, options) {
                    // An empty list gives one failed record, never none.
                    Some(items) if items.is_empty() => Destination::Missing("holds nothing".into()),
                    Some(items) => Destination::Fork(items),
                    None if steps.is_empty() => Destination::End(at),
                    None => Destination::Early(at),
                };
            }
        };
    }
}

/// The records of a list, or of an object that stands for one, where the path has these steps left.
fn items<'v>(
    at: Position<'v>,
    steps: &[Step],
    options: &Options,
) -> Option<Vec<(&'v str, Position<'v>)>> {
    let takes_each = steps.first() == Some(&Step::Each);
    let depth = at.depth + usize::from(takes_each);
    let position = |record: &'v Record| Position { value: &record.value, line: record.line, depth };
    if let Some(fields) = shape::fields(at.value, options) {
        let items = fields.iter().map(|field| (&*field.name, position(&field.record)));
        return (takes_each || shape::is_keyed_list(fields)).then(|| items.collect());
    }
    let records = match (at.value, steps) {
        // Where the path picks from each item, the items are no rows.
        (Value::List(list), [Step::Each, Step::Item(_), ..]) => list.items(),
        _ => shape::records(at.value, options)?,
    };
    Some(records.iter().map(|record| ("", position(record))).collect())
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
    match value.text() {
        Some(text) => format!("is missing: there is only {}", quote(text)),
        None => "is missing: a list on the way to it holds no objects".into(),
    }
}
