//! Gives each answer in a record its puzzle, its regions and its values to group by, and adds it to the batch.

use std::sync::Arc;

use super::companion::{Companion, Resolved};
use super::follow::{Destination, Position, ended_early, follow};
use super::guard::Guard;
use crate::batch::{Batch, Pair};
use crate::cell::Grid;
use crate::evidence::grids::is_meant_as_grid;
use crate::options::Options;
use crate::path::Path;
use crate::plan::{Hint, Selection};
use crate::quote::{counted, quote};
use crate::record::{Record, Value};
use crate::regions::RegionMap;
use crate::skipped::Skipped;
use crate::{extract, field, shape};

pub struct Selector<'a> {
    pub selection: &'a Selection,
    pub options: Options<'a>,
    pub guard: Guard<'a>,
}

/// A grid, or why a field has none.
type Shaped = Result<Arc<Grid>, String>;
type Mapped = Result<Arc<RegionMap>, String>;

impl<'a> Selector<'a> {
    pub fn new(selection: &'a Selection, options: Options<'a>) -> Self {
        Self { selection, options, guard: Guard::new(selection, options) }
    }

    /// Adds the grids of a record that lies `depth` steps along every path.
    pub fn select(&self, record: &Record, depth: usize, batch: &mut Batch) {
        let start = Position { value: &record.value, line: record.line, depth };
        let puzzle = self.selection.puzzle.as_ref().map(|_| Companion::At(start));
        let regions = self.selection.regions.as_ref().map(|_| Companion::At(start));
        let groups = self.selection.text_paths().map(|_| Companion::At(start)).collect();
        self.add_answers(start, (puzzle, regions), groups, batch);
    }

    /// Adds an item for each answer below a position, or one error.
    fn add_answers(
        &self,
        from: Position,
        (puzzle, regions): (Option<Companion<Shaped>>, Option<Companion<Mapped>>),
        groups: Vec<Companion<String>>,
        batch: &mut Batch,
    ) {
        let Selection { answer: path, puzzle: puzzle_path, by, .. } = self.selection;
        let answers = self.follow_guarded(path, from, &mut batch.skipped);
        let puzzle = (puzzle.zip(puzzle_path.as_ref()))
            .map(|(puzzle, path)| puzzle.resolve(|at| self.puzzles(path, at, &mut batch.skipped)));
        let regions = (regions.zip(self.selection.regions.as_ref()))
            .map(|(regions, path)| regions.resolve(|at| self.maps(path, at)));
        let groups = groups
            .into_iter()
            .zip(self.selection.text_paths())
            .map(|(group, path)| group.resolve(|at| group_values(path, at)));
        let groups: Vec<Resolved<String>> = groups.collect();
        let (line, item) = match (answers, &puzzle) {
            (Destination::Streamed, _) => return,
            (Destination::Fork(answers), Some(Resolved::Many(puzzles)))
                if answers.len() != puzzles.len() =>
            {
                let counts = (counted(answers.len(), "answer"), counted(puzzles.len(), "puzzle"));
                (from.line, Err(format!("there are {} for {}", counts.0, counts.1)))
            }
            (Destination::Fork(answers), _) => {
                for (place, (key, answer)) in answers.into_iter().enumerate() {
                    let unpaired = || Err(format!("no puzzle has the key {}", quote(key)));
                    let puzzle =
                        puzzle.as_ref().map(|puzzle| puzzle.for_item(place, key, unpaired));
                    let unmapped = || Err("there is no map of regions for this grid".into());
                    let regions =
                        regions.as_ref().map(|regions| regions.for_item(place, key, unmapped));
                    let groups = groups.iter().map(|group| group.for_item(place, key, String::new));
                    self.add_answers(answer, (puzzle, regions), groups.collect(), batch);
                }
                return;
            }
            (Destination::End(end), _) if self.selection.is_long() => {
                let Err(why) = self.add_plot(end, &groups, batch) else { return };
                (end.line, Err(why))
            }
            (Destination::End(end), Some(Resolved::Many(_))) => {
                (end.line, Err("there is a list of puzzles for one answer".into()))
            }
            (Destination::End(end), Some(Resolved::One(puzzle))) => {
                let answer = self.answer(end.value, puzzle.as_deref().ok());
                (end.line, answer.and_then(|answer| Ok((answer, Some(puzzle.clone()?)))))
            }
            (Destination::End(end), None) => {
                (end.line, self.answer(end.value, None).map(|answer| (answer, None)))
            }
            // Among objects that hold a grid each, a bare grid is a record too.
            (Destination::Early(at), None) if self.selection.guards(at.depth) => {
                (at.line, self.answer(at.value, None).map(|answer| (answer, None)))
            }
            (Destination::Early(at), _) => (at.line, Err(self.about(path, &ended_early(at.value)))),
            (Destination::Missing(what), _) => (from.line, Err(self.about(path, &what))),
            (Destination::Failure(why), _) => (from.line, Err(why)),
        };
        match (item, regions) {
            (Ok((grid, givens)), None) => {
                batch.push_grid(line, grid, givens.as_ref(), self.options.alphabet)
            }
            (Ok((grid, givens)), Some(Resolved::One(Ok(map)))) => {
                batch.push_pair(line, Pair { grid, givens, regions: Some(map) })
            }
            (Err(why), _) | (_, Some(Resolved::One(Err(why)))) => batch.push_error(line, why),
            (_, Some(Resolved::Many(_))) => {
                batch.push_error(line, "there is a list of maps for one grid")
            }
        }
        groups[..by.len()].iter().for_each(|group| batch.group_values.push(text(group)));
    }

    /// Keeps one record of a long table: the values to group by, its place, and its labels.
    fn add_plot(
        &self,
        at: Position,
        fields: &[Resolved<String>],
        batch: &mut Batch,
    ) -> Result<(), String> {
        let Selection { answer, by, plot, .. } = self.selection;
        let Value::Text(symbol) = at.value else {
            return Err(self.about(answer, "holds a list or an object, not one cell"));
        };
        for (field, path) in fields[by.len()..].iter().zip(plot).take(2) {
            if matches!(text(field), "" | "null" | "NA" | "NaN" | "nan" | "None") {
                return Err(self.about(path, "is missing or empty, so the plot has no place"));
            }
        }
        batch.plots.0.push(at.line);
        fields.iter().map(text).chain([&**symbol]).for_each(|field| batch.plots.1.push(field));
        Ok(())
    }

    fn maps<'v>(&self, path: &Path, from: Position<'v>) -> Resolved<'v, Mapped> {
        Resolved::One(match follow(path, from, |_, _| Ok(())) {
            Destination::Fork(maps) => return Resolved::Many(maps.into()),
            Destination::Streamed => return Resolved::Many(Vec::new().into()),
            Destination::End(end) => {
                RegionMap::of_value(end.value, self.options.alphabet).map(Arc::new)
            }
            Destination::Early(at) => Err(self.about(path, &ended_early(at.value))),
            Destination::Missing(what) => Err(self.about(path, &what)),
            Destination::Failure(why) => Err(why),
        })
    }

    fn follow_guarded<'v>(
        &self,
        path: &Path,
        from: Position<'v>,
        skipped: &mut Skipped,
    ) -> Destination<'v> {
        follow(path, from, |depth, fields| self.guard.check(path, depth, fields, skipped))
    }

    fn puzzles<'v>(
        &self,
        path: &Path,
        from: Position<'v>,
        skipped: &mut Skipped,
    ) -> Resolved<'v, Shaped> {
        Resolved::One(match self.follow_guarded(path, from, skipped) {
            Destination::Fork(puzzles) => return Resolved::Many(puzzles.into()),
            Destination::Streamed => return Resolved::Many(Vec::new().into()),
            Destination::End(end) if self.options.extract => {
                field::puzzle_in(end.value, &self.options).map_err(|what| self.about(path, &what))
            }
            Destination::End(end) => self.whole_grid(path, end.value),
            Destination::Early(at) => Err(self.about(path, &ended_early(at.value))),
            Destination::Missing(what) => Err(self.about(path, &what)),
            Destination::Failure(why) => Err(why),
        })
    }

    fn answer(&self, value: &Value, puzzle: Option<&Grid>) -> Shaped {
        let path = &self.selection.answer;
        match self.options.extract {
            true => field::answer_in(value, puzzle, &self.options)
                .map_err(|what| self.about(path, &what)),
            false => self.whole_grid(path, value),
        }
    }

    /// The grid in a field that should hold nothing else.
    fn whole_grid(&self, path: &Path, value: &Value) -> Shaped {
        let (Selection { usual_order, is_order_fixed, .. }, alphabet) =
            (self.selection, self.options.alphabet);
        let grid = match value {
            Value::Text(text) if !is_order_fixed => match shape::text_grid(text, None, alphabet) {
                Ok(found) if is_meant_as_grid(&found, text, &self.options) => Ok(found.grid.into()),
                Ok(_) => Err(format!("is not a grid: {}", quote(text))),
                Err(what) => Err(what),
            },
            _ => shape::grid(value, is_order_fixed.then_some(*usual_order), alphabet),
        };
        grid.map_err(|what| match value {
            Value::Text(text) if extract::holds_grid_among_text(text, alphabet) => {
                format!("{}; {}", self.about(path, &what), Hint::Extract)
            }
            _ => self.about(path, &what),
        })
    }

    /// A sentence about the field at a path.
    fn about(&self, path: &Path, what: &str) -> String {
        match &*path.name {
            "" if self.selection.is_order_fixed => format!("the line {what}"),
            "" => format!("the value {what}"),
            _ => format!("field {} {what}", path.title()),
        }
    }
}

/// A value that is missing, or is no text, groups as empty text.
fn group_values<'v>(path: &Path, from: Position<'v>) -> Resolved<'v, String> {
    match follow(path, from, |_, _| Ok(())) {
        Destination::End(Position { value: Value::Text(text), .. }) => {
            Resolved::One(text.to_string())
        }
        Destination::Fork(values) => Resolved::Many(values.into()),
        _ => Resolved::One(String::new()),
    }
}

fn text<'r>(field: &'r Resolved<String>) -> &'r str {
    if let Resolved::One(value) = field { value } else { "" }
}
