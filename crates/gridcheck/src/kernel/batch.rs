//! The grids that a kernel is given, and their verdicts.

use crate::Cell;
use crate::spec::Spec;

/// Grids end to end, one for each verdict, and their puzzles likewise.
pub(crate) struct Batch<'a, T> {
    pub spec: &'a Spec,
    pub cells: &'a [T],
    pub givens: Option<&'a [T]>,
    pub verdicts: &'a mut [bool],
}

impl<T: Cell> Batch<'_, T> {
    /// Asks one more question of each grid that is valid so far.
    pub(super) fn require(&mut self, holds: impl Fn(&[T]) -> bool) {
        let grids = self.cells.chunks_exact(self.spec.geometry.area());
        for (verdict, grid) in self.verdicts.iter_mut().zip(grids) {
            *verdict = *verdict && holds(grid);
        }
    }

    pub(super) fn require_givens(&mut self) {
        let area = self.spec.geometry.area();
        let pairs =
            self.cells.chunks_exact(area).zip(self.givens.unwrap_or_default().chunks_exact(area));
        for (verdict, (answer, puzzle)) in self.verdicts.iter_mut().zip(pairs) {
            *verdict = *verdict && keeps(self.spec, answer, puzzle);
        }
    }
}

/// Whether each cell of `puzzle` is blank or the same in `answer`.
#[inline(always)]
pub(super) fn keeps<T: Cell>(spec: &Spec, answer: &[T], puzzle: &[T]) -> bool {
    let pairs = answer.iter().zip(puzzle);
    let mut blanks = spec.blanks::<T>();
    let mut changed = false;
    if let (Some(blank), None) = (blanks.next(), blanks.next()) {
        // The usual case has no branch, so it is vectorised.
        for (&cell, &given) in pairs {
            changed |= (given != cell) & (given != blank);
        }
    } else {
        for (&cell, &given) in pairs {
            changed |= given != cell && !spec.is_blank(given);
        }
    }
    !changed
}
