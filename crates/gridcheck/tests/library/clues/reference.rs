//! A plain reading of each kind of clue, and random clues. It shares no code with the library.

use std::collections::BTreeSet;

use fastrand::Rng;

pub const KINDS: [&str; 12] = [
    "cage",
    "sum",
    "product",
    "difference",
    "quotient",
    "less",
    "skyscraper",
    "arrow",
    "renban",
    "whisper",
    "distinct",
    "among",
];

#[derive(Clone, Debug)]
pub struct Plain {
    pub kind: &'static str,
    pub numbers: Vec<i64>,
    /// Row-major indexes.
    pub cells: Vec<usize>,
}

impl Plain {
    pub fn holds(&self, grid: &[i64]) -> bool {
        let values = || self.cells.iter().map(|&cell| grid[cell]);
        let pairs = || values().zip(values().skip(1));
        let are_distinct = || BTreeSet::from_iter(values()).len() == self.cells.len();
        let number = self.numbers.first().copied().unwrap_or(0);
        match self.kind {
            "cage" => values().sum::<i64>() == number && are_distinct(),
            "sum" => values().sum::<i64>() == number,
            "product" => values().product::<i64>() == number,
            "difference" => pairs().all(|(a, b)| (a - b).abs() == number),
            "quotient" => pairs().all(|(a, b)| a == number * b || b == number * a),
            "less" => pairs().all(|(a, b)| a < b),
            "skyscraper" => seen(&Vec::from_iter(values())) == number,
            "arrow" => values().skip(1).sum::<i64>() == grid[self.cells[0]],
            "renban" => {
                let least = values().min().unwrap();
                (least..).take(self.cells.len()).all(|wanted| values().any(|value| value == wanted))
            }
            "whisper" => pairs().all(|(a, b)| (a - b).abs() >= number),
            "distinct" => are_distinct(),
            "among" => values().all(|value| self.numbers.contains(&value)),
            other => unreachable!("{other}"),
        }
    }

    pub fn text(&self, order: usize) -> String {
        let numbers = self.numbers.iter().map(|number| format!(" {number}"));
        let cells =
            self.cells.iter().map(|cell| format!(" r{}c{}", cell / order + 1, cell % order + 1));
        numbers.chain(cells).fold(self.kind.to_owned(), |text, word| text + &word)
    }

    /// A clue that the grid keeps, unless none turns up in a few tries.
    pub fn kept_by(kind: &'static str, grid: &[i64], rng: &mut Rng) -> Self {
        let mut tries = std::iter::repeat_with(|| Self::near(kind, grid, rng));
        let kept = tries.by_ref().take(50).find(|clue| clue.holds(grid));
        kept.or_else(|| tries.next()).unwrap()
    }

    /// A clue on random cells, with numbers that suit the grid.
    pub fn near(kind: &'static str, grid: &[i64], rng: &mut Rng) -> Self {
        let order = grid.len().isqrt();
        let count = match kind {
            "difference" | "quotient" => 2,
            "less" | "whisper" | "arrow" => rng.usize(2..=order + 1),
            "skyscraper" if rng.bool() => order,
            _ => rng.usize(1..=2 * order),
        };
        let line = rng.usize(..order);
        let mut cells = match rng.usize(..4) {
            0 => Vec::from_iter((0..order).map(|column| line * order + column)),
            1 => Vec::from_iter((0..order).map(|row| row * order + line)),
            _ => Vec::from_iter(0..grid.len()),
        };
        rng.shuffle(&mut cells);
        cells.truncate(count);
        Self::on(kind, cells, grid, rng)
    }

    /// A clue on these cells, with numbers that suit the grid.
    pub fn on(kind: &'static str, cells: Vec<usize>, grid: &[i64], rng: &mut Rng) -> Self {
        let values = Vec::from_iter(cells.iter().map(|&cell| grid[cell]));
        let gaps = values.windows(2).map(|pair| (pair[0] - pair[1]).abs());
        let numbers = match kind {
            "cage" | "sum" => vec![values.iter().sum()],
            "product" => vec![values.iter().product()],
            "difference" | "whisper" => Vec::from_iter(gaps.min()),
            "quotient" => vec![rng.i64(-3..=5)],
            "skyscraper" => vec![seen(&values)],
            "among" => values.iter().copied().chain([rng.i64(-3..=6)]).collect(),
            _ => Vec::new(),
        };
        Self { kind, numbers, cells }
    }
}

fn seen(heights: &[i64]) -> i64 {
    let is_seen = |&index: &usize| heights[..index].iter().all(|&other| other < heights[index]);
    (0..heights.len()).filter(is_seen).count() as i64
}

/// Every square of the symbols from `first`, in which no two cells that `clash` are equal.
pub fn squares(order: usize, first: i64, clash: impl Fn(usize, usize) -> bool) -> Vec<Vec<i64>> {
    let mut grids = vec![Vec::new()];
    for cell in 0..order * order {
        let in_line = |other: usize| other / order == cell / order || other % order == cell % order;
        let peers = Vec::from_iter((0..cell).filter(|&other| in_line(other) || clash(other, cell)));
        let mut longer = Vec::new();
        for grid in &grids {
            for symbol in first..first + order as i64 {
                if peers.iter().all(|&peer| grid.get(peer) != Some(&symbol)) {
                    longer.push([&grid[..], &[symbol]].concat());
                }
            }
        }
        grids = longer;
    }
    grids
}
