//! Sums that follow from the given ones.
//!
//! A unit holds each symbol once, so an *area* of whole units has a known total. Taking away the
//! cages that lie in it leaves a sum of the cells left over, or of those that stick out:
//!
//! ```text
//! row 1   a a b b b c c c d     a + b + c + d = 45 + r2c9,
//! row 2   . . . . . . . . d     which gives r2c9, and r1c9 too.
//! ```

use super::model::tune;
use super::sum::Equation;
use crate::Unit;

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
    if tune("SHOW", 0) > 0 {
        let mut h = [0; 20];
        for e in &found {
            h[e.added.len() + e.subtracted.len()] += 1;
        }
        eprintln!("{h:?}");
    }
    found
}

/// Lists of units that do not overlap. Each start of a list is an area.
fn areas(order: usize, kind: Unit, units: &[&[usize]]) -> Vec<Vec<usize>> {
    let count = units.len();
    match kind {
        Unit::Row | Unit::Column => {
            (0..count).map(|start| (start..count.min(start + 12)).collect()).collect()
        }
        Unit::Box | Unit::Region => {
            let mut owner = vec![0; order * order];
            for (index, cells) in units.iter().enumerate() {
                cells.iter().for_each(|&cell| owner[cell] = index);
            }
            let mut touching = vec![0u64; count];
            for cell in 0..order * order {
                let right = (cell % order + 1 < order).then_some(cell + 1);
                let below = (cell + order < order * order).then_some(cell + order);
                for other in right.into_iter().chain(below) {
                    touching[owner[cell]] |= 1 << owner[other];
                    touching[owner[other]] |= 1 << owner[cell];
                }
            }
            let mut all = Vec::from_iter((0..count).map(|u| 1u64 << u));
            let mut layer = all.clone();
            for _ in 1..tune("BOXES", 2) {
                let mut next = Vec::new();
                for &s in &layer {
                    let near = super::set::ranks(s).fold(0, |n, u| n | touching[u]) & !s;
                    next.extend(super::set::ranks(near).map(|u| s | 1 << u));
                }
                next.sort_unstable();
                next.dedup();
                all.extend(&next);
                layer = next;
            }
            all.into_iter().map(|s| super::set::ranks(s).collect()).collect()
        }
        Unit::Diagonal
        | Unit::Window
        | Unit::Disjoint
        | Unit::BrokenDiagonal
        | Unit::Knight
        | Unit::King => (0..count).map(|unit| vec![unit]).collect(),
    }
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

    fn equations(&self) -> impl Iterator<Item = Equation> {
        let innies = self.equation(|_, outside| outside == 0, tune("IN", 6));
        let outies = self.equation(|_, _| true, tune("OUT", 6));
        let fewest = self.equation(|inside, outside| outside < inside, tune("MIX", 6));
        [innies, outies, fewest].into_iter().flatten()
    }

    /// What is left of the total once some cages are taken away. `is_taken` chooses those,
    /// by how many of their cells lie inside and outside.
    fn equation(&self, is_taken: fn(usize, usize) -> bool, limit: usize) -> Option<Equation> {
        let touched = || {
            let cages =
                self.cages.list.iter().zip(&self.overlaps).filter(|(_, inside)| **inside > 0);
            cages.map(|(cage, &inside)| (cage, inside, cage.added.len() - inside))
        };
        let left = |(_, inside, outside)| if is_taken(inside, outside) { outside } else { inside };
        let length = self.loose.len() + touched().map(left).sum::<usize>();
        if length > limit {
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
        // Of an equation's two forms, one is chosen, so that copies can be told.
        Some(match added < subtracted {
            true => Equation { added: subtracted, subtracted: added, total: -total },
            false => Equation { added, subtracted, total },
        })
    }
}
