//! Follows the chosen fields through a record, and gives each answer its puzzle.
//!
//! Every record of every format comes through here, and each leaves at least one item in the batch.

use std::collections::HashSet;
use std::sync::Arc;

use crate::batch::Batch;
use crate::cell::Grid;
use crate::cell::number::is_number;
use crate::companion::{Companion, Position, Resolved};
use crate::evidence::grids::{
    is_meant_as_grid, is_too_short_for_grid, needs_check, text_holds_grid,
};
use crate::evidence::lines::are_numbered;
use crate::evidence::words::{AnswerName, answer_name};
use crate::options::Options;
use crate::path::{Path, Step, append_label, title, titles};
use crate::plan::Selection;
use crate::quote::{counted, quote};
use crate::record::{Field, Record, Value};
use crate::shape;
use crate::skipped::Skipped;
use crate::text;
use crate::{extract, field};

pub const EXTRACT_ADVICE: &str = "; to find the grid inside other text, give --extract";

pub struct Selector<'a> {
    pub selection: &'a Selection,
    pub options: Options<'a>,
    /// The keys of the fields that the plan already names as unchecked.
    known_keys: HashSet<String>,
}

/// Where a path leads from a position.
enum Outcome<'v> {
    End(Position<'v>),
    /// It goes on in each item of a list. The items of an object have their keys.
    Fork(Vec<(&'v str, Position<'v>)>),
    /// Into a list whose items have been selected from already.
    Streamed,
    Failure(String),
}

type Puzzle = Result<Arc<Grid>, String>;

impl<'a> Selector<'a> {
    pub fn new(selection: &'a Selection, options: Options<'a>) -> Self {
        let paths = selection.others.iter().map(|other| &other.path);
        Self {
            selection,
            options,
            known_keys: paths.map(|path| path.keys(path.steps.len())).collect(),
        }
    }

    /// Adds the grids of a record that lies `depth` steps along every path.
    pub fn select(&self, record: &Record, depth: usize, batch: &mut Batch) {
        let start = Position { value: &record.value, line: record.line, depth };
        let puzzle = self.selection.puzzle.as_ref().map(|_| Companion::At(start));
        let groups: Vec<_> = self.selection.by.iter().map(|_| Companion::At(start)).collect();
        self.pair(start, puzzle, &groups, batch);
    }

    /// Adds the answers below a position, each with its puzzle and its values to group by.
    fn pair(
        &self,
        from: Position,
        puzzle: Option<Companion<Puzzle>>,
        groups: &[Companion<String>],
        batch: &mut Batch,
    ) {
        let path = &self.selection.answer;
        let answers = self.follow(path, from, Some(&mut batch.skipped));
        let puzzle = puzzle.zip(self.selection.puzzle.as_ref()).map(|(puzzle, path)| {
            puzzle.resolve(|at| match self.follow(path, at, Some(&mut batch.skipped)) {
                Outcome::End(end) => Resolved::One(self.grid(path, end.value, None, true)),
                Outcome::Fork(puzzles) => Resolved::Many(puzzles.into()),
                Outcome::Failure(why) => Resolved::One(Err(why)),
                Outcome::Streamed => Resolved::Many(Vec::new().into()),
            })
        });
        let groups = groups.iter().zip(&self.selection.by).map(|(group, path)| {
            group.clone().resolve(|at| match self.follow(path, at, None) {
                Outcome::End(Position { value: Value::Text(text), depth, .. })
                    if depth == path.steps.len() =>
                {
                    Resolved::One(text.to_string())
                }
                Outcome::Fork(values) => Resolved::Many(values.into()),
                _ => Resolved::One(String::new()),
            })
        });
        let groups: Vec<Resolved<String>> = groups.collect();
        let (line, item) = match (answers, &puzzle) {
            (Outcome::Streamed, _) => return,
            (Outcome::Failure(why), _) => (from.line, Err(why)),
            (Outcome::Fork(answers), Some(Resolved::Many(puzzles)))
                if answers.len() != puzzles.len() =>
            {
                let counts = (counted(answers.len(), "answer"), counted(puzzles.len(), "puzzle"));
                (from.line, Err(format!("there are {} for {}", counts.0, counts.1)))
            }
            (Outcome::Fork(answers), _) => {
                return answers.into_iter().enumerate().for_each(|(place, (key, answer))| {
                    let unpaired = || Err(format!("no puzzle has the key {}", quote(key)));
                    let puzzle =
                        puzzle.as_ref().map(|puzzle| puzzle.for_item(place, key, unpaired));
                    let groups: Vec<_> = groups
                        .iter()
                        .map(|group| group.for_item(place, key, String::new))
                        .collect();
                    self.pair(answer, puzzle, &groups, batch)
                });
            }
            (Outcome::End(end), Some(Resolved::Many(_))) => {
                (end.line, Err("there is a list of puzzles for one answer".into()))
            }
            (Outcome::End(end), puzzle) => {
                let puzzle = puzzle.as_ref().and_then(Resolved::one).cloned().transpose();
                let answer = self.grid(
                    path,
                    end.value,
                    puzzle.as_ref().ok().and_then(Option::as_deref),
                    false,
                );
                (end.line, answer.and_then(|answer| Ok((answer, puzzle?))))
            }
        };
        match item {
            Ok((answer, puzzle)) => {
                batch.push_grid(line, answer, puzzle.as_ref(), self.options.alphabet)
            }
            Err(why) => batch.push_error(line, why),
        }
        groups
            .iter()
            .for_each(|group| batch.group_values.push(group.one().map_or("", |value| value)));
    }

    /// With `skipped`, the fields beside the path are guarded.
    fn follow<'v>(
        &self,
        path: &Path,
        mut at: Position<'v>,
        mut skipped: Option<&mut Skipped>,
    ) -> Outcome<'v> {
        let failure = |what: &str| Outcome::Failure(format!("{} {what}", self.subject(path)));
        loop {
            let step = path.steps.get(at.depth);
            let depth = at.depth + usize::from(matches!(step, Some(Step::Each | Step::Item(_))));
            let item =
                |record: &'v Record| Position { value: &record.value, line: record.line, depth };
            let fork = |items: Vec<_>| match items.is_empty() {
                true => failure("holds nothing"),
                false => Outcome::Fork(items),
            };
            at = match (at.value, step) {
                (Value::Streamed, _) => return Outcome::Streamed,
                (Value::Broken(why), _) => return Outcome::Failure(why.clone()),
                (Value::List(records), Some(&Step::Item(index))) => {
                    match Step::place(index, records.len()) {
                        Some(place) => Position { line: at.line, ..item(&records[place]) },
                        None => {
                            return failure(&format!(
                                "is missing: the list has {}",
                                counted(records.len(), "item")
                            ));
                        }
                    }
                }
                (Value::List(records), _) => {
                    return fork(records.iter().map(|record| ("", item(record))).collect());
                }
                (Value::Fields(fields), None | Some(Step::Each))
                    if step.is_some() || is_keyed_list(fields) =>
                {
                    return fork(
                        fields.iter().map(|field| (&*field.name, item(&field.record))).collect(),
                    );
                }
                (Value::Fields(fields), Some(step)) => {
                    let mut places = fields.iter().enumerate();
                    let Some((_, field)) =
                        places.find(|(place, field)| step.leads_to(*place, &field.name))
                    else {
                        return failure(&missing(step, fields));
                    };
                    if let Some(skipped) = &mut skipped
                        && let Err(why) = self.guard(path, at.depth, fields, skipped)
                    {
                        return Outcome::Failure(why);
                    }
                    Position { value: &field.record.value, depth: at.depth + 1, ..at }
                }
                (_, None) => return Outcome::End(at),
                // Among objects that hold a grid each, a bare grid is a record too.
                _ if self.selection.guards(at.depth) && self.selection.puzzle.is_none() => {
                    return Outcome::End(at);
                }
                (Value::Text(text), _) => {
                    return failure(&format!("is missing: there is only {}", quote(text)));
                }
                _ => return failure("is missing: a list on the way to it holds no objects"),
            };
        }
    }

    fn grid(&self, path: &Path, value: &Value, puzzle: Option<&Grid>, is_puzzle: bool) -> Puzzle {
        let (Selection { usual_order, is_order_fixed, .. }, options) =
            (self.selection, &self.options);
        let grid = match value {
            _ if options.extract && is_puzzle => field::puzzle_in(value, options),
            _ if options.extract => field::answer_in(value, puzzle, options),
            Value::Text(text) if !is_order_fixed => shape::text_grid(text, None, options.alphabet)
                .and_then(|found| match is_meant_as_grid(&found, text, options) {
                    true => Ok(found.grid.into()),
                    false => Err(format!("is not a grid: {}", quote(text))),
                }),
            _ => shape::grid(value, is_order_fixed.then_some(*usual_order), options.alphabet),
        };
        grid.map_err(|why| {
            let is_among_text = |text: &str| {
                !options.extract && extract::holds_grid_among_text(text, options.alphabet)
            };
            let advice = if matches!(value, Value::Text(text) if is_among_text(text)) {
                EXTRACT_ADVICE
            } else {
                ""
            };
            format!("{} {why}{advice}", self.subject(path))
        })
    }

    fn subject(&self, path: &Path) -> String {
        match &*path.name {
            "" if self.selection.is_order_fixed => "the line".into(),
            "" => "the value".into(),
            _ => format!("field {}", path.title()),
        }
    }

    /// Fails if a field beside the path may not go unchecked, and notes any other that is new.
    fn guard(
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

/// Whether an object stands for a list, as `{"0": …, "1": …}` does.
fn is_keyed_list(fields: &[Field]) -> bool {
    are_numbered(fields.iter().map(|field| &*field.name))
}

fn missing(step: &Step, fields: &[Field]) -> String {
    match step {
        Step::Column(_) => "is missing or empty".into(),
        _ if fields.is_empty() => "is missing".into(),
        _ => format!(
            "is missing; there is only {}",
            titles(fields.iter().take(8).map(|field| &*field.name))
        ),
    }
}
