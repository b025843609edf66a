//! Where a grid goes wrong, as numbers and not as words: the cells in some violation, the units
//! that lack a symbol, and a score.

use gridcheck::Checker;

/// Symbols are sought this many at a time, as the bits of a word.
const BITS: usize = u64::BITS as usize;

/// The units of one order, and room to work on one grid after another.
pub struct FaultFinder {
    order: usize,
    has_boxes: bool,
    /// For each cell, its box. Without boxes all are in the first, which is ignored.
    boxes: Vec<u16>,
    has_diagonals: bool,
    /// For the rows, the columns, the boxes and the diagonals in turn.
    units: Vec<Unit>,
}

#[derive(Clone, Copy, Default)]
struct Unit {
    seen: u64,
    repeated: u64,
    symbols: u32,
}

pub struct Faults {
    /// How many rows, columns and boxes do not hold every symbol.
    pub incomplete: [usize; 3],
    pub has_changed_given: bool,
    /// The cells that the puzzle leaves open, and those of them that hold a symbol and are in no violation.
    open: usize,
    sound: usize,
}

impl Faults {
    /// The share of the open cells that are sound, for a grid that is invalid. That never comes to 1.
    pub fn score(&self) -> f64 {
        if self.has_changed_given || self.sound == self.open {
            0.0
        } else {
            self.sound as f64 / self.open as f64
        }
    }
}

impl Unit {
    #[inline(always)]
    fn add(&mut self, bit: u64) {
        self.repeated |= self.seen & bit;
        self.seen |= bit;
    }
}

impl FaultFinder {
    pub fn new(checker: &Checker, has_diagonals: bool) -> Self {
        let order = checker.order();
        let (rows, columns) = checker.box_shape().unwrap_or((order, order));
        let boxes = (0..order * order)
            .map(|cell| (cell / order / rows * (order / columns) + cell % order / columns) as u16);
        let units = vec![Unit::default(); 3 * order + 2];
        Self {
            order,
            has_boxes: checker.box_shape().is_some(),
            boxes: boxes.collect(),
            has_diagonals,
            units,
        }
    }

    pub fn order(&self) -> usize {
        self.order
    }

    /// Sets `mask` for each cell that is in some violation, and leaves the rest of it alone.
    pub fn find<T: Copy + Into<usize>>(
        &mut self,
        cells: &[T],
        givens: Option<&[T]>,
        allows_blanks: bool,
        mask: &mut [bool],
    ) -> Faults {
        let order = self.order;
        self.units.fill(Unit::default());
        for first in (1..=order).step_by(BITS) {
            self.mark_repeats(cells, first, mask);
        }
        let (mut open, mut sound, mut has_changed_given) = (0, 0, false);
        for (index, (&cell, is_marked)) in cells.iter().zip(mask).enumerate() {
            let (cell, given): (usize, usize) =
                (cell.into(), givens.map_or(0, |givens| givens[index].into()));
            let is_changed = (given != 0) & (given != cell);
            *is_marked |= is_changed | (cell > order) | (cell == 0) & !allows_blanks;
            has_changed_given |= is_changed;
            open += usize::from(given == 0);
            sound += usize::from((given == 0) & (cell != 0) & !*is_marked);
        }
        let lacking = |kind: usize| {
            self.units[kind * order..][..order]
                .iter()
                .filter(|unit| (unit.symbols as usize) < order)
                .count()
        };
        Faults {
            incomplete: [lacking(0), lacking(1), if self.has_boxes { lacking(2) } else { 0 }],
            has_changed_given,
            open,
            sound,
        }
    }

    /// Looks at the symbols from `first` on that fit one word.
    fn mark_repeats<T: Copy + Into<usize>>(
        &mut self,
        cells: &[T],
        first: usize,
        mask: &mut [bool],
    ) {
        let order = self.order;
        let count = BITS.min(order + 1 - first);
        let bit = |cell: T| {
            let place = cell.into().wrapping_sub(first);
            u64::from(place < count) << (place % BITS)
        };
        let (rows, rest) = self.units.split_at_mut(order);
        let (columns, rest) = rest.split_at_mut(order);
        let (boxes, diagonals) = rest.split_at_mut(order);
        let lines = || cells.chunks_exact(order).zip(self.boxes.chunks_exact(order));
        for ((line, own_boxes), row) in lines().zip(&mut *rows) {
            for ((&cell, &own_box), column) in line.iter().zip(own_boxes).zip(&mut *columns) {
                row.add(bit(cell));
                column.add(bit(cell));
                boxes[usize::from(own_box)].add(bit(cell));
            }
        }
        let box_bits = if self.has_boxes { u64::MAX } else { 0 };
        for (((line, own_boxes), row), marks) in
            lines().zip(&*rows).zip(mask.chunks_exact_mut(order))
        {
            for (((&cell, &own_box), column), is_marked) in
                line.iter().zip(own_boxes).zip(&*columns).zip(marks)
            {
                *is_marked |= bit(cell)
                    & (row.repeated
                        | column.repeated
                        | boxes[usize::from(own_box)].repeated & box_bits)
                    != 0;
            }
        }
        for (diagonal, is_falling) in
            diagonals.iter_mut().zip([true, false]).filter(|_| self.has_diagonals)
        {
            let indexes =
                (0..order).map(|row| row * order + if is_falling { row } else { order - 1 - row });
            indexes.clone().for_each(|index| diagonal.add(bit(cells[index])));
            indexes.for_each(|index| mask[index] |= bit(cells[index]) & diagonal.repeated != 0);
        }
        for unit in &mut self.units {
            *unit = Unit { symbols: unit.symbols + unit.seen.count_ones(), ..Unit::default() };
        }
    }
}
