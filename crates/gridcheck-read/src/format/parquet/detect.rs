//! Chooses the fields of a Parquet file from its first rows, and so the columns to read.

use super::column::next_row;
use super::export::Export;
use super::file::File;
use super::scanner::Columns;
use super::types::Meaning;
use crate::field::Selection;
use crate::field::choose::{self, Refusal};
use crate::field::column::Column;
use crate::field::names::Named;
use crate::field::survey::Surveyor;
use crate::format::found::Found;
use crate::message::{Message, Setting, message, quote};
use crate::options::{Options, Role};
use crate::record::Record;
use crate::source::Source;
use crate::source::sample::NO_GRID;

const ROWS: usize = 128;

/// `None` if each column holds one cell. The source then yields the table as CSV.
pub fn detect(source: &mut Source, options: &Options) -> Result<Option<Found<Columns>>, Message> {
    let file = File::open(source.by_offset()?)?;
    if file.pieces() == 0 {
        return Err(format!("{NO_GRID}: the Parquet file has no rows").into());
    }
    let all = Vec::from_iter(0..file.leaves.len());
    let selection = match choose_by_names(&file, options) {
        Some(selection) => selection,
        None => {
            refuse_odd_tensors(&file, &all)?;
            let records = first_rows(&file, &all)?;
            let root = Column::of_values(&records, options);
            let is_flat = all.len() > 1 && file.leaves.iter().all(|leaf| leaf.nodes.len() == 1);
            // As in CSV, the names 0, 1, 2… are those of columns, and make no list.
            let table = Column { is_delimited: true, ..root.clone() };
            let lacks_grids = || Surveyor(root.usual_order()).survey(&table).candidates.is_empty();
            if is_flat && options.field_setting().is_none() && lacks_grids() {
                source.replace("Parquet", Box::new(Export::new(file)));
                return Ok(None);
            }
            choose(&root).map_err(|refusal| refusal.message)?
        }
    };
    let is_guarded = selection.guarded_from.is_some() || options.guards_clues;
    let is_needed = |&index: &usize| {
        let leaf = &file.leaves[index];
        // Unless the user named the field, any column that could hold a grid or an answer is guarded.
        let could_fail =
            matches!(leaf.meaning, Meaning::Text | Meaning::Decimal(_) | Meaning::Unknown)
                || leaf.repetition > 0
                || leaf.names().any(|name| Named::of(name) != Named::Other);
        selection.all_paths().any(|path| leaf.may_lie_on(path)) || is_guarded && could_fail
    };
    let indexes = Vec::from_iter(all.into_iter().filter(is_needed));
    refuse_odd_tensors(&file, &indexes)?;
    Ok(Some(Found::of_records(Columns { file, indexes }, selection, Default::default())))
}

fn refuse_odd_tensors(file: &File, indexes: &[usize]) -> Result<(), Message> {
    let mut leaves = indexes.iter().map(|&index| &file.leaves[index]);
    let Some(leaf) = leaves.find(|leaf| leaf.is_in_odd_tensor) else { return Ok(()) };
    Err(message![
        format!("column {} ", quote(leaf.names().next().unwrap_or_default())),
        "holds tensors that are permuted or not square; save them as lists of rows, ",
        "or name another column with ",
        Setting::Field
    ])
}

/// Tries the columns that the user's names lead into alone, so that no other is touched.
fn choose_by_names(file: &File, options: &Options) -> Option<Selection> {
    options.name(Role::Answer).or(options.name(Role::Plot)).filter(|_| !options.guards_clues)?;
    let names =
        Vec::from_iter(options.fields.into_iter().flatten().map(|name| name.to_lowercase()));
    names.iter().all(|name| name.parse::<usize>().is_err()).then_some(())?;
    let is_named = |&index: &usize| {
        let own = file.leaves[index].names().next().unwrap_or_default().to_lowercase();
        names.iter().any(|name| name.starts_with(&own))
    };
    let records =
        first_rows(file, &Vec::from_iter((0..file.leaves.len()).filter(is_named))).ok()?;
    choose(&Column::of_values(&records, options)).ok()
}

fn choose(root: &Column) -> Result<Selection, Refusal> {
    Ok(choose::choose(root, root.usual_order(), false)?.selection)
}

fn first_rows(file: &File, indexes: &[usize]) -> Result<Vec<Record<'static>>, String> {
    let mut records = Vec::new();
    for piece in 0..file.pieces() {
        File::guarded(|| {
            let (mut columns, rows) = file.piece(piece, indexes)?;
            let rows = rows.len().min(ROWS - records.len());
            columns.iter_mut().try_for_each(|column| column.decode(rows))?;
            records.extend((0..rows).map(|_| next_row(&mut columns)));
            Ok(())
        })?;
        if records.len() == ROWS {
            break;
        }
    }
    Ok(records)
}
