//! Tells puzzles with no solution, one and several apart, within a budget of steps.

mod bands;
mod general;
#[cfg(test)]
mod tests;

use crate::Cell;
use crate::spec::Spec;
use crate::units::Geometry;

/// A set of symbols, or of places in a unit, is one `u64`.
pub(crate) const MAX_ORDER: usize = 64;

/// A budget that decides the hardest known 9×9 puzzles, and is spent within seconds.
pub const DEFAULT_MAX_STEPS: u64 = 100_000_000;

const CLASSIC: Geometry = Geometry { order: 9, boxes: Some((3, 3)), diagonals: false };

/// The band search guesses blindly, and a few sparse puzzles trap it. After this many
/// steps they go to the general search, which learns from its dead ends.
const BAND_STEPS: u64 = 2_000_000;

/// How many solutions a puzzle has. Each solution is a whole grid in row-major order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solutions {
    /// The puzzle cannot be completed.
    None,
    /// This is its only solution.
    One(Vec<i128>),
    /// Here are two that differ; there may be more.
    Several(Vec<i128>, Vec<i128>),
    /// The budget was spent first.
    Undecided,
}

/// Up to two distinct solutions, with symbols from 1.
type Found = Vec<Vec<u8>>;

/// The search stopped before it knew the answer.
#[derive(Debug, PartialEq)]
struct Spent;

struct Budget<'a> {
    used: u64,
    limit: u64,
    next_poll: u64,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Budget<'a> {
    const POLL_STEPS: u64 = 1 << 22;

    fn new(limit: u64, go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { used: 0, limit, next_poll: Self::POLL_STEPS, go_on }
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), Spent> {
        self.used = self.used.saturating_add(steps);
        if self.used >= self.next_poll {
            self.next_poll = self.used.saturating_add(Self::POLL_STEPS);
            if !(self.go_on)() {
                return Err(Spent);
            }
        }
        if self.used > self.limit { Err(Spent) } else { Ok(()) }
    }
}

pub(crate) fn count<T: Cell>(
    spec: &Spec,
    units: &[u16],
    puzzle: &[T],
    max_steps: u64,
    go_on: &mut dyn FnMut() -> bool,
) -> Solutions {
    let code = |cell: T| spec.rank(cell).map_or(0, |rank| rank as u8 + 1);
    let codes: Vec<u8> = puzzle.iter().map(|&cell| code(cell)).collect();
    let blanks = spec.blanks().map(|blank: T| puzzle.iter().filter(|&&cell| cell == blank).count());
    if blanks.sum::<usize>() != codes.iter().filter(|&&code| code == 0).count() {
        return Solutions::None;
    }
    let mut budget = Budget::new(max_steps.min(BAND_STEPS), go_on);
    let quick =
        if spec.geometry == CLASSIC { bands::solve(&codes, &mut budget) } else { Err(Spent) };
    budget.limit = max_steps;
    let found = quick.or_else(|Spent| general::solve(spec.order(), units, &codes, &mut budget));
    let symbols =
        |codes: &[u8]| codes.iter().map(|&code| spec.symbol(usize::from(code) - 1)).collect();
    match found.as_deref() {
        Err(Spent) => Solutions::Undecided,
        Ok([]) => Solutions::None,
        Ok([only]) => Solutions::One(symbols(only)),
        Ok([one, other, ..]) => Solutions::Several(symbols(one), symbols(other)),
    }
}
