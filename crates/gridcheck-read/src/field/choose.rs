//! Gives the fields of a sample their roles. The same for every format.

use super::column::Column;
use super::find;
use super::names::{Named, names_a_grid};
use super::selection::Selection;
use super::survey::{Survey, Surveyor};
use super::unread;
use crate::grid::designs::are_plots;
use crate::grid::failure::reports_failure;
use crate::message::{Hint, Message, Setting, give, message, title, titles};
use crate::options::{Purpose, ROLES, Role};
use crate::record::Value;
use crate::record::path::Step;

pub struct Chosen {
    pub selection: Selection,
    /// All that was found is a puzzle, which could not be valid. Its answers may be yet to come.
    pub is_lone_puzzle: bool,
}

pub struct Refusal {
    pub message: Message,
    /// A longer sample might show the field.
    pub lacks_field: bool,
}

impl<T: Into<Message>> From<T> for Refusal {
    fn from(message: T) -> Self {
        Self { message: message.into(), lacks_field: false }
    }
}

type Roles<'v> = Vec<(Role, Column<'v>)>;

/// With `may_be_unseen`, a field that the user names need not be in the sample.
pub fn choose(root: &Column, order: usize, may_be_unseen: bool) -> Result<Chosen, Refusal> {
    let (options, surveyor) = (root.options, Surveyor(order));
    if let Some(tell) = options.on_fields {
        tell(surveyor.fields(root).iter().map(|column| column.path.name.to_string()).collect());
    }
    let mut extras = find_named(root, surveyor, may_be_unseen)?;
    if options.name(Role::Plot).is_some() {
        // The third field of `--long` is the cell.
        let answer = extras.remove(2).1.path;
        let extras = extras.into_iter().map(|(role, column)| (role, column.path)).collect();
        let selection =
            Selection { answer, extras, guarded_from: None, ..Selection::whole_records(1) };
        return Ok(Chosen { selection, is_lone_puzzle: false });
    }
    let named = options.name(Role::Answer).map(|_| extras.remove(0).1);
    let scope = named.as_ref().unwrap_or(root);
    let (mut answer, puzzle) = answer_within(scope, root, &extras, surveyor)?;

    // Below what the user named, the choice is still detection's.
    let depth = scope.path.steps.len();
    let is_below = answer.path.steps[depth..].iter().any(|step| *step != Step::Each);
    let mut guarded_from = (named.is_none() || is_below).then_some(depth);
    match puzzle {
        Some(puzzle) if options.purpose == Purpose::Puzzles => {
            (answer, guarded_from) = (puzzle, None)
        }
        Some(puzzle) => extras.insert(0, (Role::Puzzle, puzzle)),
        None => {}
    }
    let is_alone = named.is_none() && extras.iter().all(|(role, _)| *role != Role::Puzzle);
    let is_lone_puzzle = is_alone && !options.blanks_allowed && surveyor.blank_share(&answer) > 0.1;

    let mut selection = Selection {
        answer: answer.path,
        extras: extras.into_iter().map(|(role, column)| (role, column.path)).collect(),
        guarded_from,
        is_order_fixed: root.is_delimited && !options.extract,
        ..Selection::whole_records(order)
    };
    let Survey { candidates, others } = surveyor.survey(root);
    let is_unread = |other: &Column| !selection.paths().any(|path| path.overlaps(&other.path));
    let others = Vec::from_iter(others.into_iter().chain(candidates).filter(is_unread));
    if named.is_none()
        && others.iter().filter(|other| holds_cells(other, order)).count() >= order * order
    {
        return Err(Refusal::from(message![
            format!("{} other fields hold a cell each, and may be a grid too", order * order),
            "; name the field to check with ",
            Setting::Field
        ]));
    }
    if let Some((role, other)) = others.iter().find_map(|other| Some((rules_in(other)?, other))) {
        return Err(unread::error(role, &other.path.name, false, options).into());
    }
    selection.others = others.into_iter().map(|other| (other.named(), other.path)).collect();
    Ok(Chosen { selection, is_lone_puzzle })
}

/// Whether most values of a field are blanks or symbols of this order.
fn holds_cells(column: &Column, order: usize) -> bool {
    let items = column.items();
    let codes = items.iter().filter_map(|value| Some(column.options.alphabet.code(value.text()?)));
    2 * codes.filter(|&code| usize::from(code) <= order).count() > items.len()
}

fn rules_in(column: &Column) -> Option<Role> {
    let (name, options) = (&column.path.name, column.options);
    column.items().iter().find_map(|value| unread::rules_in(name, value, options))
}

/// The field to check at or below `scope`, and its puzzle if the user has named none.
fn answer_within<'v>(
    scope: &Column<'v>,
    root: &Column<'v>,
    extras: &Roles,
    surveyor: Surveyor,
) -> Result<(Column<'v>, Option<Column<'v>>), Refusal> {
    if scope.holds_chats() {
        return Ok((scope.clone(), None));
    }
    let options = root.options;
    let is_named = options.name(Role::Answer).is_some();
    let grids = || extras.iter().filter(|(role, _)| role.info().noun.is_some());
    let role_of = |column: &Column| {
        grids().find(|(_, extra)| column.path.steps.starts_with(&extra.path.steps))
    };
    let mut candidates = surveyor.choices(scope);
    let only = if let [only] = &candidates[..] { only } else { scope };
    if let Some((role, _)) = role_of(only).filter(|_| is_named) {
        return Err(
            message![Setting::Field, " and ", role.info().setting, " name the same field"].into()
        );
    }
    candidates.retain(|column| role_of(column).is_none());
    let may_pair = options.name(Role::Puzzle).is_none() && options.purpose != Purpose::Answers;
    match &candidates[..] {
        [] if is_named || scope.children().is_empty() => return Ok((scope.clone(), None)),
        [] => return Err(no_grid_field(root, surveyor)),
        [only] => return Ok((only.clone(), None)),
        [first, second] if may_pair => {
            if let Some(place) = surveyor.puzzle_of_pair([first, second]) {
                return Ok((candidates[1 - place].clone(), Some(candidates[place].clone())));
            }
        }
        _ => {}
    }
    let names = titles(candidates.iter().map(|column| &*column.path.name));
    Err(Refusal::from(match options.purpose {
        Purpose::Puzzles => {
            message![
                format!("the fields {names} could each be the puzzle; name it with "),
                Setting::Givens
            ]
        }
        _ => message![
            format!("the fields {names} could each be the grid to check; name it with "),
            Setting::Field,
            ", and its puzzle with ",
            Setting::Givens
        ],
    }))
}

fn no_grid_field(root: &Column, surveyor: Surveyor) -> Refusal {
    let mut message =
        message!["no field holds a grid to check; the fields are ", surveyor.names(root)];
    let columns = root
        .children()
        .into_iter()
        .map(|column| column.items().into_iter().filter_map(Value::text).collect());
    if !root.is_delimited && are_plots(&Vec::from_iter(columns)) {
        message = message![message, "; ", Hint::Long];
    }
    Refusal { message, lacks_field: true }
}

/// The fields that the user has named, in the order of their roles. A name may leave out the
/// objects around all the grids.
fn find_named<'v>(
    root: &Column<'v>,
    surveyor: Surveyor,
    may_be_unseen: bool,
) -> Result<Roles<'v>, Refusal> {
    let options = root.options;
    if !options.names_fields() {
        return Ok(Vec::new());
    }
    let mut scopes =
        Vec::from_iter(std::iter::successors(Some(root.clone()), |scope| surveyor.wrapper(scope)));
    let has_name = |scope: &Column<'v>| {
        let names = [Role::Answer, Role::Puzzle].into_iter().filter_map(|role| options.name(role));
        let mut names = names.filter(|name| name.parse::<usize>().is_err());
        names.any(|name| !matches!(find::find(scope, name), Ok(None)))
    };
    // All are sought first where the answer or the puzzle is found, or else among the innermost fields.
    let first = scopes.iter().position(has_name).unwrap_or(scopes.len() - 1);
    scopes.rotate_left(first);

    let mut found: Roles = Vec::new();
    for (info, name) in
        ROLES.iter().flat_map(|info| options.names(info.role).iter().map(move |name| (info, name)))
    {
        let column = match scopes.iter().find_map(|scope| find::find(scope, name).transpose()) {
            Some(column) => column?,
            None if !options.needs(info.role) => continue,
            None if may_be_unseen => find::as_written(root, name),
            None if root.children().is_empty() => {
                let message = message![info.setting, " needs records, but this holds only grids"];
                return Err(with_advice(message, info.role).into());
            }
            None => {
                let message = format!(
                    "there is no field {}; the fields are {}",
                    title(name),
                    surveyor.names(root)
                );
                let message = with_advice(message.into(), info.role);
                return Err(Refusal { message, lacks_field: true });
            }
        };
        // `--givens puzzle` may name an object that has the grid in it.
        let column = match &surveyor.choices(&column)[..] {
            [inside] if info.role == Role::Puzzle => inside.clone(),
            _ => column,
        };
        if info.role == Role::Plot
            && found.iter().any(|(_, other)| other.path.steps == column.path.steps)
        {
            return Err(message![Setting::Long, " needs three or four different fields"].into());
        }
        found.push((info.role, column));
    }
    Ok(found)
}

/// For a field that is not there. What was meant for the field of clues may be a file of them.
fn with_advice(message: Message, role: Role) -> Message {
    match role {
        Role::Clues => message![message, "; for one set of clues, ", give(Setting::CluesFile)],
        _ => message,
    }
}

/// Whether a field that is named like a grid has failed to hold one. A sample of nothing but
/// such records cannot show which fields hold grids.
pub fn is_failed_grid(name: &str, text: &str) -> bool {
    names_a_grid(name) && !Named::of(name).is_answer() && (text.is_empty() || reports_failure(text))
}
