//! Rules that are known to fit together, in the form that kernels and searches use.

use std::sync::Arc;

use crate::groups::group_by_rank;
use crate::rules::Boxes;
use crate::units::Geometry;
use crate::{Cell, Error, Requirement, Rules, Unit};

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub geometry: Geometry,
    /// What is required of a full grid, beyond its units.
    pub properties: Vec<Requirement>,
    /// For each symbol, the row that stands for it, and the column, unless those are in order.
    pub lines_of_elements: Option<Arc<[Vec<usize>; 2]>>,
    pub is_rectangle: bool,
    pub partial: bool,
    /// A full square, with no rule beyond rows, columns and boxes.
    pub is_plain: bool,
    pub first: i128,
    /// Distinct, and none of them is a symbol.
    blanks: Vec<i64>,
}

impl Spec {
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        refuse_conflicts(rules)?;
        let (order, geometry) = (rules.order, geometry(rules)?);
        let first = i128::from(rules.first_symbol);
        let is_symbol = |value: i64| (first..first + order as i128).contains(&value.into());
        if let Some(&blank) = rules.blanks.iter().find(|&&blank| is_symbol(blank)) {
            return Err(Error::BlankIsSymbol { blank });
        }
        let mut blanks = rules.blanks.clone();
        blanks.extend((blanks.is_empty() && !is_symbol(0)).then_some(0));
        let properties = Vec::from_iter(rules.required.iter().copied().filter(is_property));
        let (is_rectangle, partial) = (rules.rows.is_some(), rules.partial);
        let is_plain =
            !is_rectangle && !partial && properties.is_empty() && geometry.extras.is_empty();
        let lines_of_elements = match &rules.elements {
            Some([rows, columns]) => Some([inverse(rows, order)?, inverse(columns, order)?].into()),
            None => None,
        };
        Ok(Self {
            geometry,
            properties,
            lines_of_elements,
            is_rectangle,
            partial,
            is_plain,
            first,
            blanks,
        })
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

    #[inline(always)]
    pub fn symbol(&self, rank: usize) -> i128 {
        self.first + rank as i128
    }

    /// The first symbol as a `T`, if `T` can hold every symbol.
    #[inline(always)]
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

/// The place of each rank in a list that must hold each once.
fn inverse(ranks: &[usize], order: usize) -> Result<Vec<usize>, Error> {
    let mut places = vec![None; ranks.len()];
    for (place, &rank) in ranks.iter().enumerate() {
        *places.get_mut(rank).ok_or(Error::Elements)? = Some(place);
    }
    let places: Option<Vec<usize>> = places.into_iter().collect();
    places.filter(|places| places.len() == order).ok_or(Error::Elements)
}

fn is_property(requirement: &Requirement) -> bool {
    requirement.unit().is_none()
}

fn refuse_conflicts(rules: &Rules) -> Result<(), Error> {
    let required = |keep: fn(&Requirement) -> bool| {
        rules.required.iter().copied().find(keep).map(Requirement::name)
    };
    let boxes = (rules.boxes != Boxes::None).then_some("boxes");
    let boxes = boxes.or(required(|requirement| requirement.implies_boxes()));
    let regions = rules.regions.as_ref().map(|_| "regions");
    let blanks = rules.partial.then_some("blanks");
    let for_squares = boxes.or(regions).or(blanks).or(rules.diagonals.then_some("diagonals"));
    let for_squares = for_squares.or(required(|&other| other != Requirement::Balanced));
    let conflict = (rules.rows.map(|_| "a rectangle").zip(for_squares))
        .or(regions.zip(boxes))
        .or(required(is_property).zip(blanks));
    conflict.map_or(Ok(()), |(first, second)| Err(Error::Conflict { first, second }))
}

fn geometry(rules: &Rules) -> Result<Geometry, Error> {
    let (order, rows) = (rules.order, rules.rows.unwrap_or(rules.order));
    if order.checked_mul(rows).is_none_or(|area| area == 0) {
        return Err(Error::Order { order: if rows == 0 { 0 } else { order } });
    }
    if rules.required.contains(&Requirement::Windows) && order.isqrt().pow(2) != order {
        return Err(Error::NoWindows { order });
    }
    let boxes = match rules.boxes {
        Boxes::None if !rules.required.iter().any(|other| other.implies_boxes()) => None,
        Boxes::None | Boxes::Squarest => {
            let rows = (2..=order.isqrt()).rev().find(|&rows| order.is_multiple_of(rows));
            Some(rows.map(|rows| (rows, order / rows)).ok_or(Error::NoBoxes { order })?)
        }
        Boxes::Shape(rows, columns) if rows.checked_mul(columns) == Some(order) => {
            Some((rows, columns))
        }
        Boxes::Shape(rows, columns) => return Err(Error::BoxShape { order, rows, columns }),
    };
    let regions = rules.regions.as_ref().map(|map| cells_by_region(map, order)).transpose()?;
    let extras = (regions.as_ref().map(|_| Unit::Region).into_iter())
        .chain(rules.diagonals.then_some(Unit::Diagonal))
        .chain(rules.required.iter().filter_map(|requirement| requirement.unit()));
    Ok(Geometry { order, rows, boxes, extras: extras.collect(), regions })
}

fn cells_by_region(map: &[usize], order: usize) -> Result<Arc<[usize]>, Error> {
    let mut cells = Vec::new();
    for (_, region) in group_by_rank(&Vec::from_iter(map.iter().copied().zip(0..))) {
        if region.len() != order {
            return Err(Error::Regions { order });
        }
        cells.extend(region);
    }
    if cells.len() == order * order { Ok(cells.into()) } else { Err(Error::Regions { order }) }
}
