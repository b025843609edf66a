//! Prunes a sum: exactly while few of its cells are open, and by its bounds before that.

use std::ops::Range;

use super::board::{Board, DeadEnd, Outcome};
use super::combinations;
use super::fillings::{self, OpenCells};
use super::peers::Peers;
use crate::search::set;

/// Past this [`OpenCells::effort`], going through the fillings costs more than it saves.
const MAX_EFFORT: u32 = 25;

/// The ranks in the `added` cells, less those in the `subtracted` ones, come to `total`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    pub added: Vec<usize>,
    pub subtracted: Vec<usize>,
    pub total: i32,
}

impl Equation {
    pub fn cells(&self) -> Vec<usize> {
        [&self.added[..], &self.subtracted].concat()
    }

    /// If it adds up cells that all differ, the sets of symbols that they can hold, unless those
    /// are many.
    pub(super) fn sets_of_cage(&self, order: usize, peers: &Peers) -> Option<Vec<u64>> {
        let is_cage = self.subtracted.is_empty() && peers.are_distinct(&self.added);
        is_cage.then(|| combinations::with_total(order, self.added.len(), self.total))?
    }
}

/// Cells of one sign that are all peers of each other.
struct Group {
    cells: Range<usize>,
    sign: i32,
}

pub(super) struct Sum {
    /// The cells of each group in turn.
    pub cells: Vec<usize>,
    groups: Vec<Group>,
    total: i32,
}

impl Sum {
    pub fn new(equation: &Equation, peers: &Peers) -> Self {
        let mut sum = Self { cells: Vec::new(), groups: Vec::new(), total: equation.total };
        for (cells, sign) in [(&equation.added, 1), (&equation.subtracted, -1)] {
            let mut left = cells.clone();
            while !left.is_empty() {
                let start = sum.cells.len();
                left.retain(|&cell| {
                    let joins = peers.sees_all(cell, &sum.cells[start..]);
                    sum.cells.extend(joins.then_some(cell));
                    !joins
                });
                sum.groups.push(Group { cells: start..sum.cells.len(), sign });
            }
        }
        sum
    }

    /// The sum of some groups of peers. A cell that is in several groups counts for each. It is
    /// pruned as if it could hold a different symbol in each, which never rules out too much.
    pub fn of_groups(groups: Vec<Vec<usize>>, total: i32) -> Self {
        let mut sum = Self { cells: Vec::new(), groups: Vec::new(), total };
        for cells in groups {
            let start = sum.cells.len();
            sum.cells.extend(cells);
            sum.groups.push(Group { cells: start..sum.cells.len(), sign: 1 });
        }
        sum
    }

    pub fn prune(&self, board: &mut Board) -> Outcome {
        let (mut rest, mut open) = (self.total, OpenCells::default());
        for group in &self.groups {
            for &cell in &self.cells[group.cells.clone()] {
                let candidates = board.get(cell);
                if set::is_single(candidates) {
                    rest -= group.sign * set::lowest(candidates) as i32;
                } else if !open.push(cell, group.sign, candidates) {
                    return self.prune_by_bounds(board);
                }
            }
        }
        if open.effort() <= MAX_EFFORT {
            fillings::prune(board, &open, rest)
        } else {
            self.prune_by_bounds(board)
        }
    }

    fn prune_by_bounds(&self, board: &mut Board) -> Outcome {
        board.charge(self.cells.len() / 2);
        // How far the sum must rise from the least it can be, and fall from the most.
        let (mut rise, mut fall) = (self.total, -self.total);
        for group in &self.groups {
            let (low, high) = extremes(board, &self.cells[group.cells.clone()])?;
            let (least, most) =
                if group.sign > 0 { (low.total, high.total) } else { (-high.total, -low.total) };
            rise -= least;
            fall += most;
        }
        if rise.min(fall) < 0 {
            return Err(DeadEnd);
        }
        if rise.min(fall) >= board.order() as i32 - 1 {
            return Ok(());
        }
        for group in &self.groups {
            let cells = &self.cells[group.cells.clone()];
            let (low, high) = extremes(board, cells)?;
            let (up, down) = if group.sign > 0 { (rise, fall) } else { (fall, rise) };
            for &cell in cells {
                let candidates = board.get(cell);
                let own_low = set::lowest(candidates) as i32 + low.crowding;
                let own_high = set::highest(candidates) as i32 - high.crowding;
                let top = own_low.min(set::highest(low.ranks) as i32) + up;
                let bottom = own_high.max(set::lowest(high.ranks) as i32) - down;
                board.keep(cell, !set::shift(u64::MAX, top + 1) & u64::MAX << bottom.max(0))?;
            }
        }
        Ok(())
    }
}

/// The lowest, or the highest, ranks that a group can hold without a repeat.
#[derive(Default)]
struct Extreme {
    ranks: u64,
    total: i32,
    /// How far the total is from what it would be if ranks could repeat.
    crowding: i32,
}

impl Extreme {
    /// Counts a cell that would take the rank `wanted`, and has to take `rank`.
    #[inline]
    fn take(&mut self, rank: usize, wanted: usize) {
        self.ranks |= 1 << rank;
        self.total += rank as i32;
        self.crowding += rank.abs_diff(wanted) as i32;
    }
}

/// Each cell takes the nearest free rank from its own lowest up, and from its own highest down.
/// The order of the cells makes no difference to the ranks that are taken.
#[inline]
fn extremes(board: &Board, cells: &[usize]) -> Result<(Extreme, Extreme), DeadEnd> {
    let union = board.union(cells);
    let (mut low, mut high) = (Extreme::default(), Extreme::default());
    for &cell in cells {
        let (lowest, highest) = (set::lowest(board.get(cell)), set::highest(board.get(cell)));
        let free_above = union & !low.ranks & u64::MAX << lowest;
        let free_below = union & !high.ranks & set::first(highest + 1);
        if free_above == 0 || free_below == 0 {
            return Err(DeadEnd);
        }
        low.take(set::lowest(free_above), lowest);
        high.take(set::highest(free_below), highest);
    }
    Ok((low, high))
}
