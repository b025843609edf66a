//! Gives each answer in a record the fields that go with it, and adds it to the batch.

use std::sync::Arc;

use super::extra::{Content, Extra};
use super::follow::{Destination, Position, ended_early, follow};
use super::guard::Guard;
use super::selection::Selection;
use super::unread;
use super::values::{self, Puzzle};
use crate::batch::{Batch, Pair};
use crate::cell::{Alphabet, BLANK, Grid, missing};
use crate::grid::evidence::is_meant_as_grid;
use crate::grid::regions::RegionMap;
use crate::grid::text::text_grid;
use crate::grid::{clues, shape};
use crate::message::{Hint, Message, Setting, Skipped, counted, give, message, quote};
use crate::options::{Options, Purpose, Role};
use crate::record::path::Path;
use crate::record::{Record, Value};
use crate::reply;

pub struct Selector<'a> {
    pub selection: &'a Selection,
    pub options: Options<'a>,
    pub guard: Guard<'a>,
}

impl<'a> Selector<'a> {
    pub fn new(selection: &'a Selection, options: Options<'a>) -> Self {
        let options = options.without_absent(|role| selection.has(role));
        Self { selection, options, guard: Guard::new(selection, options) }
    }

    /// Adds the grids of a record that lies `depth` steps along every path.
    pub fn select(&self, record: &Record, depth: usize, batch: &mut Batch) {
        let start = Position { value: &record.value, line: record.line, depth };
        let extras = self.selection.extras.iter().map(|_| Extra::At(start));
        self.add_answers(start, extras.collect(), batch);
    }

    /// Adds an item for each answer below a position, or one error.
    fn add_answers<'v>(&self, from: Position<'v>, mut extras: Vec<Extra<'v>>, batch: &mut Batch) {
        let (path, roles) = (&self.selection.answer, &self.selection.extras);
        let answers = self.follow(Role::Answer, path, from, &mut batch.skipped);
        for (extra, (role, path)) in extras.iter_mut().zip(roles) {
            if let Extra::At(position) = *extra {
                *extra = self.read_extra(*role, path, position, &mut batch.skipped);
            }
        }
        let (line, added) = match answers {
            Destination::Streamed => return,
            Destination::Fork(answers) => (from.line, self.add_each(answers, &extras, batch)),
            Destination::End(end) if self.selection.has(Role::Plot) => {
                (end.line, self.add_plot(end, &extras, batch))
            }
            Destination::End(end) => (end.line, self.add_grid(end, &extras, batch)),
            // Among objects that hold a grid each, a bare grid is a record too.
            Destination::Early(at)
                if self.selection.guards(at.depth) && !self.selection.has(Role::Puzzle) =>
            {
                (at.line, self.add_grid(at, &extras, batch))
            }
            Destination::Early(at) => (at.line, Err(self.about(path, ended_early(at.value)))),
            Destination::Missing(what) => (from.line, Err(self.about(path, what))),
            Destination::Failure(why) => (from.line, Err(why)),
        };
        if let Err(why) = added {
            batch.push_error(line, why);
            self.add_texts(&extras, batch);
        }
    }

    fn add_each<'v>(
        &self,
        answers: Vec<(&str, Position<'v>)>,
        extras: &[Extra<'v>],
        batch: &mut Batch,
    ) -> Result<(), Message> {
        let with_nouns =
            || extras.iter().zip(self.selection.extras.iter().map(|(role, _)| role.info().noun));
        for (extra, noun) in with_nouns() {
            if let (Extra::Many(items, _), Some(noun)) = (extra, noun)
                && items.len() != answers.len()
            {
                let counts = (counted(answers.len(), "answer"), counted(items.len(), noun));
                return Err(format!("there are {} for {}", counts.0, counts.1).into());
            }
        }
        for (place, (key, answer)) in answers.into_iter().enumerate() {
            let own = with_nouns().map(|(extra, noun)| extra.for_item(place, key, noun));
            self.add_answers(answer, own.collect(), batch);
        }
        Ok(())
    }

    fn add_grid(&self, at: Position, extras: &[Extra], batch: &mut Batch) -> Result<(), Message> {
        let (mut givens, mut regions, mut clues, mut failure) = (None, None, None, None);
        for (extra, (role, _)) in extras.iter().zip(&self.selection.extras) {
            match (extra, role.info().noun) {
                (Extra::One(Ok(Content::Puzzle(puzzle))), _) => givens = Some(puzzle),
                (Extra::One(Ok(Content::Map(map))), _) => regions = Some(map.clone()),
                (Extra::One(Ok(Content::Clues(own))), _) => clues = Some(own.clone()),
                (Extra::One(Err(why)), Some(_)) => failure = failure.or(Some(why.clone())),
                (Extra::Many(..), Some(noun)) => {
                    return Err(format!("there is a list of {noun}s for one answer").into());
                }
                _ => {}
            }
        }
        let path = &self.selection.answer;
        let claims_no_solution = values::is_claim(at.value, givens, &self.options);
        let grid = match self.options.extract {
            _ if claims_no_solution => Ok(Arc::default()),
            true if self.options.purpose == Purpose::Puzzles => self.puzzle_apart(at.value),
            true => values::answer_in(at.value, givens, &self.options),
            false => self.whole_grid(at.value),
        };
        let grid = grid.map_err(|what| self.about(path, what))?;
        failure.map_or(Ok(()), Err)?;
        // A record's own clues stand for those in its prompt. An empty field stands for none.
        let has_own_clues = clues.as_ref().is_some_and(|own| !own.is_empty());
        let has_clue_lines = match givens {
            Some(puzzle) => puzzle.has_clue_lines,
            None => values::chat_has_clue_lines(at.value, &self.options),
        };
        if has_clue_lines && !has_own_clues {
            return Err(message!["the prompt ", unread::clues_in_prompt()]);
        }
        let givens = givens.map(|puzzle| &puzzle.grid);
        if regions.is_none() && clues.is_none() && !claims_no_solution {
            batch.push_grid(at.line, grid, givens, self.options.alphabet);
        } else {
            let givens = givens.cloned();
            batch.push_pair(at.line, Pair { grid, givens, regions, clues, claims_no_solution });
        }
        self.add_texts(extras, batch);
        Ok(())
    }

    /// Every item has these, even one that is an error.
    fn add_texts(&self, extras: &[Extra], batch: &mut Batch) {
        self.texts(Role::Group, extras).for_each(|text| batch.group_values.push(text));
        self.texts(Role::Key, extras).for_each(|text| batch.keys.push(text));
    }

    /// Keeps one record of a long table: the values to group by, its place, and its labels.
    fn add_plot(&self, at: Position, extras: &[Extra], batch: &mut Batch) -> Result<(), Message> {
        let no_cell =
            || self.about(&self.selection.answer, "holds a list or an object, not one cell");
        let symbol = at.value.text().ok_or_else(no_cell)?;
        let places = self.texts(Role::Plot, extras).zip(self.selection.paths_of(Role::Plot));
        for (place, path) in places.take(2) {
            if Alphabet::any().code(place) == BLANK || missing::is_error_value(place) {
                return Err(self.about(path, "is missing or empty, so the plot has no place"));
            }
        }
        batch.plots.0.push(at.line);
        let fields = self.texts(Role::Group, extras).chain(self.texts(Role::Plot, extras));
        fields.chain([symbol]).for_each(|field| batch.plots.1.push(field));
        Ok(())
    }

    fn texts<'e>(&self, role: Role, extras: &'e [Extra]) -> impl Iterator<Item = &'e str> {
        let roles = self.selection.extras.iter().map(|&(role, _)| role);
        extras.iter().zip(roles).filter(move |&(_, own)| own == role).map(|(extra, _)| extra.text())
    }

    /// Follows a path. The fields beside a grid's path are guarded.
    fn follow<'v>(
        &self,
        role: Role,
        path: &Path,
        from: Position<'v>,
        skipped: &mut Skipped,
    ) -> Destination<'v> {
        follow((role, path), from, &self.options, |depth, fields| match role {
            Role::Answer | Role::Puzzle => self.guard.check(path, depth, fields, skipped),
            _ => Ok(()),
        })
    }

    fn read_extra<'v>(
        &self,
        role: Role,
        path: &Path,
        from: Position<'v>,
        skipped: &mut Skipped,
    ) -> Extra<'v> {
        let content = match self.follow(role, path, from, skipped) {
            Destination::Fork(items) => return Extra::Many(items, Default::default()),
            Destination::Streamed => return Extra::Many(Vec::new(), Default::default()),
            Destination::Failure(why) => return Extra::One(Err(why)),
            Destination::Early(at) => Err(ended_early(at.value).into()),
            Destination::Missing(what) => Err(what.into()),
            Destination::End(Position { value, .. }) => match role {
                Role::Puzzle => self.puzzle(value).map(Content::Puzzle),
                Role::Regions => RegionMap::of_value(value).map(|map| Content::Map(map.into())),
                Role::Clues => clues::of_value(value).map(Content::Clues).map_err(Message::from),
                Role::Key if matches!(value, Value::Null) => Ok(Content::Text(String::new())),
                Role::Answer | Role::Plot | Role::Group | Role::Key => {
                    Ok(Content::Text(value.text().unwrap_or_default().into()))
                }
            },
        };
        // A puzzle that the user has not named may be none.
        let is_unnamed = role == Role::Puzzle && self.options.name(role).is_none();
        let advice = || match is_unnamed {
            true => message![
                "; name other blanks with ",
                Setting::Blank,
                ", or check the answer alone with ",
                Setting::Field
            ],
            false => Message::default(),
        };
        Extra::One(content.map_err(|what| self.about(path, what).then(advice())))
    }

    /// The puzzle of a prompt whose reply is in another file, and is read without it.
    fn puzzle_apart(&self, value: &Value) -> Result<Arc<Grid>, Message> {
        let Puzzle { grid, opened, .. } = values::puzzle_in(value, &self.options)?;
        let is_closed =
            |section| reply::closes(self.options.answer_after.unwrap_or_default(), section);
        if !opened.is_none_or(is_closed) {
            let lead =
                "opens the thinking of a reply in another file; put the two in one record, or ";
            return Err(message![lead, give(Setting::AnswerAfter), " with the closing tag"]);
        }
        Ok(grid)
    }

    fn puzzle(&self, value: &Value) -> Result<Puzzle, Message> {
        if self.options.extract {
            return values::puzzle_in(value, &self.options);
        }
        self.whole_grid(value).map(Puzzle::from)
    }

    /// The grid in a field that should hold nothing else.
    fn whole_grid(&self, value: &Value) -> Result<Arc<Grid>, Message> {
        let (selection, options, alphabet) = (self.selection, &self.options, self.options.alphabet);
        let order = selection.is_order_fixed.then_some(selection.usual_order);
        let Some(text) = value.text() else {
            let doubt = shape::either_reading(value, options);
            return doubt.map_or_else(
                || shape::grid(value, order, alphabet),
                |why| Err(message!["cannot be read: ", why]),
            );
        };
        let what = match text_grid(text, order, alphabet) {
            Ok(found) if order.is_some() || is_meant_as_grid(&found, text, options) => {
                return Ok(found.grid.into());
            }
            Ok(_) => format!("is not a grid: {}", quote(text)),
            Err(what) => what,
        };
        let is_in_rows =
            || text_grid(text, None, alphabet).is_err() && reply::holds_one_grid(text, alphabet);
        match reply::holds_grid_among_text(text, alphabet) || is_in_rows() {
            true => Err(message![what, "; ", Hint::Extract]),
            false => Err(what.into()),
        }
    }

    /// A sentence about the field at a path.
    fn about(&self, path: &Path, what: impl Into<Message>) -> Message {
        match &*path.name {
            "" if self.selection.is_order_fixed => message!["the line ", what],
            "" => message!["the value ", what],
            _ => message![format!("field {} ", path.title()), what],
        }
    }
}
