//! The entry point: a rule set, ready to check grids.

use std::fmt;
use std::sync::OnceLock;

use bytemuck::cast_slice;

use crate::search::{Graph, Search, Spent};
use crate::simd::Backend;
use crate::spec::Spec;
use crate::units::UnitTable;
use crate::{Cell, Error, Rule, Rules, Simd, Solutions, Unit, Violation};
use crate::{explain, kernel, orthogonal, search};

/// Checks grids of one order against one set of [`Rules`]. Cells are in row-major order.
///
/// Build it once and share it: it is `Send + Sync`.
#[derive(Clone)]
pub struct Checker {
    pub(crate) spec: Spec,
    backend: Backend,
    unit_table: OnceLock<UnitTable>,
    graph: OnceLock<Graph>,
}

impl Checker {
    /// A checker for these rules, on the best instruction set that the CPU has.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        let (unit_table, graph) = Default::default();
        Ok(Self { spec: Spec::new(&rules)?, backend: Backend::best(), unit_table, graph })
    }

    /// A checker for [`Rules::latin`].
    pub fn latin(order: usize) -> Result<Self, Error> {
        Self::new(Rules::latin(order))
    }

    /// A checker for [`Rules::sudoku`].
    pub fn sudoku(order: usize) -> Result<Self, Error> {
        Self::new(Rules::sudoku(order))
    }

    /// Uses no instruction set above `cap`. Verdicts are the same on all of them.
    #[must_use]
    pub fn with_simd(self, cap: Simd) -> Self {
        Self { backend: Backend::capped(cap), ..self }
    }

    /// The instruction set in use.
    pub fn simd(&self) -> Simd {
        self.backend.simd()
    }

    /// The number of symbols and of columns, and of rows too unless the grid is a rectangle.
    pub fn order(&self) -> usize {
        self.spec.order()
    }

    /// The rows and columns of a box, if the rules have boxes.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        self.spec.geometry.boxes
    }

    /// Each unit by its kind and number, with the row and column of each of its cells.
    pub fn units(&self) -> impl Iterator<Item = ((Unit, usize), Vec<(usize, usize)>)> {
        let geometry = &self.spec.geometry;
        geometry
            .units()
            .map(|(unit, number)| ((unit, number), geometry.cells(unit, number).collect()))
    }

    /// Whether the cells are one valid grid. False for a slice of the wrong length.
    #[inline]
    pub fn is_valid<T: Cell>(&self, cells: &[T]) -> bool {
        if let Some(verdict) = kernel::small::check(self.backend, &self.spec, cells) {
            return verdict;
        }
        let mut verdict = [false];
        self.check(cells, None, &mut verdict).is_ok() && verdict[0]
    }

    /// One of `count` shares of the work of [`is_valid`](Self::is_valid), so that threads can
    /// check one large grid together. It is valid exactly when each `index` below `count` gives true.
    ///
    /// ```
    /// let (checker, cells) = (&gridcheck::Checker::latin(2)?, &[1, 2, 2, 1]);
    /// std::thread::scope(|scope| {
    ///     let shares = [0, 1].map(|index| scope.spawn(move || checker.is_share_valid(cells, index, 2)));
    ///     assert!(shares.into_iter().all(|share| share.join().unwrap()));
    /// });
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn is_share_valid<T: Cell>(&self, cells: &[T], index: usize, count: usize) -> bool {
        let (share, order) = (kernel::Share { index, count }, self.order());
        match kernel::can_share(&self.spec) {
            _ if index >= count || self.expect_grids(cells, 1).is_err() => false,
            true => kernel::check_rows(self.backend, &self.spec, share, |row| {
                &cells[row * order..][..order]
            }),
            false => index > 0 || self.is_valid(cells),
        }
    }

    /// Whether `answer` is valid and keeps every cell of `puzzle` that is not blank.
    ///
    /// ```
    /// let checker = gridcheck::Checker::latin(2)?;
    /// assert!(checker.is_valid_answer(&[1, 2, 2, 1], &[1, 0, 0, 0]));
    /// assert!(!checker.is_valid_answer(&[2, 1, 1, 2], &[1, 0, 0, 0]));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn is_valid_answer<T: Cell>(&self, answer: &[T], puzzle: &[T]) -> bool {
        let mut verdict = [false];
        self.check(answer, Some(puzzle), &mut verdict).is_ok() && verdict[0]
    }

    /// Every reason why the grid is invalid, found lazily. Their order may change between releases.
    pub fn violations<'a, T: Cell>(&'a self, cells: &'a [T]) -> impl Iterator<Item = Violation> {
        explain::violations(&self.spec, cells, None)
    }

    /// As [`violations`](Self::violations), and each given of `puzzle` that `answer` changes.
    pub fn answer_violations<'a, T: Cell>(
        &'a self,
        answer: &'a [T],
        puzzle: &'a [T],
    ) -> impl Iterator<Item = Violation> {
        explain::violations(&self.spec, answer, Some(puzzle))
    }

    /// Why two squares are not orthogonal: two cells with the same pair of symbols, a cell
    /// with no symbol, or a wrong shape. It does not check the rules in either square.
    pub fn orthogonal_violation<T: Cell>(&self, first: &[T], second: &[T]) -> Option<Violation> {
        let order = self.order();
        if [first, second].iter().any(|cells| Some(cells.len()) != order.checked_mul(order)) {
            return Some(Violation::new(Rule::Shape, Vec::new()));
        }
        orthogonal::violation(&self.spec, |row| {
            [first, second].map(|cells| &cells[row * order..][..order])
        })
    }

    /// Checks grids that lie end to end, one for each verdict. This is the fastest way to check many.
    ///
    /// ```
    /// let mut verdicts = [false; 2];
    /// gridcheck::Checker::latin(2)?.check_batch(&[1, 2, 2, 1, 1, 2, 1, 2], &mut verdicts)?;
    /// assert_eq!(verdicts, [true, false]);
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn check_batch<T: Cell>(&self, cells: &[T], verdicts: &mut [bool]) -> Result<(), Error> {
        self.check(cells, None, verdicts)
    }

    /// [`is_valid_answer`](Self::is_valid_answer) for answers and puzzles that lie end to end.
    pub fn check_answers<T: Cell>(
        &self,
        answers: &[T],
        puzzles: &[T],
        verdicts: &mut [bool],
    ) -> Result<(), Error> {
        self.check(answers, Some(puzzles), verdicts)
    }

    /// Whether a puzzle has no solution, one or several, up to order 64.
    ///
    /// Blanks are allowed even where the rules are not partial. The search gives up
    /// after `max_steps`; [`DEFAULT_MAX_STEPS`](crate::DEFAULT_MAX_STEPS) suits most uses.
    ///
    /// ```
    /// use gridcheck::{Checker, DEFAULT_MAX_STEPS, Solutions};
    ///
    /// let found = Checker::latin(2)?.count_solutions(&[1, 0, 0, 0], DEFAULT_MAX_STEPS)?;
    /// assert_eq!(found, Solutions::One(vec![1, 2, 2, 1]));
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn count_solutions<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
    ) -> Result<Solutions, Error> {
        self.count_solutions_while(puzzle, max_steps, || true)
    }

    /// As [`count_solutions`](Self::count_solutions), but a long search calls `go_on` many
    /// times a second, and ends as [`Solutions::Undecided`] once that returns false.
    pub fn count_solutions_while<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Solutions, Error> {
        Ok(self.search(puzzle, max_steps, &mut go_on)?.count())
    }

    /// Some solution of a puzzle, if it has any. That is often found far sooner than their count.
    ///
    /// The budget is as for [`count_solutions_while`](Self::count_solutions_while), but its end
    /// is [`Error::Undecided`].
    ///
    /// ```
    /// let checker = gridcheck::Checker::latin(2)?;
    /// assert!(checker.find_solution(&[0, 0, 0, 0], 1000, || true)?.is_some());
    /// assert!(checker.find_solution(&[1, 0, 0, 2], 1000, || true)?.is_none());
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn find_solution<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Option<Vec<i128>>, Error> {
        self.search(puzzle, max_steps, &mut go_on)?.any_solution().map_err(|Spent| Error::Undecided)
    }

    /// The number of solutions of a puzzle, or `limit` if it has more. Its memory does not grow
    /// with the count.
    ///
    /// The budget is as for [`find_solution`](Self::find_solution). A cell that is neither a
    /// symbol nor a blank is [`Error::NotASymbol`].
    ///
    /// ```
    /// let checker = gridcheck::Checker::latin(4)?;
    /// assert_eq!(checker.count_up_to(&[0; 16], 1000, 1_000_000, || true)?, 576);
    /// assert_eq!(checker.count_up_to(&[0; 16], 10, 1_000_000, || true)?, 10);
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn count_up_to<T: Cell>(
        &self,
        puzzle: &[T],
        limit: u64,
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<u64, Error> {
        self.search(puzzle, max_steps, &mut go_on)?.count_up_to(limit)
    }

    /// Up to `limit` solutions of a puzzle, which all differ. A shorter list has them all.
    ///
    /// It fails as [`count_up_to`](Self::count_up_to) does.
    ///
    /// ```
    /// let mut found = gridcheck::Checker::latin(2)?.solutions(&[0; 4], 5, 1000, || true)?;
    /// found.sort();
    /// assert_eq!(found, [[1, 2, 2, 1], [2, 1, 1, 2]]);
    /// # Ok::<(), gridcheck::Error>(())
    /// ```
    pub fn solutions<T: Cell>(
        &self,
        puzzle: &[T],
        limit: usize,
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Vec<Vec<i128>>, Error> {
        self.search(puzzle, max_steps, &mut go_on)?.list(limit)
    }

    /// The row and column of each given without which the puzzle has exactly one solution.
    /// A puzzle with one solution is minimal if there are none.
    ///
    /// All the searches share one budget, as for [`find_solution`](Self::find_solution).
    pub fn redundant_givens<T: Cell>(
        &self,
        puzzle: &[T],
        max_steps: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Vec<(usize, usize)>, Error> {
        let search = self.search(puzzle, max_steps, &mut go_on)?;
        search.redundant_givens().map_err(|Spent| Error::Undecided)
    }

    pub(crate) fn search<'a, T: Cell>(
        &'a self,
        puzzle: &[T],
        max_steps: u64,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Search<'a>, Error> {
        let property = self.spec.properties.first().map(|property| property.name());
        if let Some(first) = property.or(self.spec.is_rectangle.then_some("a rectangle")) {
            return Err(Error::Conflict { first, second: "a search" });
        }
        if self.order() > search::MAX_ORDER {
            return Err(Error::SearchOrder { order: self.order(), limit: search::MAX_ORDER });
        }
        self.expect_grids(puzzle, 1)?;
        let graph = self.graph.get_or_init(|| Graph::new(&self.spec.geometry));
        Ok(Search::new((&self.spec, graph, self.backend), puzzle, max_steps, go_on))
    }

    fn check<T: Cell>(
        &self,
        cells: &[T],
        givens: Option<&[T]>,
        verdicts: &mut [bool],
    ) -> Result<(), Error> {
        self.expect_grids(cells, verdicts.len())?;
        self.expect_grids(givens.unwrap_or(cells), verdicts.len())?;
        if const { T::IS_U8 } {
            self.run_kernels_on_bytes(cast_slice(cells), givens.map(cast_slice), verdicts);
        } else {
            self.run_kernels(cells, givens, verdicts);
        }
        Ok(())
    }

    /// Nearly every user has bytes, so their kernels are compiled here, once and fully optimised.
    #[inline(never)]
    fn run_kernels_on_bytes(&self, cells: &[u8], givens: Option<&[u8]>, verdicts: &mut [bool]) {
        self.run_kernels(cells, givens, verdicts);
    }

    fn run_kernels<T: Cell>(&self, cells: &[T], givens: Option<&[T]>, verdicts: &mut [bool]) {
        let batch = kernel::Batch { spec: &self.spec, cells, givens, verdicts };
        kernel::check(self.backend, batch, || self.unit_table());
    }

    pub(crate) fn expect_grids<T>(&self, cells: &[T], grids: usize) -> Result<(), Error> {
        if grids.checked_mul(self.spec.geometry.area()) == Some(cells.len()) {
            return Ok(());
        }
        Err(Error::Length { cells: cells.len(), grids, order: self.order() })
    }

    fn unit_table(&self) -> &UnitTable {
        self.unit_table.get_or_init(|| self.spec.geometry.table())
    }
}

impl fmt::Debug for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("rules", &self.spec).field("simd", &self.simd()).finish()
    }
}
