//! Finds the field that the user means by a name, a number or a path.

use super::column::Column;
use crate::grid::shape;
use crate::message::{printable, title};
use crate::record::Value;
use crate::record::path::Step;

/// `None` if the sample does not have its first key. Later keys are taken as written.
pub fn find<'v>(parent: &Column<'v>, wanted: &'v str) -> Result<Option<Column<'v>>, String> {
    let mut children = parent.children();
    // As in jq, a dot is the whole record.
    if wanted == "." && !parent.is_delimited {
        return Ok(Some(parent.clone()));
    }
    if let Ok(number @ 1..) = wanted.parse::<usize>() {
        if number <= children.len() {
            return Ok(Some(children.swap_remove(number - 1)));
        }
        if children.is_empty() {
            return Ok(item_of_each_list(parent, number));
        }
    }
    by_path(parent, wanted)
}

fn by_path<'v>(parent: &Column<'v>, wanted: &'v str) -> Result<Option<Column<'v>>, String> {
    let children = parent.children();
    let deeper = |column: Column<'v>, rest: &'v str| match rest.strip_prefix('.').unwrap_or(rest) {
        "" => Ok(Some(column)),
        rest => Ok(Some(by_path(&column, rest)?.unwrap_or_else(|| as_written(&column, rest)))),
    };
    // The longest key wins, so a key that has a dot wins over a path.
    let ends =
        std::iter::once(wanted.len()).chain(wanted.rmatch_indices(['.', '[']).map(|(at, _)| at));
    for end in ends.filter(|&end| end > 0) {
        if let Some(child) = by_name(&children, &wanted[..end])? {
            return deeper(child.clone(), &wanted[end..]);
        }
    }
    match (first_step(wanted), parent.as_keyed_list()) {
        _ if parent.is_delimited => Ok(None),
        ((Step::Key(key), label, rest), _) if label.starts_with('[') => children
            .into_iter()
            .find(|child| child.names.last() == Some(&&*key))
            .map_or(Ok(None), |child| deeper(child, rest)),
        ((step @ (Step::Item(_) | Step::Each), label, rest), _) => {
            let values = parent.values.iter().flat_map(|value| items(value, &step)).collect();
            deeper(parent.join(step, label, "", values), rest)
        }
        (_, Some(list)) => by_path(&list, wanted),
        _ => Ok(None),
    }
}

/// The one field of this name, in any letter case unless that leaves a doubt.
fn by_name<'c, 'v>(
    children: &'c [Column<'v>],
    wanted: &str,
) -> Result<Option<&'c Column<'v>>, String> {
    let name = |child: &Column<'v>| child.names.last().copied().unwrap_or_default();
    let lowercase = wanted.trim().to_lowercase();
    let exact: Vec<_> = children
        .iter()
        .filter(|child| name(child) == wanted || printable(name(child)) == wanted)
        .collect();
    let loose: Vec<_> =
        children.iter().filter(|child| name(child).trim().to_lowercase() == lowercase).collect();
    match (&exact[..], &loose[..]) {
        ([only], _) | ([], [only]) => Ok(Some(only)),
        ([], []) => Ok(None),
        _ => Err(format!("several fields are named {}; give its number", title(wanted))),
    }
}

/// The path as it stands, for fields that the sample does not show.
pub fn as_written<'v>(parent: &Column<'v>, mut wanted: &'v str) -> Column<'v> {
    let mut column = parent.clone();
    while !wanted.is_empty() {
        let (step, label, rest) = first_step(wanted);
        let name = if matches!(step, Step::Key(_)) { label } else { "" };
        column = column.join(step, label, name, Vec::new());
        wanted = rest.strip_prefix('.').unwrap_or(rest);
    }
    column
}

/// The first step of a path, how it is written, and the rest.
fn first_step(path: &str) -> (Step, &str, &str) {
    let bracketed = path.strip_prefix('[').and_then(|rest| {
        let (step, len) = match rest.strip_prefix('\'').and_then(|rest| rest.split_once("']")) {
            Some((key, _)) => (Step::Key(key.into()), key.len() + 2),
            None => match rest.split_once(']')?.0 {
                all @ ("*" | "") => (Step::Each, all.len()),
                index => (Step::Item(index.parse().ok()?), index.len()),
            },
        };
        Some((step, len + 2))
    });
    let (step, end) = bracketed.unwrap_or_else(|| {
        let end = path
            .match_indices(['.', '['])
            .map(|(at, _)| at)
            .find(|&at| at > 0)
            .unwrap_or(path.len());
        (Step::Key(path[..end].into()), end)
    });
    (step, &path[..end], &path[end..])
}

fn items<'v>(value: &'v Value<'v>, step: &Step) -> Vec<&'v Value<'v>> {
    match (value, step) {
        (Value::List(list), &Step::Item(index)) => {
            Vec::from_iter(Step::place(index, list.len()).map(|place| &list.items()[place].value))
        }
        (Value::List(list), _) => list.items().iter().map(|record| &record.value).collect(),
        (Value::Fields(fields), Step::Each) => {
            fields.iter().map(|field| &field.record.value).collect()
        }
        _ => Vec::new(),
    }
}

/// A field by its number, where each record is a list such as `[puzzle, answer]`.
fn item_of_each_list<'v>(parent: &Column<'v>, number: usize) -> Option<Column<'v>> {
    let is_list = |value: &&Value| shape::records(value, parent.options).is_some();
    let inner: Vec<_> = parent.values.iter().flat_map(|value| items(value, &Step::Each)).collect();
    let lists = match inner.iter().any(is_list) {
        true => parent.join(Step::Each, "", "", inner),
        false => parent.clone(),
    };
    let step = Step::Item(isize::try_from(number - 1).ok()?);
    let values = lists.values.iter().flat_map(|value| items(value, &step)).collect();
    lists.values.iter().any(is_list).then(|| lists.join(step, &number.to_string(), "", values))
}
