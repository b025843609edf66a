//! Units: the sets of cells in which a symbol may not repeat.

use std::fmt;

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
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Diagonal => "diagonal",
        })
    }
}

/// Which units a grid has. Their cells are computed on demand, so a large order costs no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub order: usize,
    pub boxes: Option<(usize, usize)>,
    pub diagonals: bool,
}

impl Geometry {
    #[inline(always)]
    pub fn area(self) -> usize {
        self.order * self.order
    }

    #[inline(always)]
    pub fn count(self, unit: Unit) -> usize {
        match unit {
            Unit::Row | Unit::Column => self.order,
            Unit::Box => self.boxes.map_or(0, |_| self.order),
            Unit::Diagonal => 2 * usize::from(self.diagonals),
        }
    }

    pub fn units(self) -> impl Iterator<Item = (Unit, usize)> {
        [Unit::Row, Unit::Column, Unit::Box, Unit::Diagonal]
            .into_iter()
            .flat_map(move |unit| (0..self.count(unit)).map(move |number| (unit, number)))
    }

    /// The row and column of each cell of a unit, in reading order.
    #[inline(always)]
    pub fn cells(self, unit: Unit, number: usize) -> impl Iterator<Item = (usize, usize)> {
        let order = self.order;
        // Each unit is `rows` runs of `width` cells; a run starts `slant` to the right of the last.
        let (top, left, rows, width, slant) = match (unit, self.boxes) {
            (Unit::Box, Some((rows, columns))) => {
                (number / rows * rows, number % rows * columns, rows, columns, 0)
            }
            (Unit::Row | Unit::Box, _) => (number, 0, 1, order, 0),
            (Unit::Column, _) => (0, number, order, 1, 0),
            (Unit::Diagonal, _) if number == 0 => (0, 0, order, 1, 1),
            (Unit::Diagonal, _) => (0, order - 1, order, 1, -1),
        };
        (0..rows).flat_map(move |run| {
            let left = left.wrapping_add_signed(slant * run as isize);
            (left..left + width).map(move |column| (top + run, column))
        })
    }

    /// The cell indexes of every unit, end to end. For orders up to 256.
    pub fn table(self) -> Vec<u16> {
        self.units()
            .flat_map(|(unit, number)| self.cells(unit, number))
            .map(|(row, column)| (row * self.order + column) as u16)
            .collect()
    }
}
