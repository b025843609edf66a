//! Makes a grid of the rows that were stacked, without their padding, header and labels.

use std::collections::HashSet;

use super::row::{Lead, Note};
use crate::cell::{Alphabet, BLANK, Cells, Code, Grid, Mark, WORD};
use crate::grid::line::split::Tokens;
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::margins::{Reading, Table};
use crate::grid::numbering::count_up;
use crate::grid::signs;
use crate::grid::stack::Stack;
use crate::options::Options;

pub fn finished_grid(stack: Stack<Note>, vocabulary: Vocabulary) -> Grid {
    let Stack { mut grid, mut notes, width, .. } = stack;
    let mut has_labels = notes.iter().all(|note| note.lead == Lead::Name);
    if !is_plain_square(&grid, &notes) && grid.widths.len() == notes.len() {
        let mut rows = Vec::from_iter(grid.rows());
        let is_literal = notes[0].is_in_literal || notes[0].is_bracketed;
        let left = if is_literal { 0 } else { padding(&rows, &notes, width) };
        rows.iter_mut().for_each(|row| *row = without_first(row, left));
        let reading = if is_literal {
            Reading::default()
        } else {
            reading(&rows, &notes, (left, width), vocabulary)
        };
        let top = usize::from(reading.header);
        notes.drain(..top);
        grid = Grid::default();
        for (row, note) in rows[top..].iter().zip(&notes) {
            let mut row = without_first(row, reading.row_labels.into());
            fit_empty_cells(&mut row, note, notes.len());
            grid.push_row(&row);
        }
        has_labels = reading.row_labels;
    }
    vocabulary.alphabet.read_letters(&mut grid.cells, grid.widths.len());
    signs::attach(&mut grid, notes.iter().map(|note| note.drawn.as_deref()), has_labels);
    grid
}

/// A square has margins only if its corner is empty or a word, as in a table with a header.
fn is_plain_square(grid: &Grid, notes: &[Note]) -> bool {
    grid.order().is_some() && notes[0].empty_cells_before == 0 && grid.cells.codes[0] != WORD
}

/// How many columns on the left are empty, and are not needed for a square.
fn padding(rows: &[Cells], notes: &[Note], width: usize) -> usize {
    let empty = notes.iter().map(|note| note.empty_cells_before).min().unwrap_or(0);
    empty.min(width.saturating_sub(rows.len()))
}

/// A row that ends in a delimiter has one more blank if it needs one, and loses those that it does not need.
fn fit_empty_cells(row: &mut Cells, note: &Note, order: usize) {
    if !note.may_end_in_blank {
        return;
    }
    if row.codes.len() + 1 == order {
        row.push_blank();
    }
    let spare = row.codes.len().saturating_sub(order);
    if spare > 0 && spare <= note.empty_cells_after {
        row.truncate(Mark { codes: order, words: row.words.len() });
    }
}

fn without_first(row: &Cells, count: usize) -> Cells {
    let first = &row.codes[..count.min(row.codes.len())];
    let start =
        Mark { codes: first.len(), words: first.iter().filter(|&&code| code == WORD).count() };
    let mut rest = Cells::default();
    rest.extend(row, start, row.mark());
    rest
}

fn reading(
    rows: &[Cells],
    notes: &[Note],
    (left, width): (usize, usize),
    vocabulary: Vocabulary,
) -> Reading {
    let Vocabulary { alphabet, order } = vocabulary;
    let width = width - left;
    if rows.len().abs_diff(width) > 1 || rows.len() < 2 {
        return Reading::default();
    }
    let texts = |(row, note): (&Cells, &Note)| texts(row, note.empty_cells_before - left, alphabet);
    let lines = Vec::from_iter(rows.iter().zip(notes).map(texts));
    let top = Vec::from_iter(lines[0].iter().map(|text| &**text).filter(|text| !text.is_empty()));
    // Above rows with labels, a header has no label, or a corner that passes for one.
    let is_above_labels = matches!(notes[0].lead, Lead::None | Lead::Label)
        && notes[1..].iter().all(|note| note.lead != Lead::None);
    if is_above_labels && rows.len() == width + 1 && count_up(&top) {
        return Reading { header: true, ..Reading::default() };
    }
    // In `solver.py:42 1 2 3`, a number that is no symbol and starts every row ends the prefix.
    let first = rows[0].codes.first().filter(|&&code| usize::from(code) > width && code != WORD);
    let ends_prefix =
        |(row, note): (&Cells, &Note)| note.lead.has_words() && row.codes.first() == first;
    if rows.len() + 1 == width && first.is_some() && rows.iter().zip(notes).all(ends_prefix) {
        return Reading { row_labels: true, ..Reading::default() };
    }
    let is_under_header = notes[0].words_above + 1 >= width;
    let may_number_rows = order.is_some() || is_under_header || notes[1].lead == Lead::OpenPrefix;
    let table = Table {
        lines: lines.iter().map(|line| &line[..]).collect(),
        unbroken: lines.len(),
        width,
        is_cut: false,
        has_empty_rows: false,
        has_ruled_top: notes[1].is_under_frame
            && notes[2..].iter().any(|note| !note.is_under_frame),
        may_number_rows,
        cell_words: &HashSet::new(),
        // A square may be a puzzle as it stands.
        options: &Options { order, blanks_allowed: rows.len() == width, ..Options::new(alphabet) },
    };
    Some(table.choose().0).filter(|reading| !reading.title).unwrap_or_default()
}

/// How the cells of a row were written, as far as labels go.
fn texts(row: &Cells, empty_cells: usize, alphabet: &Alphabet) -> Tokens<'static> {
    let mut words = row.words.iter();
    let text = |(place, &code): (usize, &Code)| match code {
        WORD => words.next().unwrap_or_default().to_owned().into(),
        BLANK if place < empty_cells => "".into(),
        BLANK if row.gaps.binary_search(&(place as u32)).is_err() => "0".into(),
        _ => alphabet.text(code).into(),
    };
    row.codes.iter().enumerate().map(text).collect()
}
