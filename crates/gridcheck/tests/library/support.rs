//! Seeded grids, near misses, and a naive reference that shares no code with the library.

use std::collections::HashSet;

use fastrand::Rng;
use gridcheck::{Checker, Requirement, Rules, Simd};

/// A rule set with the symbols 1 to `order`, and 0 for a blank.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub order: usize,
    pub boxes: Option<(usize, usize)>,
    pub diagonals: bool,
    pub partial: bool,
    /// Only those that add units.
    pub required: &'static [Requirement],
    /// A label for each cell, or nothing.
    pub regions: &'static [u8],
}

impl Kind {
    pub fn latin(order: usize) -> Self {
        Self { order, boxes: None, diagonals: false, partial: false, required: &[], regions: &[] }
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
        if !self.regions.is_empty() {
            rules = rules.regions(self.regions);
        }
        rules = self.required.iter().copied().fold(rules, Rules::require);
        if self.partial { rules.partial() } else { rules }
    }

    /// The units that the cell at `index` lies in, each as a kind and a number.
    pub fn units_of(self, index: usize) -> Vec<(u8, usize)> {
        let (row, column) = (index / self.order, index % self.order);
        let mut units = vec![(0, row), (1, column)];
        units.extend(self.boxes.map(|(r, c)| (2, row / r * self.order + column / c)));
        units.extend((self.diagonals && row == column).then_some((3, 0)));
        units.extend((self.diagonals && row + column + 1 == self.order).then_some((3, 1)));
        units.extend(self.regions.get(index).map(|&label| (4, label.into())));
        for requirement in self.required {
            let (order, side) = (self.order, self.order.isqrt());
            let pairs = |distances: &'static [(usize, usize)]| {
                let near = row.saturating_sub(2) * order..order.min(row + 3) * order;
                near.filter(move |other| {
                    distances
                        .contains(&(row.abs_diff(other / order), column.abs_diff(other % order)))
                })
                .map(move |other| (9, index.min(other) * order * order + index.max(other)))
            };
            match (requirement, self.boxes) {
                (Requirement::Windows, _) => units.extend(
                    (row % (side + 1) != 0 && column % (side + 1) != 0)
                        .then_some((5, row / (side + 1) * side + column / (side + 1))),
                ),
                (Requirement::Disjoint, Some((r, c))) => units.push((6, row % r * c + column % c)),
                (Requirement::Pandiagonal, _) => {
                    units.extend([(7, (row + column) % order), (8, (order + row - column) % order)])
                }
                (Requirement::AntiKnight, _) => units.extend(pairs(&[(1, 2), (2, 1)])),
                (Requirement::AntiKing, _) => units.extend(pairs(&[(1, 1)])),
                _ => unreachable!(),
            }
        }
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

    /// Counts to two by brute force.
    pub fn solutions(self, puzzle: &[i64]) -> usize {
        if !(Self { partial: true, ..self }).accepts(puzzle) {
            return 0;
        }
        let units: Vec<_> = (0..puzzle.len()).map(|index| self.units_of(index)).collect();
        let shares = |a: usize, b: usize| units[a].iter().any(|unit| units[b].contains(unit));
        let peers = |cell| Vec::from_iter((0..puzzle.len()).filter(|&other| shares(cell, other)));
        self.complete(&mut puzzle.to_vec(), &Vec::from_iter((0..puzzle.len()).map(peers)))
    }

    fn complete(self, cells: &mut [i64], peers: &[Vec<usize>]) -> usize {
        let Some(index) = cells.iter().position(|&cell| cell == 0) else { return 1 };
        let mut count = 0;
        for symbol in 1..=self.order as i64 {
            if count < 2 && peers[index].iter().all(|&peer| cells[peer] != symbol) {
                cells[index] = symbol;
                count += self.complete(cells, peers);
                cells[index] = 0;
            }
        }
        count.min(2)
    }

    /// A valid grid, but for the requirements and regions, and for the diagonals: those hold only without boxes, at orders prime to 6.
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

/// Lists all valid grids, by adding one row at a time to those that a partial checker accepts.
pub fn enumerate(whole: &Checker, partial: &Checker) -> Vec<Vec<u8>> {
    let order = whole.order();
    let digits =
        |code: usize| (0..order).map(move |k| (code / order.pow(k as u32) % order) as u8 + 1);
    let mut rows: Vec<Vec<u8>> =
        (0..order.pow(order as u32)).map(|c| digits(c).collect()).collect();
    let mut grids = vec![vec![0; order * order]];
    for row in 0..order {
        let checker = if row + 1 == order { whole } else { partial };
        let mut next = Vec::new();
        let mut verdicts = vec![false; rows.len()];
        for grid in &grids {
            let mut batch = grid.repeat(rows.len());
            for (cells, candidate) in batch.chunks_mut(order * order).zip(&rows) {
                cells[row * order..][..order].copy_from_slice(candidate);
            }
            checker.check_batch(&batch, &mut verdicts).unwrap();
            let accepted = batch.chunks(order * order).zip(&verdicts).filter(|(_, valid)| **valid);
            next.extend(accepted.map(|(cells, _)| cells.to_vec()));
        }
        grids = next;
        if row == 0 {
            rows = grids.iter().map(|grid| grid[..order].to_vec()).collect();
        }
    }
    grids
}
