//! Which field of a record is checked, and which is its puzzle. The same for every format.

use super::column::Column;
use super::field_names;
use crate::evidence::designs::are_plots;
use crate::evidence::grids::{SMALLEST_EVIDENT_ORDER, is_grid_like, needs_check, text_order};
use crate::evidence::words::{
    AnswerName, answer_name, is_puzzle_name, names_a_grid, reports_failure,
};
use crate::limits::MAX_GROUP_FIELDS;
use crate::options::{Options, Role};
use crate::path::{Path, Step, title, titles};
use crate::plan::{Hint, OtherField, Selection};
use crate::record::Value;
use crate::shape;

/// So many grids of a field show its share of blanks.
const COUNTED_GRIDS: usize = 1024;

pub struct Chosen {
    pub selection: Selection,
    /// All that was found is a puzzle, which could not be valid. Its answers may be yet to come.
    pub is_lone_puzzle: bool,
}

pub struct Refusal {
    pub message: String,
    /// A longer sample might show the field.
    pub lacks_field: bool,
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self { message, lacks_field: false }
    }
}

/// The fields at any depth below a column.
#[derive(Default)]
struct Survey<'v> {
    /// Those that hold a grid, or have an answer's name.
    candidates: Vec<Column<'v>>,
    others: Vec<Column<'v>>,
}

struct Chooser<'a> {
    order: usize,
    options: &'a Options<'a>,
}

/// With `may_be_unseen`, a field that the user names need not be in the sample.
pub fn choose<'v>(
    root: &Column<'v>,
    order: usize,
    may_be_unseen: bool,
    options: &Options<'v>,
) -> Result<Chosen, Refusal> {
    let chooser = Chooser { order, options };
    let [named_answer, named_puzzle] =
        chooser.find_named(root, may_be_unseen, [options.field, options.givens])?;
    if options.by.len() > MAX_GROUP_FIELDS {
        return Err(format!("--by takes at most {MAX_GROUP_FIELDS} fields").into());
    }
    let path_of = |name: &'v str| {
        let [column, _] = chooser.find_named(root, may_be_unseen, [Some(name), None])?;
        Ok::<_, Refusal>(column.map(|column| column.path).unwrap_or_default())
    };
    let by = options.by.iter().map(|name| path_of(name)).collect::<Result<_, _>>()?;
    if !options.long.is_empty() {
        let paths = options.long.iter().map(|name| path_of(name)).collect::<Result<_, _>>()?;
        return Ok(Chosen { selection: of_plots(paths, by)?, is_lone_puzzle: false });
    }
    let regions = options.regions.map(path_of).transpose()?;
    let is_map = |column: &Column| {
        regions.as_ref().is_some_and(|map| column.path.steps.starts_with(&map.steps))
    };
    let named_puzzle = named_puzzle.map(|column| match &chooser.survey(&column).candidates[..] {
        [inside] => inside.clone(),
        _ => column,
    });
    let scope = named_answer.as_ref().unwrap_or(root);
    let is_puzzle = |column: &Column| {
        named_puzzle.as_ref().is_some_and(|puzzle| puzzle.path.steps == column.path.steps)
    };
    let mut candidates = chooser.survey(scope).candidates;
    if named_answer.is_some()
        && (is_puzzle(scope) || matches!(&candidates[..], [only] if is_puzzle(only)))
    {
        return Err(String::from("--field and --givens name the same field").into());
    }
    if is_map(scope) {
        return Err(String::from("--regions names the field of the grid itself").into());
    }
    candidates.retain(|column| !is_puzzle(column) && !is_map(column));
    let has_fields = !scope.children().is_empty();
    let (mut answer, mut puzzle) = match (&candidates[..], named_puzzle) {
        ([], puzzle) if named_answer.is_some() || !has_fields => (scope.clone(), puzzle),
        ([], _) => {
            let mut message =
                format!("no field holds a grid to check; the fields are {}", chooser.list(root));
            if !root.is_delimited
                && are_plots(&Vec::from_iter(root.children().iter().map(Column::texts)))
            {
                message += &format!("; {}", Hint::Long);
            }
            return Err(Refusal { message, lacks_field: true });
        }
        ([only], puzzle) => (only.clone(), puzzle),
        ([first, second], None) if options.role != Role::Answers => {
            match chooser.puzzle_and_answer(first, second) {
                Some((puzzle, answer)) => (answer.clone(), Some(puzzle.clone())),
                None => return Err(ambiguity(&candidates, options.role).into()),
            }
        }
        _ => return Err(ambiguity(&candidates, options.role).into()),
    };
    // Below what the user named, the choice is still detection's.
    let depth = scope.path.steps.len();
    let is_own_choice =
        named_answer.is_none() || answer.path.steps[depth..].iter().any(|step| *step != Step::Each);
    let mut guarded_from = is_own_choice.then_some(depth);
    if options.role == Role::Puzzles
        && let Some(puzzle) = puzzle.take()
    {
        (answer, guarded_from) = (puzzle, None);
    }

    let Survey { candidates, others } = chooser.survey(root);
    let is_read = |other: &Column| {
        [&answer].into_iter().chain(&puzzle).any(|read| {
            read.path.shared_steps(&other.path) == read.path.steps.len().min(other.path.steps.len())
        })
    };
    let others =
        others.into_iter().chain(candidates).filter(|other| !is_read(other) && !is_map(other));
    let others = others
        .map(|other| OtherField {
            must_be_number: other.answer_name() != AnswerName::No,
            path: other.path,
        })
        .collect();
    let is_lone_puzzle = named_answer.is_none()
        && puzzle.is_none()
        && !options.blanks_allowed
        && chooser.blank_share(&answer) > 0.1;
    let (answer, puzzle) = (answer.path, puzzle.map(|puzzle| puzzle.path));
    let selection = Selection {
        answer,
        puzzle,
        regions,
        by,
        plot: Vec::new(),
        others,
        guarded_from,
        usual_order: order,
        is_order_fixed: root.is_delimited && !options.extract,
    };
    Ok(Chosen { selection, is_lone_puzzle })
}

/// For the fields of `--long`: the row, the column, and one label or two.
fn of_plots(mut plot: Vec<Path>, by: Vec<Path>) -> Result<Selection, String> {
    let is_repeated =
        |place: usize| plot[..place].iter().any(|path| path.steps == plot[place].steps);
    if !(3..=4).contains(&plot.len()) || (0..plot.len()).any(is_repeated) {
        return Err("--long needs three or four different fields".into());
    }
    let answer = plot.remove(2);
    Ok(Selection { answer, plot, by, guarded_from: None, ..Selection::whole_records(1) })
}

/// Whether a field that is named like a grid has failed to hold one. A sample of nothing but
/// such records cannot show which fields hold grids.
pub fn is_failed_grid(name: &str, text: &str) -> bool {
    names_a_grid(name)
        && answer_name(name) == AnswerName::No
        && (text.is_empty() || reports_failure(text))
}

fn ambiguity(candidates: &[Column], role: Role) -> String {
    let names = titles(candidates.iter().map(|column| &*column.path.name));
    match role {
        Role::Puzzles => {
            format!("the fields {names} could each be the puzzle; name it with --givens")
        }
        _ => format!(
            "the fields {names} could each be the grid to check; name it with --field, and its puzzle with --givens"
        ),
    }
}

impl Chooser<'_> {
    /// The fields of `--field` and `--givens`. A name may leave out the objects around all the grids.
    fn find_named<'v>(
        &self,
        root: &Column<'v>,
        may_be_unseen: bool,
        names: [Option<&'v str>; 2],
    ) -> Result<[Option<Column<'v>>; 2], Refusal> {
        if names == [None; 2] {
            return Ok([None, None]);
        }
        let mut scopes: Vec<Column> =
            std::iter::successors(Some(root.clone()), |scope| self.wrapper(scope)).collect();
        let is_name = |name: &&str| name.parse::<usize>().is_err();
        let has_name = |scope: &Column<'v>| {
            names
                .into_iter()
                .flatten()
                .filter(is_name)
                .any(|name| !matches!(field_names::find(scope, name), Ok(None)))
        };
        // Both are sought first where either is found. A number counts among the innermost fields.
        let first = scopes.iter().position(has_name).unwrap_or(scopes.len() - 1);
        scopes.rotate_left(first);
        let find = |name: &'v str| {
            for scope in &scopes {
                if let Some(column) = field_names::find(scope, name)? {
                    return Ok(column);
                }
            }
            match root.children().is_empty() && !may_be_unseen {
                true => {
                    let flag = self.options.field_flag().unwrap_or_default();
                    Err(format!("{flag} needs records, but this holds only grids").into())
                }
                false if may_be_unseen => Ok(field_names::as_written(root, name)),
                false => {
                    let message = format!(
                        "there is no field {}; the fields are {}",
                        title(name),
                        self.list(root)
                    );
                    Err(Refusal { message, lacks_field: true })
                }
            }
        };
        Ok([names[0].map(find).transpose()?, names[1].map(find).transpose()?])
    }

    /// The one field whose objects hold grids, as `data` does in `{"data": [{"grid": …}]}`.
    fn wrapper<'v>(&self, scope: &Column<'v>) -> Option<Column<'v>> {
        let holds_grids = |column: &Column| {
            let has_key_below = |inner: &Column| {
                inner.path.steps[column.path.steps.len()..].iter().any(|step| *step != Step::Each)
            };
            self.survey(column)
                .candidates
                .iter()
                .any(|inner| has_key_below(inner) && self.holds_grid(inner))
        };
        let mut wrappers = self.inner_columns(scope).into_iter().filter(holds_grids);
        wrappers.next().filter(|_| wrappers.next().is_none())
    }

    fn list(&self, root: &Column) -> String {
        let Survey { mut candidates, others } = self.survey(root);
        candidates.extend(others);
        if root.is_delimited {
            candidates.sort_by_key(|column| column.path.column());
        }
        let keys = root
            .children()
            .into_iter()
            .filter(|_| candidates.iter().all(|column| column.path.name.is_empty()));
        let names: Vec<String> =
            keys.chain(candidates.iter().cloned()).map(|column| column.path.name).collect();
        titles(names.iter().map(String::as_str).filter(|name| !name.is_empty()))
    }

    /// Its fields, or the items that they stand for.
    fn inner_columns<'v>(&self, column: &Column<'v>) -> Vec<Column<'v>> {
        let children = column.children();
        let is_pair = || match &children[..] {
            [first, second] if self.holds_grid(first) && self.holds_grid(second) => {
                // One blank is a slip in a list of answers, and blanks in both make a list of puzzles.
                let blanks = self.blank_share(first);
                blanks * (self.order * self.order) as f64 > 1.5
                    && blanks > 4.0 * self.blank_share(second)
            }
            _ => false,
        };
        match column.as_keyed_list().filter(|_| !is_pair()) {
            Some(list) => vec![list],
            None => children,
        }
    }

    fn survey<'v>(&self, column: &Column<'v>) -> Survey<'v> {
        let mut survey = Survey::default();
        for inner in self.inner_columns(column) {
            let Survey { candidates, others } = self.survey(&inner);
            survey.candidates.extend(candidates);
            survey.others.extend(others);
        }
        let (items, name) = (column.items(), column.answer_name());
        if !survey.candidates.is_empty() {
            return survey;
        }
        if self.holds_grid(column)
            || items.iter().any(|value| needs_check(name, value, self.order, self.options))
        {
            return Survey { candidates: vec![column.clone()], others: Vec::new() };
        }
        if !column.path.steps.is_empty() && items.iter().any(|value| value.fields().is_none()) {
            survey.others.push(column.clone());
        }
        survey
    }

    fn holds_grid(&self, column: &Column) -> bool {
        let (items, order) = (column.items(), self.order);
        let is_small_grid = |value: &&&Value| {
            let asked = self
                .options
                .order
                .or(column.is_delimited.then_some(order))
                .filter(|&order| order < SMALLEST_EVIDENT_ORDER);
            matches!(value, Value::Text(text) if asked.is_some() && text_order(text, asked, self.options.alphabet).is_some())
        };
        // In a table, a short id may pass for a small grid now and then.
        let by_chance =
            if column.is_delimited && !names_a_grid(column.name()) { items.len() / 2 } else { 0 };
        items.iter().any(|value| is_grid_like(value, order, self.options))
            || items.iter().filter(is_small_grid).count() > by_chance
    }

    /// By their names, or else by their blanks. An answer is never taken for the puzzle.
    fn puzzle_and_answer<'c, 'v>(
        &self,
        first: &'c Column<'v>,
        second: &'c Column<'v>,
    ) -> Option<(&'c Column<'v>, &'c Column<'v>)> {
        let shared = first.path.shared_steps(&second.path);
        let is_answer = |column: &Column| {
            column.names[shared..].iter().any(|name| answer_name(name) != AnswerName::No)
        };
        let is_puzzle = |column: &Column| {
            !is_answer(column) && column.names[shared..].iter().any(|name| is_puzzle_name(name))
        };
        match (is_puzzle(first), is_puzzle(second)) {
            (true, false) => Some((first, second)),
            (false, true) => Some((second, first)),
            _ => (!is_answer(first) && self.blank_share(first) > self.blank_share(second))
                .then_some((first, second)),
        }
    }

    fn blank_share(&self, column: &Column) -> f64 {
        let order = |value: &Value| matches!(value, Value::Text(_)).then_some(self.order);
        let grids = column
            .items()
            .into_iter()
            .take(COUNTED_GRIDS)
            .filter_map(|value| shape::grid(value, order(value), self.options.alphabet).ok());
        let (blanks, cells) = grids.fold((0, 0), |(blanks, cells), grid| {
            (blanks + grid.cells.blanks(), cells + grid.cells.codes.len())
        });
        blanks as f64 / cells.max(1) as f64
    }
}
