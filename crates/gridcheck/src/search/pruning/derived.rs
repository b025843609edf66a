//! Sums that follow from the given ones.
//!
//! A unit holds each symbol once, so an *area* of whole units has a known total. Taking away the
//! cages that lie in it leaves a sum of the cells left over, or of those that stick out:
//!
//! ```text
//! row 1   a a b b b c c c d     a + b + c + d = 45 + r2c9,
//! row 2   . . . . . . . . d     which gives r2c9, and r1c9 too.
//! ```

use super::sum::Equation;
use crate::Unit;
use crate::search::set;

/// A longer sum seldom rules out enough to pay for its pruning.
const MAX_CELLS: usize = 6;
/// The most rows, or columns, in an area. It keeps large orders from being slow to start.
const MAX_LINES: usize = 12;

/// Short equations that follow from the units and the given ones.
pub(super) fn equations(
    order: usize,
    units: &[(Unit, Vec<usize>)],
    given: &[Equation],
) -> Vec<Equation> {
    let cages = Cages::new(order, given);
    if cages.list.is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for same_kind in units.chunk_by(|one, other| one.0 == other.0) {
        let whole = same_kind.iter().map(|(_, cells)| &cells[..]);
        let whole = Vec::from_iter(whole.filter(|cells| cells.len() == order));
        for members in areas(order, same_kind[0].0, &whole) {
            let mut area = Area::new(&cages);
            for unit in members {
                area.add(whole[unit]);
                found.extend(area.equations());
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// Lists of units that do not overlap. The first unit of a list is an area, as are the first two,
/// and so on.
fn areas(order: usize, kind: Unit, units: &[&[usize]]) -> Vec<Vec<usize>> {
    let count = units.len();
    let alone = (0..count).map(|unit| vec![unit]);
    match kind {
        Unit::Row | Unit::Column => {
            (0..count).map(|start| (start..count.min(start + MAX_LINES)).collect()).collect()
        }
        Unit::Box | Unit::Region => alone.chain(touching_pairs(order, units)).collect(),
        Unit::Diagonal | Unit::Window | Unit::Disjoint | Unit::BrokenDiagonal => alone.collect(),
        Unit::Knight | Unit::King => Vec::new(),
    }
}

/// Each two units that share an edge. Between them, the units cover the grid once.
fn touching_pairs(order: usize, units: &[&[usize]]) -> Vec<Vec<usize>> {
    let mut owners = vec![0; order * order];
    for (unit, cells) in units.iter().enumerate() {
        cells.iter().for_each(|&cell| owners[cell] = unit);
    }
    // Each unit has a set of the later units that it touches.
    let mut later = vec![0u64; units.len()];
    for (cell, &unit) in owners.iter().enumerate() {
        let right = owners.get(cell + 1).filter(|_| cell % order + 1 < order);
        for &other in right.into_iter().chain(owners.get(cell + order)) {
            later[unit.min(other)] |= u64::from(unit != other) << unit.max(other);
        }
    }
    let pairs = |unit: usize| set::ranks(later[unit]).map(move |other| vec![unit, other]);
    (0..units.len()).flat_map(pairs).collect()
}

/// Plain sums that do not overlap.
struct Cages<'a> {
    order: usize,
    list: Vec<&'a Equation>,
    /// The index in `list` of each cell's cage.
    owners: Vec<Option<usize>>,
}

impl<'a> Cages<'a> {
    fn new(order: usize, given: &'a [Equation]) -> Self {
        let mut cages = Self { order, list: Vec::new(), owners: vec![None; order * order] };
        for sum in given.iter().filter(|sum| sum.subtracted.is_empty()) {
            if sum.added.iter().all(|&cell| cages.owners[cell].is_none()) {
                sum.added.iter().for_each(|&cell| cages.owners[cell] = Some(cages.list.len()));
                cages.list.push(sum);
            }
        }
        cages
    }
}

/// Some whole units, and how the cages lie across them.
struct Area<'a> {
    cages: &'a Cages<'a>,
    is_inside: Vec<bool>,
    /// How many cells of each cage lie inside.
    overlaps: Vec<usize>,
    /// The cells inside that are in no cage.
    loose: Vec<usize>,
    total: i32,
}

impl<'a> Area<'a> {
    fn new(cages: &'a Cages<'a>) -> Self {
        let is_inside = vec![false; cages.owners.len()];
        Self { cages, is_inside, overlaps: vec![0; cages.list.len()], loose: Vec::new(), total: 0 }
    }

    fn add(&mut self, unit: &[usize]) {
        self.total += (self.cages.order * (self.cages.order - 1) / 2) as i32;
        for &cell in unit {
            self.is_inside[cell] = true;
            match self.cages.owners[cell] {
                Some(cage) => self.overlaps[cage] += 1,
                None => self.loose.push(cell),
            }
        }
    }

    /// The sums of the cells left over inside, of those that stick out, and of whichever are
    /// fewer for each cage.
    fn equations(&self) -> impl Iterator<Item = Equation> {
        let left_over = self.equation(|_, outside| outside == 0);
        let sticking_out = self.equation(|_, _| true);
        let fewest = self.equation(|inside, outside| outside < inside);
        [left_over, sticking_out, fewest].into_iter().flatten()
    }

    /// What is left of the total once some cages are taken away. `is_taken` chooses those,
    /// by how many of their cells lie inside and outside.
    fn equation(&self, is_taken: fn(usize, usize) -> bool) -> Option<Equation> {
        let touched = || {
            let cages =
                self.cages.list.iter().zip(&self.overlaps).filter(|(_, inside)| **inside > 0);
            cages.map(|(cage, &inside)| (cage, inside, cage.added.len() - inside))
        };
        let left = |(_, inside, outside)| if is_taken(inside, outside) { outside } else { inside };
        let length = self.loose.len() + touched().map(left).sum::<usize>();
        if length > MAX_CELLS {
            return None;
        }
        let (mut added, mut subtracted, mut total) = (self.loose.clone(), Vec::new(), self.total);
        for (cage, inside, outside) in touched() {
            if is_taken(inside, outside) {
                total -= cage.total;
                subtracted.extend(cage.added.iter().filter(|&&cell| !self.is_inside[cell]));
            } else {
                added.extend(cage.added.iter().filter(|&&cell| self.is_inside[cell]));
            }
        }
        added.sort_unstable();
        subtracted.sort_unstable();
        // Of an equation's two forms, one is chosen, so that a copy compares equal.
        Some(match added < subtracted {
            true => Equation { added: subtracted, subtracted: added, total: -total },
            false => Equation { added, subtracted, total },
        })
    }
}
