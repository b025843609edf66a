//! Finds the lines of a drawn futoshiki in a text, and gives their signs to its grid.

use std::ops::Range;

use super::lines::{
    has_sign_between_cells, is_cell_edge, is_line_of_signs, is_row_with_signs, is_sign,
    may_be_among_signs, may_have_signs, seems_line_of_signs,
};
use super::place::Signs;
use crate::cell::{Alphabet, Grid};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// How far from a grid's first or last cell a stray sign is sought. It keeps the time linear.
const REACH: usize = 256;

/// The text of a grid's cells, with the rest of its first and last lines and one line beyond each,
/// as far as those hold only signs and layout.
pub fn drawing_around<'t>(text: &'t str, cells: Range<usize>, alphabet: &Alphabet) -> &'t str {
    let is_in_drawing = |letter: char| {
        may_be_among_signs(letter) || LINE_ENDS.contains(&letter) || is_cell_edge(letter, alphabet)
    };
    let has_signs = |line: &&str| is_line_of_signs(line, alphabet);
    let before = &text[text.ceil_char_boundary(cells.start.saturating_sub(REACH))..cells.start];
    let after = &text[cells.end..text.floor_char_boundary(cells.end + REACH)];
    // Prose or the end of the text is nearly always a letter or two away.
    let is_near = |letter: &char| is_in_drawing(*letter);
    let mut near =
        before.chars().rev().take_while(is_near).chain(after.chars().take_while(is_near));
    if !near.any(is_sign) {
        return &text[cells];
    }

    let mut above = before.split_inclusive('\n').rev().peekable();
    let mut below = after.split_inclusive('\n');
    let first = above.next_if(|rest| !rest.ends_with('\n')).unwrap_or_default();
    let last = below.next().unwrap_or_default();
    let length = |rest: &str, beyond: Option<&str>| match rest.chars().all(is_in_drawing) {
        true => rest.len() + beyond.filter(has_signs).map_or(0, str::len),
        false => 0,
    };
    &text[cells.start - length(first, above.next())..cells.end + length(last, below.next())]
}

/// Gives a grid the signs in its lines, if there are any. The text holds nothing but the grid.
pub fn attach_from_text(text: &str, grid: &mut Grid, alphabet: &Alphabet) {
    if !may_have_signs(text) {
        return;
    }
    let is_row = |line: &str| line.contains(|letter| is_cell_edge(letter, alphabet));
    let is_quoted = text.split(LINE_ENDS).filter(|line| is_row(line)).all(starts_quotation);
    let is_between_rows = |line: &str| {
        let own = if is_quoted { line.trim_start_matches(['>', ' ']) } else { line };
        is_line_of_signs(line, alphabet) || !is_row(line) && seems_line_of_signs(own)
    };
    let has_signs = |line| {
        is_between_rows(line)
            || is_row_with_signs(line, alphabet)
            || alphabet.is_numeric() && has_sign_between_cells(line, alphabet)
    };
    if !text.split(LINE_ENDS).any(has_signs) {
        return;
    }
    let (mut signs, mut rows) = (Signs::default(), 0);
    for line in text.split(LINE_ENDS) {
        if is_between_rows(line) {
            signs.add_between(line);
        } else if is_row(line) {
            signs.add_row(rows, line);
            signs.note_row(line.as_bytes());
            rows += 1;
        }
    }
    signs.attach(grid, &Vec::from_iter(0..rows), false, rows);
    if let Some(why) = signs.take_stray() {
        grid.places.get_or_insert_default().signs = Some(Err(why));
    }
}

fn starts_quotation(line: &str) -> bool {
    line.trim_start().starts_with('>')
}
