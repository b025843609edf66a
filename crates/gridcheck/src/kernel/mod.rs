//! Kernels answer yes or no, and this module picks one by order and batch length.
//!
//! They share one argument: a unit has no repeat and nothing but symbols and blanks exactly when the
//! number of distinct symbols in it equals the number of its filled cells.

mod block;
mod extras;
mod lanes;
mod masks;
mod strips;

use crate::simd::{Backend, Lanes, Task};
use crate::spec::Spec;
use crate::units::UnitTable;
use crate::{Cell, explain, properties};

/// Grids end to end, one for each verdict, and their puzzles likewise.
pub(crate) struct Batch<'a, T> {
    pub spec: &'a Spec,
    pub cells: &'a [T],
    pub givens: Option<&'a [T]>,
    pub verdicts: &'a mut [bool],
}

pub(crate) fn check<'a, T: Cell>(
    backend: Backend,
    batch: Batch<'a, T>,
    unit_table: impl FnOnce() -> &'a UnitTable,
) {
    let (spec, cells) = (batch.spec, batch.cells);
    let is_tabled = spec.order() <= masks::MAX_ORDER || strips::table_len(spec).is_some();
    let Some(first) = spec.first_cell().filter(|_| is_tabled && spec.geometry.rows == spec.order())
    else {
        // No kernel takes a rectangle, a symbol that does not fit the type, or a blank that lies oddly.
        return batch.one_by_one(|grid| explain::violations(spec, grid, None).next().is_none());
    };
    let verdicts = batch.verdicts;
    let batch = Batch { verdicts: &mut *verdicts, ..batch };
    if lanes::suits(spec.order(), batch.verdicts.len()) {
        backend.run(Together { backend, batch, first, units: unit_table() });
    } else {
        backend.run(Apart { batch, first });
    }
    if !spec.properties.is_empty() {
        for (verdict, grid) in verdicts.iter_mut().zip(cells.chunks_exact(spec.geometry.area())) {
            *verdict = *verdict && properties::violations(spec, grid).next().is_none();
        }
    }
}

/// Checks one grid whose rows lie apart in memory.
pub(crate) fn check_rows<'a, T: Cell>(spec: &Spec, row: impl Fn(usize) -> &'a [T]) -> bool {
    struct Rows<'b, T, R>(&'b Spec, T, R, &'b mut bool);

    impl<'a, T: Cell, R: Fn(usize) -> &'a [T]> Task for Rows<'_, T, R> {
        #[inline(always)]
        fn vector<L: Lanes>(self, lanes: L) {
            *self.3 = Single::new(self.0, self.1).check(self.2, |at| lanes.prefetch(at));
        }

        fn scalar(self) {
            *self.3 = Single::new(self.0, self.1).check(self.2, |_| ());
        }
    }

    let mut valid = false;
    if let Some(first) = spec.first_cell() {
        Backend::best().run(Rows(spec, first, row, &mut valid));
    }
    valid
}

/// Many small grids, one in each byte lane.
struct Together<'a, T> {
    backend: Backend,
    batch: Batch<'a, T>,
    first: T,
    units: &'a UnitTable,
}

impl<T: Cell> Task for Together<'_, T> {
    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        lanes::check(lanes, self.backend, self.batch, self.first, self.units);
    }

    fn scalar(self) {
        Apart { batch: self.batch, first: self.first }.scalar();
    }
}

/// One grid after another.
struct Apart<'a, T> {
    batch: Batch<'a, T>,
    first: T,
}

impl<T: Cell> Apart<'_, T> {
    #[inline(always)]
    fn run(self, prefetch: impl Fn(*const u8)) {
        let order = self.batch.spec.order();
        if self.batch.verdicts.is_empty() {
            return;
        }
        let mut single = Single::new(self.batch.spec, self.first);
        self.batch.one_by_one(
            #[inline(always)]
            |grid| single.check(|row| &grid[row * order..][..order], &prefetch),
        );
    }
}

impl<T: Cell> Task for Apart<'_, T> {
    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        self.run(|at| lanes.prefetch(at));
    }

    fn scalar(self) {
        self.run(|_| ());
    }
}

/// The kernel for one grid at a time, with its working memory.
struct Single<'a, T> {
    spec: &'a Spec,
    first: T,
    tables: Option<strips::Tables>,
}

impl<'a, T: Cell> Single<'a, T> {
    #[inline(always)]
    fn new(spec: &'a Spec, first: T) -> Self {
        let len = (spec.order() > masks::MAX_ORDER).then(|| strips::table_len(spec)).flatten();
        Self { spec, first, tables: len.map(strips::Tables::new) }
    }

    #[inline(always)]
    fn check<'r>(&mut self, row: impl Fn(usize) -> &'r [T], prefetch: impl Fn(*const u8)) -> bool {
        let holds = match &mut self.tables {
            Some(tables) => tables.check(self.spec, self.first, &row, prefetch),
            None => masks::check(self.spec, self.first, &row),
        };
        holds && (self.spec.geometry.extras.is_empty() || extras::check(self.spec, self.first, row))
    }
}

impl<T: Cell> Batch<'_, T> {
    #[inline(always)]
    fn one_by_one(self, mut is_valid: impl FnMut(&[T]) -> bool) {
        let area = self.spec.geometry.area();
        for (index, grid) in self.cells.chunks_exact(area).enumerate() {
            self.verdicts[index] = is_valid(grid);
            if let Some(givens) = self.givens {
                self.verdicts[index] &= keeps(self.spec, grid, &givens[index * area..][..area]);
            }
        }
    }
}

/// Whether each cell of `puzzle` is blank or the same in `answer`.
#[inline(always)]
fn keeps<T: Cell>(spec: &Spec, answer: &[T], puzzle: &[T]) -> bool {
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
