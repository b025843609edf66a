//! Units: the sets of cells in which a symbol may not repeat.
//!
//! The kernels, the explanations and the searches all learn a unit's cells here. A new kind
//! needs a name, an arm in [`Geometry::count`] and one in [`Geometry::pattern`].

use std::fmt;
use std::sync::Arc;

/// A kind of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in reading order.
    Box,
    /// The one from the top left comes first.
    Diagonal,
    /// A jigsaw region. They are numbered in the reading order of their first cells.
    Region,
    /// Numbered in reading order.
    Window,
    /// The cells at one place in every box, numbered by that place in reading order.
    Disjoint,
    /// First the N that fall to the right, then the N that fall to the left, by their top cells.
    BrokenDiagonal,
    /// Two cells a knight's move apart. The number only tells such pairs apart.
    Knight,
    /// Two cells that touch at a corner. The number only tells such pairs apart.
    King,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Diagonal => "diagonal",
            Self::Region => "region",
            Self::Window => "window",
            Self::Disjoint => "disjoint",
            Self::BrokenDiagonal => "broken-diagonal",
            Self::Knight => "knight",
            Self::King => "king",
        })
    }
}

impl Unit {
    /// For a unit of two cells, the ways down and to the right from its first to its second.
    fn moves(self) -> &'static [(usize, isize)] {
        match self {
            Self::Knight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
            Self::King => &[(1, -1), (1, 1)],
            _ => &[],
        }
    }
}

/// Which units a grid has. Their cells are computed on demand, so a large order costs no memory.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub order: usize,
    /// The same as the order, except in a rectangle.
    pub rows: usize,
    pub boxes: Option<(usize, usize)>,
    /// The kinds beyond rows, columns and boxes.
    pub extras: Vec<Unit>,
    /// The cell indexes of each region, end to end.
    pub regions: Option<Arc<[usize]>>,
}

/// Cells in `runs` lines of `width`, from a first cell on.
#[derive(Clone, Copy, Default)]
struct Pattern {
    top: usize,
    left: usize,
    runs: usize,
    width: usize,
    /// The distance between runs, and between the cells of a run.
    steps: (usize, usize),
    /// How far each run starts to the right of the last, wrapping round.
    slant: isize,
}

/// The cell indexes of every unit, end to end. For orders up to 256.
#[derive(Clone, Default)]
pub(crate) struct UnitTable {
    /// The units of N cells, starting with the rows and the columns.
    pub whole: Vec<u16>,
    /// Those of them that are left to check in a Latin square.
    pub beyond_latin: Vec<u16>,
    /// The units of two cells.
    pub pairs: Vec<u16>,
}

impl Geometry {
    #[inline(always)]
    pub fn area(&self) -> usize {
        self.rows * self.order
    }

    pub fn is_classic_sudoku(&self) -> bool {
        // Every field is named, so that a new one cannot be overlooked. Regions are among the extras.
        let Self { boxes, extras, order: _, rows: _, regions: _ } = self;
        *boxes == Some((3, 3)) && extras.is_empty()
    }

    /// How many units of a kind there are, if the grid has that kind.
    fn count(&self, unit: Unit) -> usize {
        match unit {
            Unit::Row => self.rows,
            Unit::Column | Unit::Box | Unit::Region | Unit::Disjoint => self.order,
            Unit::Diagonal => 2,
            Unit::Window => (self.order.isqrt() - 1).pow(2),
            Unit::BrokenDiagonal => 2 * self.order,
            Unit::Knight | Unit::King => {
                let starts = unit.moves().iter().map(|&step| self.starts(step));
                starts.fold(0, |sum, (rows, columns)| sum.saturating_add(rows * columns))
            }
        }
    }

    #[inline(always)]
    fn pattern(&self, unit: Unit, number: usize) -> Pattern {
        let (order, (height, width)) = (self.order, self.boxes.unwrap_or((1, self.order)));
        let block =
            |top, left, runs, width| Pattern { top, left, runs, width, steps: (1, 1), slant: 0 };
        let slope = |left, slant| Pattern { slant, ..block(0, left, order, 1) };
        match unit {
            Unit::Row => block(number, 0, 1, order),
            Unit::Column => block(0, number, self.rows, 1),
            Unit::Box => block(number / height * height, number % height * width, height, width),
            Unit::Diagonal if number == 0 => slope(0, 1),
            Unit::Diagonal => slope(order - 1, -1),
            Unit::BrokenDiagonal if number < order => slope(number, 1),
            Unit::BrokenDiagonal => slope(number - order, -1),
            Unit::Window => {
                let side = order.isqrt();
                let start = |index: usize| 1 + index * (side + 1);
                block(start(number / (side - 1)), start(number % (side - 1)), side, side)
            }
            Unit::Disjoint => Pattern {
                steps: (height, width),
                ..block(number / width, number % width, width, height)
            },
            Unit::Knight | Unit::King => {
                let mut number = number;
                for &(down, slant) in unit.moves() {
                    let (rows, columns) = self.starts((down, slant));
                    if number < rows * columns {
                        let left = number % columns + slant.min(0).unsigned_abs();
                        let pair = block(number / columns, left, 2, 1);
                        return Pattern { steps: (down, 1), slant, ..pair };
                    }
                    number -= rows * columns;
                }
                Pattern::default()
            }
            // Its cells are listed instead.
            Unit::Region => Pattern::default(),
        }
    }

    /// From how many rows and columns a move stays inside the grid.
    fn starts(&self, (down, right): (usize, isize)) -> (usize, usize) {
        (self.order.saturating_sub(down), self.order.saturating_sub(right.unsigned_abs()))
    }

    /// The row and column of each cell of a unit, in reading order.
    #[inline(always)]
    pub fn cells(&self, unit: Unit, number: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let (order, pattern) = (self.order, self.pattern(unit, number));
        let Pattern { top, left, runs, width, steps: (down, across), slant } = pattern;
        let regular = (0..runs).flat_map(move |run| {
            let left = match slant {
                0 => left,
                _ => (left as isize + slant * run as isize).rem_euclid(order as isize) as usize,
            };
            (0..width).map(move |place| (top + run * down, left + place * across))
        });
        let listed = match (unit, &self.regions) {
            (Unit::Region, Some(regions)) => &regions[number * order..][..order],
            _ => &[],
        };
        regular.chain(listed.iter().map(move |index| (index / order, index % order)))
    }

    pub fn units(&self) -> impl Iterator<Item = (Unit, usize)> {
        let usual = [Unit::Row, Unit::Column].into_iter().chain(self.boxes.map(|_| Unit::Box));
        usual.flat_map(|unit| self.numbered(unit)).chain(self.extra_units())
    }

    pub fn extra_units(&self) -> impl Iterator<Item = (Unit, usize)> {
        self.extras.iter().flat_map(|&unit| self.numbered(unit))
    }

    fn numbered(&self, unit: Unit) -> impl Iterator<Item = (Unit, usize)> + use<> {
        (0..self.count(unit)).map(move |number| (unit, number))
    }

    pub fn table(&self) -> UnitTable {
        let mut table = UnitTable::default();
        for (unit, number) in self.units() {
            let list = if unit.moves().is_empty() { &mut table.whole } else { &mut table.pairs };
            let (start, cells) = (list.len(), self.cells(unit, number));
            cells.for_each(|(row, column)| list.push((row * self.order + column) as u16));
            if unit.moves().is_empty() && !self.follows_in_latin_square(unit, number) {
                table.beyond_latin.extend(&table.whole[start..]);
            }
        }
        table
    }

    /// The rows of a band hold each symbol once for each of its boxes. So its last box is right
    /// if the others are, and likewise the last box of a stack.
    fn follows_in_latin_square(&self, unit: Unit, number: usize) -> bool {
        match (unit, self.boxes) {
            (Unit::Row | Unit::Column, _) => true,
            // There are as many stacks as a box has rows, and as many bands as it has columns.
            (Unit::Box, Some((stacks, bands))) => {
                number % stacks + 1 == stacks || number / stacks + 1 == bands
            }
            _ => false,
        }
    }
}
