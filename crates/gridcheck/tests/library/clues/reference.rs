//! A plain reading of each kind of clue, and random clues. It takes nothing from the library but
//! the list of kinds, so that a kind which is missing here fails every test.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::Clue;

#[derive(Clone, Debug)]
pub struct Plain {
    pub kind: &'static str,
    pub numbers: Vec<i64>,
    /// Row-major indexes. Those of `equal` are in its parts.
    pub cells: Vec<usize>,
    /// The clues of `not` and `or`, or the groups of `equal`.
    pub parts: Vec<Plain>,
    /// The lowest and the highest symbol.
    pub ends: [i64; 2],
}

/// The kinds that are made of other clues.
const COMPOUND: [&str; 2] = ["not", "or"];

impl Plain {
    pub fn holds(&self, grid: &[i64]) -> bool {
        let values = || self.cells.iter().map(|&cell| grid[cell]);
        let pairs = || values().zip(values().skip(1));
        let are_distinct = || BTreeSet::from_iter(values()).len() == self.cells.len();
        let number = self.numbers.first().copied().unwrap_or(0);
        let count = self.cells.len();
        let at = |index: usize| grid[self.cells[index]];
        let others = |head: usize| (0..count).filter(move |&index| index != head).map(at);
        match self.kind {
            "cage" => values().sum::<i64>() == number && are_distinct(),
            "sum" => values().sum::<i64>() == number,
            "product" => values().product::<i64>() == number,
            "difference" => (0..count).any(|head| at(head) == number + others(head).sum::<i64>()),
            "quotient" => (0..count).any(|head| at(head) == number * others(head).product::<i64>()),
            "less" => pairs().all(|(a, b)| a < b),
            "skyscraper" => seen(&Vec::from_iter(values())) == number,
            "arrow" => others(0).sum::<i64>() == at(0),
            "renban" => {
                let least = values().min().unwrap();
                (least..).take(count).all(|wanted| values().any(|value| value == wanted))
            }
            "whisper" => pairs().all(|(a, b)| (a - b).abs() >= number),
            "distinct" => are_distinct(),
            "among" => values().all(|value| self.numbers.contains(&value)),
            "equal" => {
                self.parts.iter().all(|group| group.total(grid) == self.parts[0].total(grid))
            }
            "sandwich" => filling(&Vec::from_iter(values()), self.ends) == Some(number),
            "xsum" => x_sum(&Vec::from_iter(values())) == Some(number),
            "between" => {
                let (a, b) = (at(0), at(count - 1));
                (1..count - 1).map(at).all(|value| a.min(b) < value && value < a.max(b))
            }
            "contains" => self.numbers.iter().all(|&wanted| {
                let listed = self.numbers.iter().filter(|&&own| own == wanted).count();
                values().filter(|&value| value == wanted).count() >= listed
            }),
            "modular" => (0..count).all(|later| {
                let mut near = (0..later).filter(|earlier| ((later - earlier) as i64) < number);
                near.all(|earlier| (at(later) - at(earlier)) % number != 0)
            }),
            "not" => !self.parts[0].holds(grid),
            "or" => self.parts.iter().any(|part| part.holds(grid)),
            other => panic!("the kind {other} has no plain reading here"),
        }
    }

    fn total(&self, grid: &[i64]) -> i64 {
        self.cells.iter().map(|&cell| grid[cell]).sum()
    }

    pub fn text(&self, order: usize) -> String {
        let parts = Vec::from_iter(self.parts.iter().map(|part| part.text(order)));
        let numbers = self.numbers.iter().map(|number| format!(" {number}"));
        let cells =
            self.cells.iter().map(|cell| format!(" r{}c{}", cell / order + 1, cell % order + 1));
        match self.kind {
            "equal" => format!("equal{}", parts.join(" =")),
            "not" => format!("not {}", parts[0]),
            "or" => parts.join(" or "),
            kind => numbers.chain(cells).fold(kind.to_owned(), |text, word| text + &word),
        }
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
            "difference" | "quotient" if rng.bool() => 2,
            "skyscraper" | "sandwich" | "xsum" if rng.bool() => order,
            "between" => rng.usize(3..=order + 1),
            "cage" | "sum" | "product" | "skyscraper" | "renban" | "distinct" | "among"
            | "contains" => rng.usize(1..=2 * order),
            _ => rng.usize(2..=order + 1),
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

    /// A clue on these cells, with numbers that suit the grid. The parts of `not` and `or` are of
    /// random kinds, and may lie elsewhere.
    pub fn on(kind: &'static str, mut cells: Vec<usize>, grid: &[i64], rng: &mut Rng) -> Self {
        if kind == "whisper" && cells.len() >= 3 && rng.bool() {
            cells.push(cells[0]);
        }
        let ends = [grid.iter().min(), grid.iter().max()].map(|end| *end.unwrap());
        let values = Vec::from_iter(cells.iter().map(|&cell| grid[cell]));
        let (total, any) = (values.iter().sum::<i64>(), values[rng.usize(..values.len())]);
        let gaps = values.windows(2).map(|pair| (pair[0] - pair[1]).abs());
        let numbers = match kind {
            "cage" | "sum" => vec![total],
            "product" => vec![values.iter().product()],
            "difference" => vec![2 * any - total],
            "whisper" => Vec::from_iter(gaps.min()),
            "quotient" => vec![rng.i64(-3..=5)],
            "skyscraper" => vec![seen(&values)],
            "among" => values.iter().copied().chain([rng.i64(-3..=6)]).collect(),
            "sandwich" => vec![filling(&values, ends).unwrap_or(0)],
            "xsum" => vec![x_sum(&values).unwrap_or(total)],
            "contains" => values[1..].iter().copied().filter(|_| rng.bool()).chain([any]).collect(),
            "modular" => vec![rng.i64(0..=5)],
            _ => Vec::new(),
        };
        let parts = match kind {
            "equal" => {
                Vec::from_iter((0..rng.usize(2..=3)).map(|_| Self::group(&cells, ends, rng)))
            }
            "not" => vec![Self::part(&COMPOUND, grid, rng)],
            "or" => Vec::from_iter((0..rng.usize(2..=3)).map(|_| Self::part(&["or"], grid, rng))),
            _ => Vec::new(),
        };
        cells.retain(|_| parts.is_empty());
        Self { kind, numbers, cells, parts, ends }
    }

    /// Some of the cells, which other groups may have too.
    fn group(cells: &[usize], ends: [i64; 2], rng: &mut Rng) -> Self {
        let count = rng.usize(1..=cells.len().min(3));
        let cells = rng.choose_multiple(cells.iter().copied(), count);
        Self { kind: "", numbers: Vec::new(), cells, parts: Vec::new(), ends }
    }

    /// A clue of any kind but these. Its cells are few, so that it often holds and often does not.
    fn part(but: &[&str], grid: &[i64], rng: &mut Rng) -> Self {
        let kinds = Vec::from_iter(Clue::KINDS.iter().filter(|kind| !but.contains(kind)));
        let kind = *kinds[rng.usize(..kinds.len())];
        let count = rng.usize(if kind == "between" { 3 } else { 2 }..=4);
        let mut cells = rng.choose_multiple(0..grid.len(), count);
        rng.shuffle(&mut cells);
        Self::on(kind, cells, grid, rng)
    }
}

fn seen(heights: &[i64]) -> i64 {
    let is_seen = |&index: &usize| {
        heights[index] > 0 && heights[..index].iter().all(|&other| other < heights[index])
    };
    (0..heights.len()).filter(is_seen).count() as i64
}

/// The sum of a sandwich, if it has each of its ends once.
fn filling(values: &[i64], ends: [i64; 2]) -> Option<i64> {
    let places = Vec::from_iter((0..values.len()).filter(|&index| ends.contains(&values[index])));
    let [one, other] = places[..] else { return None };
    (values[one] != values[other]).then(|| values[one + 1..other].iter().sum())
}

fn x_sum(values: &[i64]) -> Option<i64> {
    let count = usize::try_from(values[0]).ok().filter(|&count| count > 0)?;
    Some(values.get(..count)?.iter().sum())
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
