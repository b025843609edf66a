//! A checker together with the clues of one puzzle.

use crate::search::{Budget, Search, Spent, Symbols};
use crate::{Cell, Checker, Clue, DEFAULT_MAX_STEPS, Error, Solutions, Violation, clue};

/// A [`Checker`] and the [`Clue`]s of one puzzle, from [`Checker::with_clues`]. It only borrows
/// them, so it is cheap to make one for each grid. Without clues it is the checker itself.
#[derive(Clone, Copy, Debug)]
pub struct WithClues<'a> {
    checker: &'a Checker,
    clues: &'a [Clue],
    /// What the first symbol counts as.
    first_value: i128,
    /// The budget for deciding one clue that has blanks.
    steps_per_clue: u64,
}

impl Checker {
    /// Adds clues to the rules. It fails if a clue has a cell outside the grid, if the clues are
    /// past their limits, or if there are any and the grid is a rectangle.
    ///
    /// ```
    /// use gridcheck::{Checker, Clue, DEFAULT_MAX_STEPS, Solutions};
    ///
    /// let checker = Checker::latin(3)?;
    /// let clues = Clue::parse_all("less r1c1-r1c3; cage 5 r2c1 r2c2")?;
    /// let puzzle = checker.with_clues(&clues)?;
    /// let found = puzzle.count_solutions(&[0; 9], DEFAULT_MAX_STEPS)?;
    /// assert_eq!(found, Solutions::One(vec![1, 2, 3, 2, 3, 1, 3, 1, 2]));
    ///
    /// let broken = puzzle.violations(&[1, 2, 3, 3, 1, 2, 2, 3, 1]).next().unwrap();
    /// assert_eq!(broken.clue(), Some(&clues[1]));
    /// assert_eq!(broken.finding(), Some("the cells add up to 4"));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    #[inline]
    pub fn with_clues<'a>(&'a self, clues: &'a [Clue]) -> Result<WithClues<'a>, Error> {
        if !clues.is_empty() {
            if self.spec.is_rectangle {
                return Err(Error::Conflict { first: "a rectangle", second: "clues" });
            }
            clue::check_fit(clues, self.order())?;
        }
        Ok(WithClues {
            checker: self,
            clues,
            first_value: self.spec.first,
            steps_per_clue: DEFAULT_MAX_STEPS,
        })
    }
}

impl<'a> WithClues<'a> {
    /// In clues, the first symbol counts as `value`, the next as one more, and so on. Without
    /// this, each symbol counts as itself. Grids and solutions still hold the symbols.
    ///
    /// ```
    /// let (checker, clues) = (gridcheck::Checker::latin(2)?, ["sum 1 r1c1 r1c2".parse()?]);
    /// assert!(checker.with_clues(&clues)?.first_value(0).is_valid(&[1, 2, 2, 1]));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn first_value(self, value: i64) -> Self {
        Self { first_value: value.into(), ..self }
    }

    /// The budget for deciding whether the blanks of one clue can be filled. Without this, it is
    /// [`DEFAULT_MAX_STEPS`]. A clue without blanks takes no steps.
    #[must_use]
    #[inline]
    pub fn steps_per_clue(self, max_steps: u64) -> Self {
        Self { steps_per_clue: max_steps, ..self }
    }

    /// Whether the grid breaks no clue, leaving all other rules aside. With blanks, a clue is
    /// broken if no symbols in its blanks could satisfy it.
    ///
    /// It is [`Error::Undecided`] if a clue spends its [budget](Self::steps_per_clue), or if
    /// `go_on` returns false, and no other clue is plainly broken.
    ///
    /// ```
    /// let (checker, clues) = (gridcheck::Checker::latin(3)?, ["cage 6 r1c1 r2c2".parse()?]);
    /// let view = checker.with_clues(&clues)?;
    /// assert_eq!(view.keeps_clues(&[0; 9], || true), Ok(false));
    /// assert_eq!(view.steps_per_clue(1).keeps_clues(&[0; 9], || true), Err(gridcheck::Error::Undecided));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn keeps_clues<T: Cell>(
        &self,
        cells: &[T],
        go_on: impl FnMut() -> bool,
    ) -> Result<bool, Error> {
        self.checker.expect_grids(cells, 1)?;
        let mut verdict = Ok(true);
        for fault in self.faults(cells, go_on) {
            match fault {
                Ok(_) => return Ok(false),
                Err(Spent) => verdict = Err(Error::Undecided),
            }
        }
        verdict
    }

    /// As [`Checker::is_valid`], and every clue is kept. An [undecided](Self::keeps_clues) clue
    /// makes it false.
    #[inline]
    pub fn is_valid<T: Cell>(&self, cells: &[T]) -> bool {
        self.checker.is_valid(cells) && self.surely_keeps_clues(cells)
    }

    /// As [`Checker::is_valid_answer`], and the answer breaks no clue.
    #[inline]
    pub fn is_valid_answer<T: Cell>(&self, answer: &[T], puzzle: &[T]) -> bool {
        self.checker.is_valid_answer(answer, puzzle) && self.surely_keeps_clues(answer)
    }

    /// As [`Checker::violations`], then one for each broken clue. To a clue, a cell that holds no
    /// symbol is a blank. An [undecided](Self::keeps_clues) clue is not listed.
    pub fn violations<T: Cell>(self, cells: &'a [T]) -> impl Iterator<Item = Violation> {
        self.checker.violations(cells).chain(self.clue_violations(cells))
    }

    /// As [`Checker::answer_violations`], then one for each clue that the answer breaks.
    pub fn answer_violations<T: Cell>(
        self,
        answer: &'a [T],
        puzzle: &'a [T],
    ) -> impl Iterator<Item = Violation> {
        self.checker.answer_violations(answer, puzzle).chain(self.clue_violations(answer))
    }

    /// As [`Checker::count_solutions`], for the solutions that keep every clue.
    pub fn count_solutions<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
    ) -> Result<Solutions, Error> {
        self.count_solutions_while(puzzle, max_steps, || true)
    }

    /// As [`Checker::count_solutions_while`], for the solutions that keep every clue.
    pub fn count_solutions_while<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Solutions, Error> {
        Ok(self.search(puzzle, max_steps, &mut go_on)?.count())
    }

    /// As [`Checker::find_solution`], for a solution that keeps every clue.
    pub fn find_solution<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Option<Vec<i128>>, Error> {
        self.search(puzzle, max_steps, &mut go_on)?.any_solution().map_err(|Spent| Error::Undecided)
    }

    /// As [`Checker::count_up_to`], for the solutions that keep every clue.
    pub fn count_up_to<T: Cell>(
        &self,
        puzzle: &[T],
        limit: u64,
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<u64, Error> {
        self.search(puzzle, max_steps, &mut go_on)?.count_up_to(limit)
    }

    /// As [`Checker::solutions`], for those that keep every clue.
    pub fn solutions<T: Cell>(
        &self,
        puzzle: &[T],
        limit: usize,
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Vec<Vec<i128>>, Error> {
        self.search(puzzle, max_steps, &mut go_on)?.list(limit)
    }

    /// As [`Checker::redundant_givens`]. Every clue stays in force, and only givens are left out.
    pub fn redundant_givens<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Vec<(usize, usize)>, Error> {
        let search = self.search(puzzle, max_steps, &mut go_on)?;
        search.redundant_givens().map_err(|Spent| Error::Undecided)
    }

    fn search<'s, T: Cell>(
        &'s self,
        puzzle: &[T],
        max_steps: u64,
        go_on: &'s mut dyn FnMut() -> bool,
    ) -> Result<Search<'s>, Error> {
        let search = self.checker.search(puzzle, max_steps, go_on)?;
        if self.clues.is_empty() {
            return Ok(search);
        }
        Ok(search.with_clues(self.first_value, |model| {
            self.clues.iter().for_each(|clue| clue.constrain(model));
        }))
    }

    #[inline]
    fn surely_keeps_clues<T: Cell>(self, cells: &[T]) -> bool {
        self.clues.is_empty() || self.faults(cells, || true).next().is_none()
    }

    fn clue_violations<T: Cell>(self, cells: &[T]) -> impl Iterator<Item = Violation> {
        let broken = self.faults(cells, || true).flatten();
        broken.map(|(clue, finding)| Violation::of_clue(clue, finding))
    }

    /// Each broken clue with what its cells came to, and `Spent` for each undecided one. A slice
    /// of the wrong length has none.
    fn faults<T: Cell>(
        self,
        cells: &[T],
        mut go_on: impl FnMut() -> bool,
    ) -> impl Iterator<Item = Result<(&'a Clue, String), Spent>> {
        let spec = &self.checker.spec;
        let clues = if cells.len() == spec.geometry.area() { self.clues } else { &[] };
        let value = move |&(row, column): &(usize, usize)| {
            let rank = spec.rank(cells[row * spec.order() + column])?;
            Some(self.first_value + rank as i128)
        };
        let symbols = Symbols { first: self.first_value, order: spec.order() };
        let (mut values, mut max_steps) = (Vec::new(), self.steps_per_clue);
        clues.iter().filter_map(move |clue| {
            values.clear();
            values.extend(clue.cells().iter().map(value));
            let fault = clue.fault(&values, symbols, &mut Budget::new(max_steps, &mut go_on));
            // The grid cannot be valid now, so no later clue is worth a search.
            if fault.is_err() {
                max_steps = 0;
            }
            fault.map(|finding| Some((clue, finding?))).transpose()
        })
    }
}
