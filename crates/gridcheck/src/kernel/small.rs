//! One full grid of a small order. With the order a constant there is no loop and no branch for
//! a cell, and the compiler puts each row in vectors.

use super::nine::Nine;
use crate::simd::{Backend, Lanes, Task};
use crate::spec::Spec;
use crate::{Cell, Simd};

/// Evaluates `$check` with `$order` as the constant `$n`. `None` past order 16.
macro_rules! with_order {
    ($order:expr, $n:ident => $check:expr) => {
        with_order!($order, $n, $check, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    };
    ($order:expr, $n:ident, $check:expr, $($value:literal)*) => {
        match $order {
            $($value => {
                const $n: usize = $value;
                $check
            })*
            _ => None,
        }
    };
}

/// Whether the rows are a Latin square of 1 to N. `None` if there are too many, or none.
#[inline]
pub(crate) fn check_rows<T: Cell, R: AsRef<[T]>>(rows: &[R]) -> Option<bool> {
    match rows {
        [top, middle, bottom] => {
            Some(order_three([top.as_ref(), middle.as_ref(), bottom.as_ref()]))
        }
        _ => check_rows_in_vectors(rows),
    }
}

/// This takes less time than it would to choose a back end.
#[inline(always)]
fn order_three<T: Cell>(rows: [&[T]; 3]) -> bool {
    let ([&[a, b, c], &[d, e, f], &[g, h, i]], Some(one)) = (rows, T::from_value(1)) else {
        return false;
    };
    let cells = [a, b, c, d, e, f, g, h, i];
    let [a, b, c, d, e, f, g, h, i] = cells.map(T::low_bits);
    // Three of 1, 2 and 3 have an XOR of 0 only if they differ: two alike would leave the third.
    cells.iter().all(|cell| cell.is_within(one, 3))
        && (a ^ b ^ c) | (d ^ e ^ f) | (g ^ h ^ i) | (a ^ d ^ g) | (b ^ e ^ h) | (c ^ f ^ i) == 0
}

fn check_rows_in_vectors<T: Cell, R: AsRef<[T]>>(rows: &[R]) -> Option<bool> {
    let (first, backend) = (T::from_value(1)?, Backend::best_narrow());
    with_order!(rows.len(), N => Some(backend.run(Grid::<T, R, N, 1>(rows.first_chunk()?, first))))
}

/// `None` unless the rules are those of a small, full Latin square or Sudoku, and the length fits.
#[inline]
pub(crate) fn check<T: Cell>(backend: Backend, spec: &Spec, cells: &[T]) -> Option<bool> {
    #[inline]
    fn flat<T: Cell, const N: usize, const HEIGHT: usize>(
        backend: Backend,
        cells: &[T],
        first: T,
    ) -> Option<bool> {
        let (rows, []) = cells.as_chunks::<N>() else { return None };
        Some(backend.run(Grid::<T, _, N, HEIGHT>(rows.try_into().ok()?, first)))
    }

    let (first, backend) = (spec.first_cell().filter(|_| spec.is_plain)?, backend.narrow());
    if let Ok(cells) = cells.try_into()
        && spec.order() == 9
        && backend.simd() != Simd::Scalar
    {
        match spec.geometry.boxes {
            // Narrowing wider cells takes longer than it saves, unless there are boxes.
            None if size_of::<T>() == 1 => {
                return Some(backend.run(Nine::<T, false>(cells, first)));
            }
            Some((3, 3)) => return Some(backend.run(Nine::<T, true>(cells, first))),
            _ => {}
        }
    }
    match spec.geometry.boxes {
        None => with_order!(spec.order(), N => flat::<T, N, 1>(backend, cells, first)),
        Some((3, 3)) => flat::<T, 9, 3>(backend, cells, first),
        Some((2, 2)) => flat::<T, 4, 2>(backend, cells, first),
        Some((2, 3)) => flat::<T, 6, 2>(backend, cells, first),
        Some((4, 4)) => flat::<T, 16, 4>(backend, cells, first),
        Some(_) => None,
    }
}

/// Rows, and the first symbol. Boxes have `HEIGHT` rows, so with 1 they add nothing to the rows.
struct Grid<'a, T, R, const N: usize, const HEIGHT: usize>(&'a [R; N], T);

impl<T: Cell, R: AsRef<[T]>, const N: usize, const HEIGHT: usize> Grid<'_, T, R, N, HEIGHT> {
    /// N cells that hold all N symbols hold nothing else.
    #[inline(always)]
    fn holds(self) -> bool {
        let Self(rows, first) = self;
        let (mut columns, mut everywhere) = ([0u32; N], u32::MAX);
        for band in rows.chunks_exact(HEIGHT) {
            let mut in_band = [0; N];
            for row in band {
                let Ok(row) = <&[T; N]>::try_from(row.as_ref()) else { return false };
                let mut seen = 0;
                for column in 0..N {
                    // What is no symbol gets the top bit, which stands for none.
                    let bit = 1 << row[column].rank(first, 31);
                    seen |= bit;
                    in_band[column] |= bit;
                }
                everywhere &= seen;
            }
            (0..N).for_each(|column| columns[column] |= in_band[column]);
            for pieces in in_band.chunks_exact(N / HEIGHT).filter(|_| HEIGHT > 1) {
                everywhere &= pieces.iter().fold(0, |seen, piece| seen | piece);
            }
        }
        columns.iter().fold(everywhere, |all, column| all & column) == (1 << N) - 1
    }
}

impl<T: Cell, R: AsRef<[T]>, const N: usize, const HEIGHT: usize> Task
    for Grid<'_, T, R, N, HEIGHT>
{
    type Output = bool;

    #[inline(always)]
    fn vector<L: Lanes>(self, _: L) -> bool {
        self.holds()
    }

    #[inline(never)]
    fn scalar(self) -> bool {
        self.holds()
    }
}
