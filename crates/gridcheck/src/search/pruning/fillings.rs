//! Prunes a sum with few open cells exactly, by going through the ways to fill them.
//!
//! The last two cells need no loop. If x + y = t, the candidates for x are those for y, reversed
//! and shifted by t. If x − y = t, they are only shifted.

use super::board::{Board, DeadEnd, Outcome};
use crate::search::set;

const MAX_OPEN: usize = 5;

type PerCell<T> = [T; MAX_OPEN];

/// The open cells of a sum, from the fewest candidates to the most.
#[derive(Default)]
pub(super) struct OpenCells {
    count: usize,
    terms: PerCell<Term>,
}

#[derive(Clone, Copy, Default)]
struct Term {
    cell: usize,
    sign: i32,
    size: u32,
}

impl OpenCells {
    /// Adds a cell, or returns false if there are too many.
    #[inline]
    pub fn push(&mut self, cell: usize, sign: i32, candidates: u64) -> bool {
        if self.count == MAX_OPEN {
            return false;
        }
        let (size, mut index) = (candidates.count_ones(), self.count);
        while index > 0 && self.terms[index - 1].size > size {
            self.terms[index] = self.terms[index - 1];
            index -= 1;
        }
        self.terms[index] = Term { cell, sign, size };
        self.count += 1;
        true
    }

    /// The ways to fill all but the last two cells.
    #[inline]
    pub fn effort(&self) -> u32 {
        self.terms[..self.count.saturating_sub(2)].iter().map(|term| term.size).product()
    }
}

/// Keeps the candidates that are part of some way to make `total`, and requires the symbols that
/// are part of every way.
pub(super) fn prune(board: &mut Board, open: &OpenCells, total: i32) -> Outcome {
    match open.count {
        0 if total == 0 => Ok(()),
        0 => Err(DeadEnd),
        1 => board.keep(open.terms[0].cell, set::shift(1, open.terms[0].sign * total)),
        2 => prune_exactly::<2>(board, open, total),
        3 => prune_exactly::<3>(board, open, total),
        4 => prune_exactly::<4>(board, open, total),
        _ => prune_exactly::<MAX_OPEN>(board, open, total),
    }
}

fn prune_exactly<const N: usize>(board: &mut Board, open: &OpenCells, total: i32) -> Outcome {
    board.charge(N + open.effort() as usize / 3);
    let cells: [usize; N] = std::array::from_fn(|index| open.terms[index].cell);
    // Signs are relative to x, the last cell but one.
    let turn = open.terms[N - 2].sign;
    let signs: [i32; N] = std::array::from_fn(|index| open.terms[index].sign * turn);
    let mut clashes = [[0; N]; N];
    for later in 1..N {
        for earlier in 0..later {
            let are_peers = board.are_peers(cells[earlier], cells[later]);
            clashes[earlier][later] = if are_peers { u64::MAX } else { 0 };
        }
    }
    let mirror = if signs[N - 1] > 0 { 63 } else { 0 };
    let orient = |ranks: u64| if mirror == 0 { ranks } else { ranks.reverse_bits() };
    let mut candidates = cells.map(|cell| board.get(cell));
    candidates[N - 1] = orient(candidates[N - 1]);

    let mut walk = Walk { signs, clashes, mirror, used: [0; N], always: u64::MAX };
    walk.fill_all(candidates, total * turn);

    walk.used[N - 1] = orient(walk.used[N - 1]);
    cells.iter().zip(walk.used).try_for_each(|(&cell, used)| board.keep(cell, used))?;
    board.settle();
    board.require(&cells, walk.always)
}

struct Walk<const N: usize> {
    signs: [i32; N],
    /// All ones where a cell is a peer of a later one.
    clashes: [[u64; N]; N],
    /// The last cell's sets have rank r at bit `r ^ mirror`, so 63 reverses them.
    mirror: usize,
    /// What each cell holds in some filling.
    used: [u64; N],
    /// The symbols that every filling has.
    always: u64,
}

/// A filling of the first cells.
#[derive(Clone, Copy)]
struct Partial<const N: usize> {
    candidates: [u64; N],
    /// What the other cells must come to.
    rest: i32,
    chosen: u64,
}

impl<const N: usize> Walk<N> {
    /// The loops are nested by hand, since recursion would not be inlined.
    #[inline(always)]
    fn fill_all(&mut self, candidates: [u64; N], total: i32) {
        let start = Partial { candidates, rest: total, chosen: 0 };
        self.fill(0, start, |walk, partial| {
            walk.fill(1, partial, |walk, partial| walk.fill(2, partial, Self::fill_pair))
        });
    }

    /// Tries each candidate of a cell, unless it is one of the last two. True if `next` can
    /// finish any of these fillings.
    #[inline(always)]
    fn fill(
        &mut self,
        index: usize,
        partial: Partial<N>,
        next: impl Fn(&mut Self, Partial<N>) -> bool,
    ) -> bool {
        if index + 2 >= N {
            return next(self, partial);
        }
        let mut used = 0;
        for rank in set::ranks(partial.candidates[index]) {
            let mut longer = partial;
            for later in index + 1..N {
                let bit = if later == N - 1 { rank ^ self.mirror } else { rank };
                longer.candidates[later] &= !(1 << bit & self.clashes[index][later]);
            }
            longer.rest -= self.signs[index] * rank as i32;
            longer.chosen |= 1 << rank;
            used |= u64::from(next(self, longer)) << rank;
        }
        self.used[index] |= used;
        used != 0
    }

    #[inline(always)]
    fn fill_pair(&mut self, Partial { candidates, rest, chosen }: Partial<N>) -> bool {
        let offset = rest - self.mirror as i32;
        if offset.abs() >= 64 {
            return false;
        }
        let ties = match self.mirror {
            0 => u64::from(rest == 0).wrapping_neg(),
            _ => u64::from(rest % 2 == 0) << (rest / 2),
        };
        let (left, right) = (offset.max(0), (-offset).max(0));
        let partners = candidates[N - 1] << left >> right;
        let xs = candidates[N - 2] & partners & !(ties & self.clashes[N - 2][N - 1]);
        self.used[N - 2] |= xs;
        self.used[N - 1] |= xs >> left << right;
        if self.always & !chosen != 0 && xs != 0 {
            let pair = |x: usize| 1 << x | 1 << ((x as i32 - offset) as usize ^ self.mirror);
            self.always &= chosen | set::ranks(xs).take(3).fold(u64::MAX, |all, x| all & pair(x));
        }
        xs != 0
    }
}
