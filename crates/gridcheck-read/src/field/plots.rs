//! Gathers the records of a long table, one for each cell, into grids. A field book is such a table.

use std::collections::HashMap;

use super::selection::Selection;
use crate::batch::Batch;
use crate::cell::label_pair::JOINT;
use crate::cell::number::{canonical, is_number};
use crate::cell::{Alphabet, Cells, Grid, Places, Words};
use crate::grid::numbering::are_numbered;
use crate::limits::{MAX_ORDER, ORDER_TOO_LARGE};
use crate::message::{Message, Setting, Skipped, counted, message};
use crate::options::Role;
use crate::text::trim;

/// A grid may have so many cells for each plot, which keeps memory in step with the input.
const MOST_CELLS_A_PLOT: usize = 32;

pub struct LongTable<'a> {
    selection: &'a Selection,
    alphabet: &'a Alphabet,
    /// One for each combination of the values to group by, in order of first appearance.
    groups: Vec<Group>,
    indexes: HashMap<Vec<String>, usize>,
}

#[derive(Default)]
struct Group {
    values: Vec<String>,
    rows: Axis,
    columns: Axis,
    /// The row, the column and the line of each plot, and what it holds.
    plots: Vec<(usize, usize, u64)>,
    texts: Words,
}

/// The names of the rows, or of the columns, in order of first appearance.
#[derive(Default)]
struct Axis {
    names: Vec<String>,
    indexes: HashMap<String, usize>,
}

impl<'a> LongTable<'a> {
    pub fn new(selection: &'a Selection, alphabet: &'a Alphabet) -> Self {
        Self { selection, alphabet, groups: Vec::new(), indexes: HashMap::new() }
    }

    /// Takes the plots of the next batch.
    pub fn add(&mut self, batch: &Batch) {
        let (by, mut fields) =
            (self.selection.paths_of(Role::Group).count(), batch.plots.1.iter().map(trim));
        for &line in &batch.plots.0 {
            let values: Vec<String> = fields.by_ref().take(by).map(Into::into).collect();
            let index = *self.indexes.entry(values).or_insert_with_key(|values| {
                self.groups.push(Group { values: values.clone(), ..Group::default() });
                self.groups.len() - 1
            });
            let (group, mut next) = (&mut self.groups[index], || fields.next().unwrap_or_default());
            let line = if line == 0 { 0 } else { line + batch.line_base };
            group.plots.push((group.rows.index(next()), group.columns.index(next()), line));
            match (self.selection.paths_of(Role::Plot).count() > 2).then(&mut next) {
                Some(second) => {
                    group.texts.push_displayed(format_args!("{}{JOINT}{second}", next()))
                }
                None => group.texts.push(next()),
            }
        }
    }

    /// Adds the grids to the last batch.
    pub fn finish(&mut self, batch: &mut Batch) {
        // The grids start above this batch, so its lines have to count from the top.
        let (base, skipped) = (std::mem::take(&mut batch.line_base), Skipped::default());
        batch.lines.iter_mut().filter(|line| **line > 0).for_each(|line| *line += base);
        let skipped = std::mem::replace(&mut batch.skipped, skipped);
        batch.skipped.append(&skipped, base);
        for group in self.groups.drain(..) {
            let line = group.plots.first().map_or(0, |&(.., line)| line);
            group.values.iter().for_each(|value| batch.group_values.push(value));
            match group.grid(self.alphabet) {
                Ok(grid) => batch.push_grid(line, grid.into(), None, self.alphabet),
                Err(why) => batch.push_error(line, why),
            }
        }
    }
}

impl Group {
    fn grid(self, alphabet: &Alphabet) -> Result<Grid, Message> {
        let ((rows, row_of), (columns, column_of)) = (self.rows.sorted(), self.columns.sorted());
        let (height, width) = (rows.len(), columns.len());
        if self.plots.len() < 2 {
            return Err(message![
                "one plot is no grid; check the fields of ",
                Setting::Long,
                " and any values of ",
                Setting::By
            ]);
        }
        if height.max(width) > MAX_ORDER {
            return Err(ORDER_TOO_LARGE.into());
        }
        if height * width > MOST_CELLS_A_PLOT * self.plots.len() {
            let plots = counted(self.plots.len(), "plot");
            return Err(message![
                format!(
                    "{plots} lie in {height} rows and {width} columns; the first two fields of "
                ),
                Setting::Long,
                " should be the row and the column"
            ]);
        }
        let (mut plot_at, mut repeated) = (vec![None; height * width], Vec::new());
        for (plot, &(row, column, line)) in self.plots.iter().enumerate() {
            let (row, column) = (row_of[row], column_of[column]);
            if *plot_at[row * width + column].get_or_insert(plot) != plot {
                repeated.push(((row, column), line));
            }
        }
        let mut cells = Cells::default();
        for plot in plot_at {
            match plot {
                Some(plot) => alphabet.push(self.texts.get(plot), &mut cells),
                None => cells.push_blank(),
            }
        }
        alphabet.read_letters(&mut cells, height.max(width));
        let labels = [rows.clone(), columns.clone()];
        let places = Places { rows, columns, labels, repeated, ..Places::default() };
        Ok(Grid { cells, widths: vec![width; height], places: Some(places.into()) })
    }
}

impl Axis {
    fn index(&mut self, name: &str) -> usize {
        *self.indexes.entry(canonical(name).into()).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    /// The value of each name, if all are numbers, single letters, or one word with a number.
    fn values(&self) -> Option<Vec<f64>> {
        let names = || self.names.iter().map(String::as_str);
        let number = |name: &str| name.parse().ok().filter(|_| is_number(name));
        let letter = |name: &str| {
            let letter = name.to_lowercase().parse::<char>().ok();
            letter.filter(|letter| letter.is_alphabetic()).map(|letter| u32::from(letter).into())
        };
        let numbered = |name: &str| {
            let digits = name.trim_matches(|letter: char| !letter.is_ascii_digit());
            digits.parse::<u32>().ok().map(f64::from)
        };
        (names().map(number).collect::<Option<_>>())
            .or_else(|| names().map(letter).collect())
            .or_else(|| are_numbered(names()).then(|| names().map(numbered).collect())?)
    }

    /// The names by their values if they have any, and else as they are; and the new place of each.
    fn sorted(mut self) -> (Vec<String>, Vec<usize>) {
        let mut order = Vec::from_iter(0..self.names.len());
        if let Some(values) = self.values() {
            order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        }
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &index)| places[index] = place);
        (order.iter().map(|&index| std::mem::take(&mut self.names[index])).collect(), places)
    }
}
