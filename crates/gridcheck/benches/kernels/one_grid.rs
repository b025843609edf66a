//! One small grid at a time, beside the loop that one would write by hand.

use std::hint::black_box;

use fastrand::Rng;
use gridcheck::{Checker, is_latin_square};

use crate::bench::{Work, compare};
use crate::support::Kind;

const GRIDS: usize = 16;

pub fn run() {
    let mut rng = Rng::with_seed(4);
    for order in [3, 9, 16] {
        let row = |row: &[i64]| Vec::from_iter(row.iter().map(|&cell| cell as i32));
        let grids = [(); GRIDS]
            .map(|()| Vec::from_iter(Kind::latin(order).grid(&mut rng).chunks(order).map(row)));
        let name = format!("is_latin_square, order {order}");
        lead(
            &name,
            &grids,
            |rows| is_latin_square(rows),
            |rows| by_masks(rows.len(), rows.iter().map(Vec::as_slice)),
        );
    }
    let bytes = |grid: Vec<i64>| Vec::from_iter(grid.into_iter().map(|cell| cell as u8));
    let grids = [(); GRIDS].map(|()| bytes(Kind::sudoku(3, 3).grid(&mut rng)));
    for (name, checker) in [("Latin", Checker::latin(9)), ("Sudoku", Checker::sudoku(9))] {
        let (name, checker) = (format!("is_valid, 9x9 {name}"), checker.unwrap());
        lead(
            &name,
            &grids,
            |cells| black_box(&checker).is_valid(cells),
            |cells| by_masks(9, cells.chunks(9)),
        );
    }
}

fn lead<G>(name: &str, grids: &[G], ours: impl Fn(&G) -> bool, peer: impl Fn(&G) -> bool) {
    let ours = Work::new(GRIDS, || assert!(grids.iter().all(|grid| ours(black_box(grid)))));
    let peer = Work::new(GRIDS, || assert!(grids.iter().all(|grid| peer(black_box(grid)))));
    compare(&format!("{name}: plain loop / gridcheck"), peer, ours);
}

/// One mask for each row and each column, up to order 16. It checks no boxes.
fn by_masks<'a, T: Copy + Into<i64> + 'a>(
    order: usize,
    rows: impl Iterator<Item = &'a [T]>,
) -> bool {
    let mut columns = [0u64; 16];
    for row in rows {
        let mut seen = 0;
        if row.len() != order {
            return false;
        }
        for (&cell, column) in row.iter().zip(&mut columns) {
            let value: i64 = cell.into();
            if value < 1 || value > order as i64 || (seen | *column) >> value & 1 == 1 {
                return false;
            }
            seen |= 1 << value;
            *column |= 1 << value;
        }
    }
    true
}
