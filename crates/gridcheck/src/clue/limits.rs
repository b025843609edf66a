//! The limits on all the clues of one grid.

use super::definition::Clue;
use super::error::{ClueError, ClueErrorKind};

/// Checks that the clues are within the limits, and inside a grid of this order.
pub(crate) fn check_fit(clues: &[Clue], order: usize) -> Result<(), ClueError> {
    let mut tally = Tally::default();
    for clue in clues {
        let refuse = |kind| ClueError::new(kind, &clue.to_string());
        tally.add(clue).map_err(refuse)?;
        if let Some(&cell) = clue.cells.iter().find(|&&(row, column)| row.max(column) >= order) {
            return Err(refuse(ClueErrorKind::Outside { cell, order }));
        }
    }
    Ok(())
}

/// Counts the clues of one grid against the limits.
#[derive(Default)]
pub(super) struct Tally {
    clues: usize,
    cells: usize,
}

impl Tally {
    pub fn add(&mut self, clue: &Clue) -> Result<(), ClueErrorKind> {
        self.clues += 1;
        self.cells += clue.cells.len();
        if self.clues > Clue::MAX_COUNT || self.cells > Clue::MAX_TOTAL_CELLS {
            return Err(ClueErrorKind::TooMany);
        }
        Ok(())
    }
}
