//! Seeded grids, near misses, and a naive reference that shares no code with the library.

#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::HashSet;

use fastrand::Rng;
use gridcheck::{Checker, Rules, Simd};

/// A rule set with the symbols 1 to `order`, and 0 for a blank.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub order: usize,
    pub boxes: Option<(usize, usize)>,
    pub diagonals: bool,
    pub partial: bool,
}

impl Kind {
    pub fn latin(order: usize) -> Self {
        Self { order, boxes: None, diagonals: false, partial: false }
    }

    pub fn sudoku(rows: usize, columns: usize) -> Self {
        Self { boxes: Some((rows, columns)), ..Self::latin(rows * columns) }
    }

    pub fn rules(self) -> Rules {
        let mut rules = Rules::latin(self.order);
        if let Some((rows, columns)) = self.boxes {
            rules = rules.boxes(rows, columns);
        }
        if self.diagonals {
            rules = rules.diagonals();
        }
        if self.partial { rules.partial() } else { rules }
    }

    /// The units that the cell at `index` lies in, each as a kind and a number.
    pub fn units_of(self, index: usize) -> Vec<(u8, usize)> {
        let (row, column) = (index / self.order, index % self.order);
        let mut units = vec![(0, row), (1, column)];
        units.extend(self.boxes.map(|(r, c)| (2, row / r * self.order + column / c)));
        units.extend((self.diagonals && row == column).then_some((3, 0)));
        units.extend((self.diagonals && row + column + 1 == self.order).then_some((3, 1)));
        units
    }

    pub fn accepts(self, cells: &[i64]) -> bool {
        let mut seen = HashSet::new();
        cells.iter().enumerate().all(|(index, &cell)| {
            (cell == 0 && self.partial)
                || (1..=self.order as i64).contains(&cell)
                    && self.units_of(index).into_iter().all(|unit| seen.insert((unit, cell)))
        })
    }

    /// A valid grid, but for the diagonals: those hold only without boxes, at orders prime to 6.
    pub fn grid(self, rng: &mut Rng) -> Vec<i64> {
        let order = self.order;
        let (height, width) = self.boxes.unwrap_or((1, order));
        let symbols = shuffled(order, rng);
        let mut lines = |groups: usize, size: usize| -> Vec<usize> {
            let groups = shuffled(groups, rng).into_iter();
            groups
                .flat_map(|g| shuffled(size, rng).into_iter().map(move |i| g * size + i))
                .collect()
        };
        let (rows, columns) = (lines(width, height), lines(height, width));
        let rank = |index: usize| {
            let (row, column) = (index / order, index % order);
            if self.diagonals && self.boxes.is_none() && order % 2 == 1 {
                return (2 * row + column) % order;
            }
            (rows[row] % height * width + rows[row] / height + columns[column]) % order
        };
        let mut cells: Vec<i64> = (0..order * order).map(|i| symbols[rank(i)] as i64 + 1).collect();
        if self.partial {
            let keep = rng.f32();
            cells.iter_mut().filter(|_| rng.f32() > keep).for_each(|cell| *cell = 0);
        }
        cells
    }

    /// A valid grid, or one with a small change that breaks as few units as it can.
    pub fn near_miss(self, rng: &mut Rng) -> Vec<i64> {
        let order = self.order;
        let mut cells = self.grid(rng);
        // The edges are where a kernel is likeliest to skip a cell.
        let mut line = || [0, order - 1, rng.usize(..order), rng.usize(..order)][rng.usize(..4)];
        let (a, b, c) = (line(), line(), line());
        let cell = a * order + b;
        match rng.usize(..10) {
            0 => cells.swap(cell, a * order + c),
            1 => cells.swap(cell, c * order + b),
            2 => (0..order).for_each(|k| cells.swap(a * order + k, b * order + k)),
            3 => (0..order).for_each(|k| cells.swap(k * order + a, k * order + b)),
            4 => cells[cell] = rng.i64(0..=order as i64 + 1),
            5 => cells[cell] += [8, 16, 32, 64, 128, 256, -256, 1 << 16, 1 << 32][rng.usize(..9)],
            6 => {
                let (old, new) = (cells[cell], [0, order as i64 + 1][rng.usize(..2)]);
                cells.iter_mut().filter(|cell| **cell == old).for_each(|cell| *cell = new);
            }
            _ => {}
        }
        cells
    }
}

pub fn shuffled(len: usize, rng: &mut Rng) -> Vec<usize> {
    let mut items: Vec<usize> = (0..len).collect();
    rng.shuffle(&mut items);
    items
}

/// A checker on each back end that this CPU has.
pub fn backends(rules: Rules) -> Vec<Checker> {
    let checker = Checker::new(rules).unwrap();
    let all = [Simd::Scalar, Simd::Avx2, Simd::Avx512, Simd::Neon].into_iter();
    all.filter_map(|simd| Some(checker.clone().with_simd(simd)).filter(|c| c.simd() == simd))
        .collect()
}
