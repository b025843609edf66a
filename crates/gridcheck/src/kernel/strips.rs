//! One large grid, in O(N) memory. Columns go in strips, so each cache line is used whole.
//!
//! Vectors first prove that each cell is a symbol or a blank. After that a cell's low bits
//! are enough to name it, since no two of N numbers in a row share them.

use super::share::Share;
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

/// Each table has an entry for each value of a cell's low bits, and a bit in it for each of 32 units.
/// Whole words are quicker to write than bytes.
pub(super) struct Tables {
    len: usize,
    /// One table for each strip of a pass. Rows and boxes use the first.
    entries: Vec<u32>,
}

impl Tables {
    pub fn new(len: usize) -> Self {
        Self { len, entries: vec![0; len * (PASS / STRIP)] }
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
        // No unit has more distinct symbols than filled cells, so equal totals mean that each is equal.
        for top in share.of(order).step_by(STRIP) {
            let (mut symbols, mut in_rows) = (0, 0);
            for index in top..share.of(order).end.min(top + STRIP) {
                self.mark_run(row(index), index - top, order, &prefetch);
                symbols += count_symbols(row(index), first, order);
                in_rows += spec.filled(row(index));
            }
            if self.take_count(spec, 1) != in_rows || symbols != in_rows {
                return false;
            }
            filled += in_rows;
        }
        if let Some((rows, columns)) = geometry.boxes {
            let mut in_boxes = 0;
            for (number, done) in share.of(order).zip(1..) {
                let (top, left) = (number / rows * rows, number % rows * columns);
                for index in top..top + rows {
                    self.mark_run(
                        &row(index)[left..left + columns],
                        done % STRIP,
                        order,
                        &prefetch,
                    );
                }
                if done % STRIP == 0 {
                    in_boxes += self.take_count(spec, 1);
                }
            }
            if in_boxes + self.take_count(spec, 1) != filled {
                return false;
            }
        }
        let mut in_columns = 0;
        let passes = share.of(order.div_ceil(PASS));
        for pass in passes.clone() {
            self.mark_columns(pass * PASS, order, &row, &prefetch);
            in_columns += self.take_count(spec, PASS / STRIP);
        }
        if !spec.partial {
            filled = order * (order.min(passes.end * PASS) - order.min(passes.start * PASS));
        }
        in_columns == filled
    }

    /// Marks cells that lie side by side in one row or box.
    #[inline(always)]
    fn mark_run<T: Cell>(
        &mut self,
        run: &[T],
        unit: usize,
        order: usize,
        prefetch: impl Fn(*const u8),
    ) {
        for cells in run.chunks(STRIP) {
            prefetch(cells.as_ptr().wrapping_add(order).cast());
            mark(&mut self.entries[..self.len], cells, |_| 1 << unit);
        }
    }

    /// Marks the columns of one pass.
    #[inline(always)]
    fn mark_columns<'a, T: Cell>(
        &mut self,
        left: usize,
        order: usize,
        row: impl Fn(usize) -> &'a [T],
        prefetch: impl Fn(*const u8),
    ) {
        let (len, bytes) = (self.len, PASS * size_of::<T>());
        for index in 0..order {
            let ahead = row((index + PREFETCH_ROWS).min(order - 1))[left..].as_ptr().cast::<u8>();
            for offset in (0..bytes).step_by(64) {
                prefetch(ahead.wrapping_add(offset));
            }
            prefetch(ahead.wrapping_add(bytes - 1));
            for (strip, cells) in row(index)[left..order.min(left + PASS)].chunks(STRIP).enumerate()
            {
                mark(&mut self.entries[strip * len..][..len], cells, |column| 1 << column);
            }
        }
    }

    /// The number of distinct symbols in each unit of the first tables, added up. Clears them.
    #[inline(always)]
    fn take_count(&mut self, spec: &Spec, tables: usize) -> usize {
        let mut distinct = 0;
        for table in self.entries.chunks_mut(self.len).take(tables) {
            for blank in spec.blanks::<i64>().filter(|_| spec.partial) {
                table[blank as usize & (table.len() - 1)] = 0;
            }
            for units in table {
                distinct += std::mem::take(units).count_ones() as usize;
            }
        }
        distinct
    }
}

#[inline(always)]
fn count_symbols<T: Cell>(cells: &[T], first: T, order: usize) -> usize {
    let mut symbols = 0;
    // A narrow count takes more cells in each vector.
    for cells in cells.chunks(1 << 15) {
        let mut count = 0u16;
        for cell in cells {
            count += u16::from(cell.is_within(first, order));
        }
        symbols += usize::from(count);
    }
    symbols
}

/// Sets a bit, chosen by the cell's place, in the entry of each of at most `STRIP` cells.
#[inline(always)]
fn mark<T: Cell>(table: &mut [u32], cells: &[T], bit: impl Fn(usize) -> u32) {
    let Some(mask) = table.len().checked_sub(1) else { return };
    match cells.first_chunk::<STRIP>() {
        Some(cells) => {
            unrolled!(pair in 0..16 => {
                table[cells[2 * pair].low_bits() & mask] |= bit(2 * pair);
                table[cells[2 * pair + 1].low_bits() & mask] |= bit(2 * pair + 1);
            });
        }
        None => {
            for (place, cell) in cells.iter().enumerate() {
                table[cell.low_bits() & mask] |= bit(place);
            }
        }
    }
}
