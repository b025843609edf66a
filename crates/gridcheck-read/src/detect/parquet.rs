//! Chooses the fields of a Parquet file from its first rows, and so the columns to read.

use super::column::Column;
use super::fields::{self, Refusal};
use super::sample::NO_GRID;
use crate::cell::commonest;
use crate::evidence::grids::{DEFAULT_ORDER, value_order};
use crate::evidence::words::{AnswerName, answer_name};
use crate::options::Options;
use crate::parquet::{File, merge};
use crate::path::{Path, Step};
use crate::plan::Selection;
use crate::record::{Record, Value};
use crate::source::Source;

const ROWS: usize = 128;

pub fn detect(source: &mut Source, options: &Options) -> Result<(Vec<usize>, Selection), String> {
    let file = File::open(source.by_offset()?)?;
    if file.pieces() == 0 {
        return Err(format!("{NO_GRID}: the Parquet file has no rows"));
    }
    let all = 0..file.leaves.len();
    // Columns that the user's names lead into are tried alone first, so that no other is touched.
    let names: Vec<String> = options
        .field
        .into_iter()
        .chain(options.givens)
        .chain(options.regions)
        .chain(options.by.iter().chain(options.long).map(|name| &**name))
        .map(str::to_lowercase)
        .collect();
    let is_named = |&index: &usize| {
        file.leaves[index]
            .names()
            .next()
            .is_some_and(|own| names.iter().any(|name| name.starts_with(&own.to_lowercase())))
    };
    let has_only_names = (options.field.is_some() || !options.long.is_empty())
        && names.iter().all(|name| name.parse::<usize>().is_err());
    let by_name = has_only_names
        .then(|| choose(&file, &Vec::from_iter(all.clone().filter(is_named)), options));
    let selection = match by_name {
        Some(Ok(selection)) => selection,
        _ => choose(&file, &Vec::from_iter(all.clone()), options)
            .map_err(|refusal| refusal.message)?,
    };

    let is_needed = |&index: &usize| {
        let leaf = &file.leaves[index];
        let is_on = |path: &Path| {
            let keys = path
                .steps
                .iter()
                .filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None });
            // The fields of a struct may stand for a list, and then no key names them.
            path.steps.contains(&Step::Each) && leaf.names().next() == keys.clone().next()
                || keys.clone().next().is_none()
                || keys.zip(leaf.names()).all(|(key, name)| key == name)
        };
        // Unless the user named the field, any column that could hold a grid or an answer is guarded.
        let could_fail = leaf.is_text
            || leaf.repetition > 0
            || leaf.names().any(|name| answer_name(name) != AnswerName::No);
        selection.all_paths().any(is_on) || selection.guarded_from.is_some() && could_fail
    };
    let columns = all.filter(is_needed).collect();
    source.parquet = Some(file);
    Ok((columns, selection))
}

fn choose(file: &File, indexes: &[usize], options: &Options) -> Result<Selection, Refusal> {
    let mut records = Vec::new();
    for piece in 0..file.pieces() {
        File::guarded(|| {
            let (mut columns, rows) = file.piece(piece, indexes)?;
            let rows = rows.len().min(ROWS - records.len());
            columns.iter_mut().try_for_each(|column| column.decode(rows))?;
            records.extend((0..rows).map(|_| {
                let mut value = Value::Fields(Vec::new());
                columns
                    .iter_mut()
                    .for_each(|column| merge(&mut value, column.next_row(None, options)));
                Record { line: 0, value }
            }));
            Ok(())
        })?;
        if records.len() == ROWS {
            break;
        }
    }
    let root = Column::of_values(&records);
    let order = options
        .order
        .or_else(|| commonest(root.all_leaves().filter_map(|value| value_order(value, options))));
    Ok(fields::choose(&root, order.unwrap_or(DEFAULT_ORDER), false, options)?.selection)
}
