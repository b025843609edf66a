//! Puzzles, their disguises, and a comparison that tries every move of the cells.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridcheck::{Canonizer, Checker, Clue, UpTo};

use crate::support::{Kind, shuffled};

type Units = BTreeSet<Vec<usize>>;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub kind: Kind,
    pub cells: Vec<u8>,
    /// The text before each clue's cells, and their indexes.
    pub clues: Vec<(&'static str, Vec<usize>)>,
}

impl Puzzle {
    pub fn new(kind: Kind, cells: Vec<u8>) -> Self {
        Self { kind, cells, clues: Vec::new() }
    }

    pub fn key(&self, up_to: UpTo) -> Vec<u8> {
        let order = self.kind.order;
        let place = |cell: &usize| format!(" r{}c{}", cell / order + 1, cell % order + 1);
        let text = |(head, cells): &(&str, Vec<usize>)| {
            head.to_string() + &String::from_iter(cells.iter().map(place))
        };
        let clues = Clue::parse_list(self.clues.iter().map(text)).unwrap();
        let checker = Checker::new(self.kind.rules()).unwrap();
        let canonizer = Canonizer::new(&checker, up_to).unwrap().with_clues(&clues).unwrap();
        canonizer.key(&self.cells).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Each cell goes to `to[cell]`, with its region and its clues.
    pub fn moved(&self, to: &[usize]) -> Self {
        let carry = |values: &[u8]| {
            let mut moved = values.to_vec();
            values.iter().zip(to).for_each(|(&value, &place)| moved[place] = value);
            moved
        };
        let kind = Kind { regions: carry(self.kind.regions).leak(), ..self.kind };
        let mut clues = self.clues.clone();
        clues.iter_mut().flat_map(|clue| &mut clue.1).for_each(|cell| *cell = to[*cell]);
        Self { kind, cells: carry(&self.cells), clues }
    }

    pub fn renamed(mut self, rng: &mut Rng) -> Self {
        let names = shuffled(self.kind.order, rng);
        let filled = self.cells.iter_mut().filter(|cell| **cell != 0);
        filled.for_each(|cell| *cell = names[usize::from(*cell) - 1] as u8 + 1);
        self
    }

    pub fn units(&self) -> Units {
        let mut units = BTreeMap::<_, Vec<usize>>::new();
        for cell in 0..self.cells.len() {
            for unit in self.kind.units_of(cell) {
                units.entry(unit).or_default().push(cell);
            }
        }
        units.into_values().collect()
    }

    /// Each clue in the least of the spellings that its kind allows.
    fn spelled_clues(&self) -> BTreeSet<(String, Vec<usize>)> {
        let spell = |(head, cells): &(&str, Vec<usize>)| {
            let (mut words, mut cells) = (Vec::from_iter(head.split(' ')), cells.clone());
            words[1..].sort_unstable();
            match words[0] {
                "less" | "skyscraper" | "xsum" => {}
                "between" => {
                    cells.rotate_right(1);
                    let (ends, inner) = cells.split_at_mut(2);
                    ends.sort_unstable();
                    inner.sort_unstable();
                }
                "arrow" => cells[1..].sort_unstable(),
                "whisper" | "sandwich" | "modular" if cells.first() > cells.last() => {
                    cells.reverse()
                }
                "whisper" | "sandwich" | "modular" => {}
                _ => cells.sort_unstable(),
            }
            (words.join(" "), cells)
        };
        self.clues.iter().map(spell).collect()
    }
}

/// The grid whose rows, columns and symbols are these axes of another, if no cell gets two symbols.
pub fn conjugate(puzzle: &Puzzle, axes: [usize; 3]) -> Option<Puzzle> {
    let order = puzzle.kind.order;
    let mut cells = vec![0; order * order];
    for (at, &code) in puzzle.cells.iter().enumerate().filter(|&(_, &code)| code != 0) {
        let old = [at / order, at % order, usize::from(code) - 1];
        let [row, column, symbol] = axes.map(|axis| old[axis]);
        if std::mem::replace(&mut cells[row * order + column], symbol as u8 + 1) != 0 {
            return None;
        }
    }
    Some(Puzzle::new(puzzle.kind, cells))
}

pub fn are_same(one: &Puzzle, other: &Puzzle, up_to: UpTo) -> bool {
    if up_to == UpTo::Paratopy {
        let turns = [[0, 1, 2], [1, 2, 0], [2, 0, 1]].into_iter();
        let mut conjugates = turns.filter_map(|axes| conjugate(one, axes));
        return conjugates.any(|conjugate| are_same(&conjugate, other, UpTo::Symmetry));
    }
    let pair = [one, other];
    let units = pair.map(Puzzle::units);
    let shared = units.each_ref().map(|units| shared_units(units, one.cells.len()));
    Trial { pair, units, shared, up_to }.extend(&mut Vec::new())
}

/// For every two cells, how many units hold both.
fn shared_units(units: &Units, area: usize) -> Vec<Vec<usize>> {
    let mut counts = vec![vec![0; area]; area];
    for unit in units {
        unit.iter().for_each(|&a| unit.iter().for_each(|&b| counts[a][b] += 1));
    }
    counts
}

struct Trial<'a> {
    pair: [&'a Puzzle; 2],
    units: [Units; 2],
    shared: [Vec<Vec<usize>>; 2],
    up_to: UpTo,
}

impl Trial<'_> {
    /// Whether the places that the first cells go to can be completed to a move.
    fn extend(&self, to: &mut Vec<usize>) -> bool {
        let [one, other] = self.pair;
        if to.len() == one.cells.len() {
            let moved_unit = |unit: &Vec<usize>| {
                Vec::from_iter(BTreeSet::from_iter(unit.iter().map(|&cell| to[cell])))
            };
            return Units::from_iter(self.units[0].iter().map(moved_unit)) == self.units[1]
                && one.moved(to).spelled_clues() == other.spelled_clues();
        }
        (0..one.cells.len()).any(|place| {
            if !self.may_take(to, place) {
                return false;
            }
            to.push(place);
            let is_found = self.extend(to);
            to.pop();
            is_found
        })
    }

    fn may_take(&self, to: &[usize], place: usize) -> bool {
        let ([one, other], cell) = (self.pair, to.len());
        let (code, new_code, order) = (one.cells[cell], other.cells[place], one.kind.order);
        let keeps_places = matches!(self.up_to, UpTo::Exact | UpTo::Symbols);
        let keeps_names = self.up_to == UpTo::Exact || !one.clues.is_empty();
        let agrees = |(earlier, &there): (usize, &usize)| {
            let keeps_row = (earlier / order == cell / order) == (there / order == place / order);
            there != place
                && self.shared[0][earlier][cell] == self.shared[1][there][place]
                && (one.cells[earlier] == code) == (other.cells[there] == new_code)
                && (keeps_row || self.up_to != UpTo::Isotopy)
        };
        (code == 0) == (new_code == 0)
            && (place == cell || !keeps_places)
            && (code == new_code || !keeps_names)
            && to.iter().enumerate().all(agrees)
    }
}

/// Swaps bands, stacks and the lines inside them at random. It may break further units.
pub fn shuffle_lines(kind: Kind, transposes: bool, rng: &mut Rng) -> Vec<usize> {
    let order = kind.order;
    let (height, width) = kind.boxes.unwrap_or((order, order));
    let mut lines =
        |size: usize| {
            let bands = shuffled(order / size, rng).into_iter();
            Vec::from_iter(bands.flat_map(|band| {
                shuffled(size, rng).into_iter().map(move |line| band * size + line)
            }))
        };
    let (rows, columns) = (lines(height), lines(width));
    let [down, across] = if transposes && height == width { [1, order] } else { [order, 1] };
    Vec::from_iter(
        (0..order * order).map(|at| rows[at / order] * down + columns[at % order] * across),
    )
}
