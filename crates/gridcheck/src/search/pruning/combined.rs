//! Long sums that are added up, because together they leave less room than each does alone.
//!
//! Three cells of a box come to 24 at most. But if three diagonals of a little killer cross that
//! box, their seven cells there come to 42 at most, and not to 24 + 17 + 17.

use super::sum::{Equation, Sum};
use crate::Unit;

/// Shorter sums are pruned well enough on their own.
const MIN_CELLS: usize = 4;
/// The most sums that are looked at, since the work grows with the square of their number.
const MAX_SUMS: usize = 48;

/// Sums of several of `crossing`, which come close to the least or the most that they can be.
pub(super) fn sums(order: usize, units: &[(Unit, Vec<usize>)], crossing: &[&Equation]) -> Vec<Sum> {
    let is_long = |sum: &&Equation| sum.subtracted.is_empty() && sum.added.len() >= MIN_CELLS;
    let long = Vec::from_iter(crossing.iter().copied().filter(is_long).take(MAX_SUMS));
    let mut found = Vec::new();
    if long.len() < 2 {
        return found;
    }
    // The units of each of these kinds cover the grid once.
    for kind in [Unit::Row, Unit::Column, Unit::Box, Unit::Region] {
        let units = units.iter().filter(|(own, _)| *own == kind).map(|(_, cells)| &cells[..]);
        let units = Vec::from_iter(units);
        if !units.is_empty() {
            for is_high in [false, true] {
                found.extend(tightest(Pile::new(order, &units, is_high), long.clone()));
            }
        }
    }
    found
}

/// Starts from all the sums, and drops them one by one, each time the one that leaves the least
/// room. Returns the best choice on the way, if that is tight enough to rule something out.
fn tightest(mut pile: Pile, mut sums: Vec<&Equation>) -> Option<Sum> {
    sums.iter().for_each(|sum| pile.add(sum));
    let (mut best, mut least_room) = (None, pile.order as i32);
    while sums.len() >= 2 {
        if pile.room < least_room {
            (best, least_room) = (Some(pile.to_sum()), pile.room);
        }
        let room_without = |&index: &usize| {
            pile.remove(sums[index]);
            let room = pile.room;
            pile.add(sums[index]);
            room
        };
        let index = (0..sums.len()).min_by_key(room_without)?;
        pile.remove(sums.swap_remove(index));
    }
    best
}

/// Some sums on top of each other. A cell that is in three of them lies in three *levels*. The
/// cells of one level and one unit all differ, which bounds their total.
struct Pile<'a> {
    order: usize,
    units: &'a [&'a [usize]],
    unit_of: Vec<usize>,
    /// Whether the total is compared with the most that it can be, or with the least.
    is_high: bool,
    /// How many of the sums each cell is in.
    depths: Vec<usize>,
    /// How many cells each unit has in each level.
    sizes: Vec<[i32; MAX_SUMS]>,
    total: i32,
    /// How far the total is from its bound. Below 0, the sums contradict each other.
    room: i32,
}

impl<'a> Pile<'a> {
    fn new(order: usize, units: &'a [&'a [usize]], is_high: bool) -> Self {
        let mut unit_of = vec![0; order * order];
        for (unit, cells) in units.iter().enumerate() {
            cells.iter().for_each(|&cell| unit_of[cell] = unit);
        }
        let (depths, sizes) = (vec![0; order * order], vec![[0; MAX_SUMS]; units.len()]);
        Self { order, units, unit_of, is_high, depths, sizes, total: 0, room: 0 }
    }

    fn add(&mut self, sum: &Equation) {
        for &cell in &sum.added {
            let size = &mut self.sizes[self.unit_of[cell]][self.depths[cell]];
            let others = std::mem::replace(size, *size + 1);
            self.room += self.room_for_cell(others);
            self.depths[cell] += 1;
        }
        self.add_total(sum.total);
    }

    fn remove(&mut self, sum: &Equation) {
        for &cell in &sum.added {
            self.depths[cell] -= 1;
            let size = &mut self.sizes[self.unit_of[cell]][self.depths[cell]];
            *size -= 1;
            let others = *size;
            self.room -= self.room_for_cell(others);
        }
        self.add_total(-sum.total);
    }

    /// The others take the highest ranks, or the lowest, and this cell takes the next one.
    fn room_for_cell(&self, others: i32) -> i32 {
        if self.is_high { self.order as i32 - 1 - others } else { -others }
    }

    fn add_total(&mut self, total: i32) {
        self.total += total;
        self.room += if self.is_high { -total } else { total };
    }

    fn to_sum(&self) -> Sum {
        let mut groups = Vec::new();
        for (cells, sizes) in self.units.iter().zip(&self.sizes) {
            for level in (0..MAX_SUMS).take_while(|&level| sizes[level] > 0) {
                groups.push(
                    cells.iter().copied().filter(|&cell| self.depths[cell] > level).collect(),
                );
            }
        }
        Sum::of_groups(groups, self.total)
    }
}
