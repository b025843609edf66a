//! Rules that are known to fit together, in the form that kernels and searches use.

use crate::rules::Boxes;
use crate::units::Geometry;
use crate::{Cell, Error, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub geometry: Geometry,
    pub partial: bool,
    pub first: i128,
    /// Distinct, and none of them is a symbol.
    blanks: Vec<i64>,
}

impl Spec {
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let order = rules.order;
        if order == 0 || order.checked_mul(order).is_none() {
            return Err(Error::Order { order });
        }
        let boxes = match rules.boxes {
            Boxes::None => None,
            Boxes::Squarest => {
                let rows = (2..=order.isqrt()).rev().find(|&rows| order.is_multiple_of(rows));
                Some(rows.map(|rows| (rows, order / rows)).ok_or(Error::NoBoxes { order })?)
            }
            Boxes::Shape(rows, columns) if rows.checked_mul(columns) == Some(order) => {
                Some((rows, columns))
            }
            Boxes::Shape(rows, columns) => return Err(Error::BoxShape { order, rows, columns }),
        };
        let first = i128::from(rules.first_symbol);
        let is_symbol = |value: i64| (first..first + order as i128).contains(&value.into());
        if let Some(&blank) = rules.blanks.iter().find(|&&blank| is_symbol(blank)) {
            return Err(Error::BlankIsSymbol { blank });
        }
        let mut blanks = rules.blanks.clone();
        blanks.extend((!is_symbol(0)).then_some(0));
        blanks.sort_unstable();
        blanks.dedup();
        let geometry = Geometry { order, boxes, diagonals: rules.diagonals };
        Ok(Self { geometry, partial: rules.partial, first, blanks })
    }

    #[inline(always)]
    pub fn order(&self) -> usize {
        self.geometry.order
    }

    /// The symbol's place among the symbols, from 0.
    #[inline]
    pub fn rank<T: Cell>(&self, cell: T) -> Option<usize> {
        let rank = usize::try_from(cell.value()?.checked_sub(self.first)?).ok()?;
        (rank < self.order()).then_some(rank)
    }

    pub fn symbol(&self, rank: usize) -> i128 {
        self.first + rank as i128
    }

    /// The first symbol as a `T`, if `T` can hold every symbol.
    pub fn first_cell<T: Cell>(&self) -> Option<T> {
        T::from_value(self.symbol(self.order() - 1)).and(T::from_value(self.first))
    }

    #[inline(always)]
    pub fn blanks<T: Cell>(&self) -> impl Iterator<Item = T> {
        self.blanks.iter().filter_map(|&blank| T::from_value(blank.into()))
    }

    #[inline(always)]
    pub fn is_blank<T: Cell>(&self, cell: T) -> bool {
        self.blanks().any(|blank: T| blank == cell)
    }

    /// How many of these cells have to hold a symbol.
    #[inline(always)]
    pub fn filled<T: Cell>(&self, cells: &[T]) -> usize {
        let mut filled = cells.len();
        if self.partial {
            for blank in self.blanks::<T>() {
                filled -= cells.iter().filter(|&&cell| cell == blank).count();
            }
        }
        filled
    }
}
