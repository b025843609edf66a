//! What the cells of a grid look like, for hints and suggestions alike.
//! Everything here counts symbols, and none of it is a verdict.

use std::collections::BTreeSet;

use gridcheck_read::{BLANK, Grid};

use crate::judge::Case;
use crate::policy::Policy;

/// A square of this order is probably meant as a Sudoku.
pub const SUDOKU_ORDER: usize = 9;
/// A larger grid is not looked at cell by cell.
pub const MOST_CELLS: usize = 1 << 16;
/// What people write for a blank among numbers, beside a dot.
pub const BLANK_SIGNS: [&str; 9] = ["-", "*", "?", "·", "□", "–", "x", "X", "-1"];

pub type Rows = Vec<Vec<String>>;

/// The first of [`BLANK_SIGNS`] that occurs twice among cells that are no symbols. Once is a slip.
pub fn blank_sign<'t>(strays: impl Iterator<Item = &'t str> + Clone) -> Option<&'static str> {
    BLANK_SIGNS.into_iter().find(|&sign| strays.clone().filter(|&own| own == sign).nth(1).is_some())
}

/// Among labels, `x` may well be one of them, but `-` is not.
pub fn could_be_label(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// The one word that is likely to be a blank, among the words of a grid of numbers.
/// It is the only word, and a short one, or else a usual sign.
pub fn likely_blank<'t>(words: impl Iterator<Item = &'t str> + Clone) -> Option<&'t str> {
    let first = words.clone().next()?;
    let is_only = words.clone().all(|word| word == first);
    let is_deliberate = words.clone().nth(1).is_some() || first == "-1";
    if is_only && is_deliberate && first.len() <= 4 {
        return Some(first);
    }
    blank_sign(words).filter(|sign| !could_be_label(sign))
}

/// Whether so many rows and columns make several squares, one above the other.
pub fn is_stack((rows, columns): (usize, usize)) -> bool {
    rows > columns && rows.is_multiple_of(columns)
}

/// How many rows at the top, and columns at the left, are set aside as labels.
pub type Edges = (usize, usize);

/// The symbols that are left without the edges.
pub fn symbols_inside(rows: &[Vec<String>], (top, left): Edges) -> BTreeSet<&String> {
    rows.iter().skip(top).flat_map(|row| row.iter().skip(left)).collect()
}

/// Whether, without the edges, each row holds the same symbols once each. Only a hint may ask
/// this, since a reading that was chosen for it would be chosen for its verdict.
pub fn has_whole_rows(rows: &[Vec<String>], (top, left): Edges) -> bool {
    let mut sets =
        rows.chunks(1).skip(top).map(|row| (row[0].len(), symbols_inside(row, (0, left))));
    let Some((width, first)) = sets.next() else { return false };
    first.len() > 1 && first.len() + left == width && sets.all(|(_, set)| set == first)
}

/// The cells of a grid, or of its puzzle, as they are written. A blank is empty text.
pub fn cell_rows(case: &Case, in_puzzle: bool, policy: &Policy) -> Rows {
    let grid: &Grid = if in_puzzle { case.puzzle() } else { &case.grid };
    let text = |(index, &code): (usize, _)| match code {
        BLANK => String::new(),
        _ => case.cell_text(index, in_puzzle, &policy.alphabet),
    };
    let mut cells = grid.cells.codes.iter().enumerate().map(text);
    grid.widths.iter().map(|&width| cells.by_ref().take(width).collect()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    Symbol,
    Blank,
    Either,
    /// One 0 in a grid that is otherwise full.
    Slip,
}

/// One grid as text.
#[derive(Clone, Debug)]
pub struct Look {
    pub rows: Rows,
    /// The length of its longest row.
    pub width: usize,
    pub puzzle: Option<Rows>,
    /// The labels above its columns, if it has any.
    pub header: Vec<String>,
    /// Its own clues and its signs.
    pub clues: Vec<String>,
    /// Some of its signs stand where they have no meaning.
    pub has_stray_signs: bool,
}

impl Look {
    pub fn new(case: &Case, policy: &Policy) -> Self {
        let has_puzzle =
            case.givens.as_ref().is_some_and(|own| own.cells.codes.len() <= MOST_CELLS);
        let header = case.grid.places.as_ref().map(|places| places.labels[1].clone());
        Self {
            rows: cell_rows(case, false, policy),
            width: case.grid.widths.iter().copied().max().unwrap_or(0),
            puzzle: has_puzzle.then(|| cell_rows(case, true, policy)),
            header: header.unwrap_or_default(),
            clues: case.clues.iter().map(ToString::to_string).collect(),
            has_stray_signs: matches!(case.grid.signs(), Some(Err(_))),
        }
    }

    fn count(&self, text: &str) -> usize {
        cells(&self.rows).filter(|&cell| cell == text).count()
    }

    pub fn has_blanks(&self) -> bool {
        self.count("") > 0
    }

    pub fn has_puzzle_with_blanks(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| cells(puzzle).any(str::is_empty))
    }

    /// Whether a cell is filled, and is none of the numbers 1 to N.
    fn is_stray(&self, cell: &str) -> bool {
        !cell.is_empty() && !cell.parse().is_ok_and(|number: usize| number <= self.width)
    }

    /// The sign that stands for a blank in its puzzle, or else in the grid itself.
    pub fn blank_sign(&self) -> Option<&'static str> {
        let rows = self.puzzle.as_ref().unwrap_or(&self.rows);
        blank_sign(cells(rows).filter(|cell| self.is_stray(cell)))
    }

    fn filled(&self) -> Vec<&str> {
        let is_sign = |cell: &str| BLANK_SIGNS.contains(&cell) && !could_be_label(cell);
        cells(&self.rows).filter(|cell| !cell.is_empty() && !is_sign(cell)).collect()
    }

    /// Whether most of the filled cells are words, other than signs for a blank.
    pub fn has_mostly_words(&self) -> bool {
        let filled = self.filled();
        let words = Vec::from_iter(filled.iter().copied().filter(|cell| is_word(cell)));
        2 * words.len() > filled.len() && words.iter().any(|word| !BLANK_SIGNS.contains(word))
    }

    /// A few labels over and over, as in `A B C` or `10 20 30`. A number out of range is only a slip.
    pub fn has_labels(&self) -> bool {
        let (order, filled) = (self.width, self.filled());
        let distinct = BTreeSet::from_iter(&filled).len();
        // Some labels may be mistyped, as long as others repeat.
        let has_slips = 2 * distinct <= 3 * order + 2 && distinct < filled.len();
        let are_few = distinct <= order || has_slips;
        // Numbers that start at 1 are meant to count up, however many of them are too large.
        let counts_from_one = filled.contains(&"1") && !filled.iter().any(|cell| is_word(cell));
        let mut seen = BTreeSet::new();
        let strays = filled.iter().filter(|cell| self.is_stray(cell));
        let repeated = BTreeSet::from_iter(strays.filter(|&cell| !seen.insert(cell)));
        are_few && !counts_from_one && (repeated.len() > 1 || self.has_mostly_words())
    }

    /// Whether the first row and column list the symbols inside them, as a group's table does.
    pub fn has_symbols_for_edges(&self) -> bool {
        let Some((top, rows)) = self.rows.split_first() else { return false };
        let Some((corner, across)) = top.split_first() else { return false };
        let inside = symbols_inside(&self.rows, (1, 1));
        let down = BTreeSet::from_iter(rows.iter().filter_map(|row| row.first()));
        let has_room =
            inside.len() > 1 && inside.len() == across.len() && rows.len() == across.len();
        // A corner that could be a cell makes the edges cells too.
        let could_be_cell = could_be_label(corner) || inside.contains(corner);
        let is_full = !inside.contains(&String::new());
        let lists_them = down == inside && BTreeSet::from_iter(across) == inside;
        has_room && is_full && !could_be_cell && lists_them
    }

    /// What 0 stands for, in a grid that was read with the symbols from 0.
    pub fn zero(&self) -> Zero {
        let order = self.width;
        let (zeros, tops) = (self.count("0"), self.count(&order.to_string()));
        match (zeros, tops) {
            (0, _) => Zero::Blank,
            (_, 0) if self.has_blanks() => Zero::Either,
            _ if self.has_blanks() || zeros > 2 * order => Zero::Blank,
            (_, 0) if zeros == order => Zero::Symbol,
            (_, 0) => Zero::Either,
            (1, _) => Zero::Slip,
            // A lone N may be the one slip in a square that counts from 0.
            (_, 1) if order > 3 && zeros.abs_diff(order) <= 1 => Zero::Either,
            _ => Zero::Blank,
        }
    }
}

fn cells(rows: &Rows) -> impl Iterator<Item = &str> + Clone {
    rows.iter().flatten().map(String::as_str)
}

fn is_word(cell: &str) -> bool {
    !cell.parse().is_ok_and(f64::is_finite)
}
