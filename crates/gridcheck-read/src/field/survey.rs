//! Sorts the fields of a sample into those that have to be checked and the others.

use super::column::Column;
use super::names::{Named, has_words, may_name_puzzle, names_a_grid};
use super::unchecked::{holds_grid, needs_check};
use crate::grid::evidence::{SMALLEST_EVIDENT_ORDER, text_order};
use crate::grid::shape;
use crate::message::titles;
use crate::record::Value;
use crate::record::path::Step;

/// So many grids of a field show its share of blanks.
const COUNTED_GRIDS: usize = 1024;

/// The fields at any depth below a column.
#[derive(Default)]
pub struct Survey<'v> {
    /// Those that hold a grid, or are named for an answer or a puzzle.
    pub candidates: Vec<Column<'v>>,
    pub others: Vec<Column<'v>>,
}

/// Holds the order of most grids.
#[derive(Clone, Copy)]
pub struct Surveyor(pub usize);

impl Surveyor {
    pub fn survey<'v>(self, column: &Column<'v>) -> Survey<'v> {
        let mut survey = Survey::default();
        for inner in self.inner_columns(column) {
            let Survey { candidates, others } = self.survey(&inner);
            survey.candidates.extend(candidates);
            survey.others.extend(others);
        }
        if !survey.candidates.is_empty() {
            return survey;
        }
        let (items, name) = (column.items(), column.named());
        if items.iter().any(|value| needs_check(name, value, self.0, column.options))
            || self.holds_small_grids(column)
        {
            return Survey { candidates: vec![column.clone()], others: Vec::new() };
        }
        let has_values = items.iter().any(|value| column.fields_of(value).is_none());
        survey.others.extend((has_values && !column.path.steps.is_empty()).then(|| column.clone()));
        survey
    }

    /// The candidates at or below a column. A chat is one, since its thinking and its tools' output
    /// are no answers.
    pub fn choices<'v>(self, column: &Column<'v>) -> Vec<Column<'v>> {
        let candidates = self.survey(column).candidates;
        if candidates.is_empty() || !column.options.extract {
            return candidates;
        }
        if column.holds_chats() {
            return vec![column.clone()];
        }
        let inner = self.inner_columns(column);
        let choices = Vec::from_iter(inner.iter().flat_map(|inner| self.choices(inner)));
        if choices.is_empty() { candidates } else { choices }
    }

    /// The names of all the fields, for a message.
    pub fn names(self, root: &Column) -> String {
        titles(self.fields(root).iter().map(|column| &*column.path.name))
    }

    /// All the fields that a user could name.
    pub fn fields<'v>(self, root: &Column<'v>) -> Vec<Column<'v>> {
        let Survey { candidates: mut all, others } = self.survey(root);
        all.extend(others);
        all.retain(|column| !column.path.name.is_empty());
        if all.is_empty() || root.is_delimited {
            all = root.children();
        }
        all
    }

    /// The one field whose objects hold grids, as `data` does in `{"data": [{"grid": …}]}`.
    pub fn wrapper<'v>(self, scope: &Column<'v>) -> Option<Column<'v>> {
        let holds_grids = |column: &Column| {
            let has_key_below = |inner: &Column| {
                inner.path.steps[column.path.steps.len()..].iter().any(|step| *step != Step::Each)
            };
            let candidates = self.survey(column).candidates;
            candidates.iter().any(|inner| has_key_below(inner) && self.holds_grids(inner))
        };
        let mut wrappers = self.inner_columns(scope).into_iter().filter(holds_grids);
        wrappers.next().filter(|_| wrappers.next().is_none())
    }

    /// Its fields, or the items that they stand for.
    fn inner_columns<'v>(self, column: &Column<'v>) -> Vec<Column<'v>> {
        let children = column.children();
        // `board1` and `board2` are no list if they are a puzzle and its answer. One blank is a
        // slip in a list of answers, and blanks in both make a list of puzzles.
        let is_pair = || match &children[..] {
            [first, second] if self.holds_grids(first) && self.holds_grids(second) => {
                let blanks = self.blank_share(first);
                blanks * self.0.pow(2) as f64 > 1.5 && blanks > 4.0 * self.blank_share(second)
            }
            _ => false,
        };
        column.as_keyed_list().filter(|_| !is_pair()).map_or(children, |list| vec![list])
    }

    fn holds_grids(self, column: &Column) -> bool {
        column.items().iter().any(|value| holds_grid(value, self.0, column.options))
            || self.holds_small_grids(column)
    }

    /// Text of 4 or 9 cells is a grid only where that order is known.
    fn holds_small_grids(self, column: &Column) -> bool {
        let known = column.options.order.or(column.is_delimited.then_some(self.0));
        let Some(order) = known.filter(|&order| order < SMALLEST_EVIDENT_ORDER) else {
            return false;
        };
        let items = column.items();
        let texts = items.iter().filter_map(|value| value.text());
        let grids = texts.filter_map(|text| text_order(text, Some(order), column.options.alphabet));
        // In a table, a short id may pass for a small grid now and then.
        let may_be_ids = column.is_delimited && !names_a_grid(column.name());
        grids.count() > if may_be_ids { items.len() / 2 } else { 0 }
    }

    /// Which of two candidates is the puzzle of the other, if their names and blanks leave no doubt.
    pub fn puzzle_of_pair(self, pair: [&Column; 2]) -> Option<usize> {
        let shared = pair[0].path.shared_steps(&pair[1].path);
        let names = pair.map(|column| {
            Vec::from_iter(column.names[shared..].iter().copied().filter(|name| has_words(name)))
        });
        let blanks = pair.map(|column| self.blank_share(column));
        let is_first_by_blanks = blanks[0] > blanks[1];
        if names.iter().all(Vec::is_empty) {
            return is_first_by_blanks.then_some(0);
        }
        let is_answer = |own: usize| names[own].iter().any(|name| Named::of(name).is_answer());
        let is_named = |own: usize| {
            !is_answer(own) && names[own].iter().any(|name| Named::of(name) == Named::Puzzle)
        };
        // In `guess.grid` beside `solution.grid`, the word `grid` tells nothing.
        let may_be_puzzle = |own: usize| {
            let telling = names[own].iter().rfind(|name| !names[1 - own].contains(name));
            !is_answer(own)
                && blanks[own] > 0.0
                && telling.is_some_and(|name| may_name_puzzle(name))
        };
        match ([0, 1].map(is_named), [0, 1].map(may_be_puzzle)) {
            ([true, false], _) => Some(0),
            ([false, true], _) => Some(1),
            (_, [true, false]) => Some(0),
            (_, [false, true]) => Some(1),
            (_, [true, true]) => is_first_by_blanks.then_some(0),
            (_, [false, false]) => None,
        }
    }

    pub fn blank_share(self, column: &Column) -> f64 {
        let grid = |value: &Value| {
            shape::grid(value, value.text().map(|_| self.0), column.options.alphabet).ok()
        };
        let grids = column.items().into_iter().take(COUNTED_GRIDS).filter_map(grid);
        let (blanks, cells) = grids.fold((0, 0), |(blanks, cells), grid| {
            (blanks + grid.cells.blanks(), cells + grid.cells.codes.len())
        });
        blanks as f64 / cells.max(1) as f64
    }
}
