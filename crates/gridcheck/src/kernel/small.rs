//! One full grid of a small order. With the order a constant there is no loop and no branch for
//! a cell, and the compiler puts each row in vectors.

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::nine::Nine;
use super::unions;
use crate::simd::{Backend, Lanes, Task, unrolled};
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
    fn vector<L: Lanes>(self, lanes: L) -> bool {
        let Self(rows, first) = self;
        if const { size_of::<T>() == 4 && 4 * N >= L::WIDTH && HEIGHT == 1 }
            && first.low_bits() == 1
        {
            return is_latin_from_one(lanes, rows);
        }
        self.holds()
    }

    #[inline(never)]
    fn scalar(self) -> bool {
        self.holds()
    }
}

/// For 32-bit cells in rows that fill a vector. Each cell is a shift count as it stands.
#[inline(always)]
fn is_latin_from_one<L: Lanes, T: Cell, R: AsRef<[T]>, const N: usize>(
    lanes: L,
    rows: &[R; N],
) -> bool {
    let (mut columns, mut in_rows) = ([lanes.splat(0); 4], [lanes.splat(0); 16]);
    let columns = &mut columns[..(4 * N).div_ceil(L::WIDTH)];
    unrolled!(index in 0..N => {
        let Ok(row) = <&[T; N]>::try_from(rows[index].as_ref()) else { return false };
        for (part, sets) in columns.iter_mut().enumerate() {
            // The last vector overlaps the one before it, which does no harm to a set.
            let start = (part * L::WIDTH).min(4 * N - L::WIDTH);
            let bits = lanes.bit_at(pod_read_unaligned(&cast_slice(row)[start..][..L::WIDTH]));
            (*sets, in_rows[index]) = (lanes.or(*sets, bits), lanes.or(in_rows[index], bits));
        }
    });
    let all = (2u32 << N) - 2;
    let mut holds =
        cast_slice::<_, u32>(columns).iter().fold(0, |gaps, set| gaps | (set ^ all)) == 0;
    let all_four: u128 = cast(all.to_le_bytes().map(|byte| [byte; 4]));
    // The columns hold each symbol N times, so the last row is right if the others are.
    unrolled!(four in 0..(N - 1).div_ceil(4) => {
        let four_rows = in_rows[(4 * four).min(N - 4)..].as_chunks().0[0];
        holds &= unions::of_four(lanes, four_rows) == all_four;
    });
    holds
}
