//! Exact, fast checks of Latin squares and Sudoku grids of any order.
//!
//! ```
//! use gridcheck::{Checker, Rules};
//!
//! assert!(gridcheck::is_latin_square(&[[1, 2, 3], [2, 3, 1], [3, 1, 2]]));
//!
//! // Build a checker once, then give it cells in row-major order.
//! let checker = Checker::new(Rules::latin(4).boxes(2, 2))?;
//! let cells = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 1, 2];
//! assert!(!checker.is_valid(&cells));
//! let first = checker.violations(&cells).next().unwrap();
//! assert_eq!(first.cells(), [(1, 2), (3, 2)]);
//! # Ok::<(), gridcheck::Error>(())
//! ```
//!
//! Positions and unit numbers count from 0. The library does no I/O, starts no
//! threads, and panics on no input.

#![warn(missing_docs)]
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(dead_code, reason = "no back end calls the vector kernels here")
)]

mod canonical;
mod cell;
mod checker;
mod clue;
mod error;
mod explain;
mod groups;
mod kernel;
mod orthogonal;
mod properties;
mod requirement;
mod rules;
mod search;
mod simd;
mod spec;
mod units;
mod violation;
mod with_clues;

pub use canonical::{Canonizer, UpTo};
pub use cell::Cell;
pub use checker::Checker;
pub use clue::{Clue, ClueError, ClueErrorKind, Number};
pub use error::Error;
pub use requirement::Requirement;
pub use rules::Rules;
pub use search::{DEFAULT_MAX_STEPS, Solutions};
pub use simd::Simd;
pub use units::Unit;
pub use violation::{Rule, Violation};
pub use with_clues::WithClues;

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct ReadmeExamples;

/// Whether there are N rows of N cells, N ≥ 1, with exactly 1 to N in every row and column.
///
/// ```
/// assert!(gridcheck::is_latin_square(&vec![vec![1u8, 2], vec![2, 1]]));
/// assert!(!gridcheck::is_latin_square(&[[3, 5, 7], [2, 4, 8], [9, 1, 6]]));
/// ```
#[inline]
pub fn is_latin_square<T: Cell, R: AsRef<[T]>>(rows: &[R]) -> bool {
    kernel::small::check_rows(rows).unwrap_or_else(|| is_large_latin_square(rows))
}

#[inline(never)]
fn is_large_latin_square<T: Cell, R: AsRef<[T]>>(rows: &[R]) -> bool {
    let order = rows.len();
    let row = |index: usize| rows[index].as_ref();
    (0..order).all(|index| row(index).len() == order)
        && spec::Spec::new(&Rules::latin(order)).is_ok_and(|spec| {
            kernel::check_rows(simd::Backend::best(), &spec, kernel::Share::ALL, row)
        })
}

/// Whether both are Latin squares of one order, in which no two cells hold the same pair of symbols.
///
/// ```
/// let square = [[1, 2, 3], [2, 3, 1], [3, 1, 2]];
/// assert!(gridcheck::are_orthogonal(&square, &[[1, 2, 3], [3, 1, 2], [2, 3, 1]]));
/// assert!(!gridcheck::are_orthogonal(&square, &square));
/// ```
pub fn are_orthogonal<T: Cell, R: AsRef<[T]>>(first: &[R], second: &[R]) -> bool {
    let rows = |row: usize| [first[row].as_ref(), second[row].as_ref()];
    first.len() == second.len()
        && is_latin_square(first)
        && is_latin_square(second)
        && spec::Spec::new(&Rules::latin(first.len()))
            .is_ok_and(|spec| orthogonal::violation(&spec, rows).is_none())
}
