//! One large grid, in O(N) memory. Columns go in strips, so each cache line is used whole.

use crate::simd::unrolled;
use crate::spec::Spec;
use crate::{Cell, Unit};

/// Columns in a strip: one for each bit of a table entry.
const STRIP: usize = 32;
/// The CPU does not foresee a jump of a whole row, so rows this far down are asked for.
const PREFETCH_ROWS: usize = 12;

/// An entry for each symbol, and one after them that takes whatever is no symbol.
pub(super) struct Tables {
    in_unit: Vec<u8>,
    in_strip: Vec<u32>,
}

impl Tables {
    pub fn new(order: usize) -> Self {
        // A power of two, so that a mask stands in for a bounds check.
        let len = (order + 1).next_power_of_two();
        Self { in_unit: vec![0; len], in_strip: vec![0; len] }
    }

    #[inline(always)]
    pub fn check<'a, T: Cell>(
        &mut self,
        spec: &Spec,
        first: T,
        row: impl Fn(usize) -> &'a [T],
        prefetch: impl Fn(*const u8),
    ) -> bool {
        let (geometry, order) = (spec.geometry, spec.order());
        let mut filled = 0;
        for index in 0..order {
            let Some(cells) = self.unit(spec, first, [row(index)]) else { return false };
            filled += cells;
        }
        if let Some((rows, columns)) = geometry.boxes {
            for number in 0..order {
                let (top, left) = (number / rows * rows, number % rows * columns);
                let runs = (top..top + rows).map(|index| &row(index)[left..left + columns]);
                if self.unit(spec, first, runs).is_none() {
                    return false;
                }
            }
        }
        for number in 0..geometry.count(Unit::Diagonal) {
            let cells = geometry.cells(Unit::Diagonal, number);
            if self.unit(spec, first, cells.map(|(r, c)| &row(r)[c..=c])).is_none() {
                return false;
            }
        }
        let mut in_columns = 0;
        for left in (0..order).step_by(STRIP) {
            in_columns += self.strip(order, first, left, &row, &prefetch);
        }
        // No column has more distinct symbols than filled cells, so an equal total means that each is equal.
        in_columns == filled
    }

    /// The number of filled cells in a unit made of these runs, if all are distinct symbols.
    #[inline(always)]
    fn unit<'a, T: Cell>(
        &mut self,
        spec: &Spec,
        first: T,
        runs: impl IntoIterator<Item = &'a [T]>,
    ) -> Option<usize> {
        let order = spec.order();
        let table = &mut self.in_unit[..];
        table[..order].fill(0);
        let mut filled = 0;
        for run in runs {
            filled += spec.filled(run);
            for cells in run.chunks(STRIP) {
                mark(table, order, first, cells, |seen, _| *seen = 1);
            }
        }
        let distinct: u32 = table[..order].iter().map(|&seen| u32::from(seen)).sum();
        (distinct as usize == filled).then_some(filled)
    }

    /// The number of distinct symbols in each column of a strip, added up.
    #[inline(always)]
    fn strip<'a, T: Cell>(
        &mut self,
        order: usize,
        first: T,
        left: usize,
        row: impl Fn(usize) -> &'a [T],
        prefetch: impl Fn(*const u8),
    ) -> usize {
        let table = &mut self.in_strip[..];
        table[..order].fill(0);
        for index in 0..order {
            let ahead = row((index + PREFETCH_ROWS).min(order - 1))[left..].as_ptr().cast::<u8>();
            for offset in (0..STRIP * size_of::<T>()).step_by(64) {
                prefetch(ahead.wrapping_add(offset));
            }
            prefetch(ahead.wrapping_add(STRIP * size_of::<T>() - 1));
            mark(table, order, first, &row(index)[left..], |columns, column| {
                *columns |= 1 << column
            });
        }
        table[..order].iter().map(|columns| columns.count_ones() as usize).sum()
    }
}

/// Calls `set` with the entry and the place of each of the first `STRIP` cells.
#[inline(always)]
fn mark<T: Cell, E>(
    table: &mut [E],
    order: usize,
    first: T,
    cells: &[T],
    set: impl Fn(&mut E, usize),
) {
    let (Some(cells), Some(mask)) = (cells.first_chunk::<STRIP>(), table.len().checked_sub(1))
    else {
        for (place, cell) in cells.iter().enumerate() {
            set(&mut table[cell.rank(first, order)], place);
        }
        return;
    };
    // Ranks come first, in vectors. An order fits 32 bits, since its square fits a `usize`.
    let mut ranks = [0; STRIP];
    for (rank, cell) in ranks.iter_mut().zip(cells) {
        *rank = cell.rank(first, order) as u32;
    }
    // Hiding them keeps the compiler from taking the vectors apart, which is slower than loads.
    let ranks = std::hint::black_box(&ranks);
    unrolled!(place in 0..16 => {
        set(&mut table[ranks[place] as usize & mask], place);
        set(&mut table[ranks[place + 16] as usize & mask], place + 16);
    });
}
