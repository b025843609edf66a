//! Where a grid goes wrong, as numbers and not as words: the cells in some violation, the units
//! that lack a symbol, and a score.

use gridcheck::Checker;

/// Symbols are sought this many at a time, as the bits of a word.
const BITS: usize = u64::BITS as usize;

/// The units of one order, and room to work on one grid after another.
pub struct FaultFinder {
    order: usize,
    /// The rows and columns of a box.
    boxes: Option<(usize, usize)>,
    /// For the rows, the columns and the boxes in turn.
    units: Vec<Unit>,
}

#[derive(Clone, Copy, Default)]
struct Unit {
    seen: u64,
    repeated: u64,
    /// It has all the symbols that have been sought so far.
    is_whole: bool,
}

pub struct Faults {
    /// How many rows, columns and boxes do not hold every symbol.
    pub incomplete: [usize; 3],
    /// All cells, and those that hold a symbol and are in no violation.
    cells: usize,
    sound: usize,
}

impl Faults {
    /// Marks the cells that are at fault by themselves, and counts those that are then unmarked.
    #[inline(always)]
    pub fn of_cells<T: Copy + Eq + Default + Into<u16>>(
        order: usize,
        (cells, givens): (&[T], Option<&[T]>),
        allows_blanks: bool,
        mask: &mut [bool],
    ) -> Self {
        let blank = T::default();
        for (&cell, is_marked) in cells.iter().zip(&mut *mask) {
            *is_marked |= (cell.into() > order as u16) | (cell == blank) & !allows_blanks;
        }
        for ((cell, &given), is_marked) in
            cells.iter().zip(givens.unwrap_or_default()).zip(&mut *mask)
        {
            *is_marked |= (given != blank) & (given != *cell);
        }
        let is_sound = |(&cell, &is_marked): (&T, &bool)| u32::from((cell != blank) & !is_marked);
        let sound: u32 = cells.iter().zip(&*mask).map(is_sound).sum();
        Self { incomplete: [0; 3], cells: cells.len(), sound: sound as usize }
    }

    /// The share of the cells that are sound, for an invalid grid with no puzzle. That never comes to 1.
    pub fn score(&self) -> f64 {
        if self.sound == self.cells { 0.0 } else { self.sound as f64 / self.cells as f64 }
    }
}

impl Unit {
    #[inline(always)]
    fn add(&mut self, seen: u64, repeated: u64) {
        self.repeated |= repeated | self.seen & seen;
        self.seen |= seen;
    }
}

impl FaultFinder {
    pub fn new(checker: &Checker) -> Self {
        let order = checker.order();
        Self { order, boxes: checker.box_shape(), units: vec![Unit::default(); 3 * order] }
    }

    pub fn order(&self) -> usize {
        self.order
    }

    /// Sets `mask` for each cell at fault, but for rules beyond rows, columns and boxes. The
    /// caller has marked the cells that break those.
    pub fn find<T: Copy + Eq + Default + Into<u16>>(
        &mut self,
        cells: &[T],
        givens: Option<&[T]>,
        allows_blanks: bool,
        mask: &mut [bool],
    ) -> Faults {
        // Sudoku is most of what is checked, and known sizes unroll the loops over its cells.
        match (self.order, self.boxes) {
            (9, Some((3, 3))) => {
                self.find_at(9, (3, 3), (&cells[..81], givens), allows_blanks, &mut mask[..81])
            }
            // Without boxes, each row stands in for one, which finds nothing new.
            (order, boxes) => self.find_at(
                order,
                boxes.unwrap_or((1, order)),
                (cells, givens),
                allows_blanks,
                mask,
            ),
        }
    }

    #[inline(always)]
    fn find_at<T: Copy + Eq + Default + Into<u16>>(
        &mut self,
        order: usize,
        boxes: (usize, usize),
        (cells, givens): (&[T], Option<&[T]>),
        allows_blanks: bool,
        mask: &mut [bool],
    ) -> Faults {
        let units = &mut self.units[..3 * order];
        units.fill(Unit::default());
        for first in (1..order + 1).step_by(BITS) {
            mark_repeats(order, boxes, (cells, first), units, mask);
        }
        let lacking = |kind: usize| {
            units[kind * order..][..order].iter().filter(|unit| !unit.is_whole).count()
        };
        let incomplete =
            [lacking(0), lacking(1), if self.boxes.is_some() { lacking(2) } else { 0 }];
        Faults { incomplete, ..Faults::of_cells(order, (cells, givens), allows_blanks, mask) }
    }
}

/// Looks at the symbols from `first` on that fit one word.
#[inline(always)]
fn mark_repeats<T: Copy + Eq + Default + Into<u16>>(
    order: usize,
    (height, width): (usize, usize),
    (cells, first): (&[T], usize),
    units: &mut [Unit],
    mask: &mut [bool],
) {
    let all = u64::MAX >> (BITS - BITS.min(order + 1 - first));
    let bit = |index: usize| {
        1u64.unbounded_shl(u32::from(cells[index].into()).wrapping_sub(first as u32)) & all
    };
    let (rows, rest) = units.split_at_mut(order);
    let (columns, boxes) = rest.split_at_mut(order);
    let across = order / width;
    for (row, unit) in rows.iter_mut().enumerate() {
        for part in 0..across {
            let mut own = Unit::default();
            for (column, unit) in columns.iter_mut().enumerate().skip(part * width).take(width) {
                own.add(bit(row * order + column), 0);
                unit.add(bit(row * order + column), 0);
            }
            unit.add(own.seen, own.repeated);
            boxes[row / height * across + part].add(own.seen, own.repeated);
        }
    }
    for (row, unit) in rows.iter().enumerate() {
        let band = &boxes[row / height * across..][..across];
        for column in 0..order {
            let repeated = unit.repeated | columns[column].repeated | band[column / width].repeated;
            mask[row * order + column] |= bit(row * order + column) & repeated != 0;
        }
    }
    for unit in units {
        *unit = Unit {
            is_whole: (first == 1 || unit.is_whole) & (unit.seen == all),
            ..Unit::default()
        };
    }
}
