//! One large grid, in O(N) memory. Columns go in strips, so each cache line is used whole.
//!
//! Vectors first prove that each cell is a symbol or a blank. After that a cell's low bits
//! are enough to name it, since no two of N numbers in a row share them.

use super::Share;
use crate::Cell;
use crate::simd::unrolled;
use crate::spec::Spec;

/// Columns in a strip: one for each bit of a table entry.
const STRIP: usize = 32;
/// Columns in one pass down the rows. A visit to a row is slow, so each takes several strips.
const PASS: usize = 4 * STRIP;
/// The CPU does not foresee a jump of a whole row, so rows this far down are asked for.
const PREFETCH_ROWS: usize = 16;

/// The least power of two at which no blank has the low bits of a symbol, if it is O(N).
pub(super) fn table_len(spec: &Spec) -> Option<usize> {
    let is_apart = |&len: &usize| {
        let from_first = |blank: i128| (blank - spec.first).rem_euclid(len as i128) as usize;
        !spec.partial || spec.blanks().all(|blank| from_first(blank) >= spec.order())
    };
    (0..5).map(|doublings| spec.order().next_power_of_two() << doublings).find(is_apart)
}

/// An entry for each value of a cell's low bits.
pub(super) struct Tables {
    in_unit: Vec<u8>,
    /// A table for each strip of one pass down the rows.
    in_strips: Vec<u32>,
}

impl Tables {
    pub fn new(len: usize) -> Self {
        Self { in_unit: vec![0; len], in_strips: vec![0; len * (PASS / STRIP)] }
    }

    /// Only a grid without blanks can be checked in several shares.
    #[inline(always)]
    pub fn check<'a, T: Cell>(
        &mut self,
        spec: &Spec,
        first: T,
        share: Share,
        row: impl Fn(usize) -> &'a [T],
        prefetch: impl Fn(*const u8),
    ) -> bool {
        let (geometry, order) = (&spec.geometry, spec.order());
        let mut filled = 0;
        for index in share.of(order) {
            let mut symbols = 0;
            // A narrow count takes more cells in each vector.
            for cells in row(index).chunks(1 << 15) {
                let mut count = 0u16;
                for cell in cells {
                    count += u16::from(cell.is_within(first, order));
                }
                symbols += usize::from(count);
            }
            if self.unit(spec, [row(index)], &prefetch) != Some(symbols) {
                return false;
            }
            filled += symbols;
        }
        if let Some((rows, columns)) = geometry.boxes {
            for number in share.of(order) {
                let (top, left) = (number / rows * rows, number % rows * columns);
                let runs = (top..top + rows).map(|index| &row(index)[left..left + columns]);
                if self.unit(spec, runs, &prefetch).is_none() {
                    return false;
                }
            }
        }
        let mut in_columns = 0;
        let passes = share.of(order.div_ceil(PASS));
        for pass in passes.clone() {
            in_columns += self.strips(spec, pass * PASS, &row, &prefetch);
        }
        if !spec.partial {
            filled = order * (order.min(passes.end * PASS) - order.min(passes.start * PASS));
        }
        // No column has more distinct symbols than filled cells, so an equal total means that each is equal.
        in_columns == filled
    }

    /// The number of filled cells in a unit made of these runs, if they all differ.
    #[inline(always)]
    fn unit<'a, T: Cell>(
        &mut self,
        spec: &Spec,
        runs: impl IntoIterator<Item = &'a [T]>,
        prefetch: impl Fn(*const u8),
    ) -> Option<usize> {
        let table = &mut self.in_unit[..];
        table.fill(0);
        let mut filled = 0;
        for run in runs {
            filled += spec.filled(run);
            for cells in run.chunks(STRIP) {
                prefetch(cells.as_ptr().wrapping_add(spec.order()).cast());
                mark(table, cells, |seen, _| *seen = 1);
            }
        }
        forget_blanks(spec, table);
        let mut distinct = 0;
        for entries in table.as_chunks::<128>().0 {
            distinct +=
                usize::from(entries.iter().fold(0, |sum: u8, &seen| sum.wrapping_add(seen)));
        }
        (distinct == filled).then_some(filled)
    }

    /// The number of distinct symbols in each column of one pass, added up.
    #[inline(always)]
    fn strips<'a, T: Cell>(
        &mut self,
        spec: &Spec,
        left: usize,
        row: impl Fn(usize) -> &'a [T],
        prefetch: impl Fn(*const u8),
    ) -> usize {
        let (order, len, bytes) = (spec.order(), self.in_unit.len(), PASS * size_of::<T>());
        self.in_strips.fill(0);
        for index in 0..order {
            let ahead = row((index + PREFETCH_ROWS).min(order - 1))[left..].as_ptr().cast::<u8>();
            for offset in (0..bytes).step_by(64) {
                prefetch(ahead.wrapping_add(offset));
            }
            prefetch(ahead.wrapping_add(bytes - 1));
            for (strip, cells) in row(index)[left..order.min(left + PASS)].chunks(STRIP).enumerate()
            {
                let table = &mut self.in_strips[strip * len..][..len];
                mark(table, cells, |columns, column| *columns |= 1 << column);
            }
        }
        self.in_strips.chunks_mut(len).for_each(|table| forget_blanks(spec, table));
        self.in_strips.iter().map(|columns| columns.count_ones() as usize).sum()
    }
}

/// Calls `set` with the entry and the place of each of the first `STRIP` cells.
#[inline(always)]
fn mark<T: Cell, E>(table: &mut [E], cells: &[T], set: impl Fn(&mut E, usize)) {
    let Some(mask) = table.len().checked_sub(1) else { return };
    match cells.first_chunk::<STRIP>() {
        Some(cells) => {
            unrolled!(pair in 0..16 => {
                set(&mut table[cells[2 * pair].low_bits() & mask], 2 * pair);
                set(&mut table[cells[2 * pair + 1].low_bits() & mask], 2 * pair + 1);
            });
        }
        None => {
            for (place, cell) in cells.iter().enumerate() {
                set(&mut table[cell.low_bits() & mask], place);
            }
        }
    }
}

#[inline(always)]
fn forget_blanks<E: Default>(spec: &Spec, table: &mut [E]) {
    for blank in spec.blanks::<i64>().filter(|_| spec.partial) {
        table[blank as usize & (table.len() - 1)] = E::default();
    }
}
