//! One large square, beside its peers and beside the checks of designs.

use std::collections::HashMap;
use std::hint::black_box;

use fastrand::Rng;
use gridcheck::{Checker, Requirement, Rules, are_orthogonal};
use sudoku_variants::constraint::{ColumnConstraint, CompositeConstraint, RowConstraint};
use sudoku_variants::{Sudoku, SudokuGrid};

use crate::bench::{Work, compare};
use crate::support::shuffled;

pub fn run() {
    let [small, middle, large] = [1024, 4096, 16_384].map(square);
    compare("a cell: order 16,384 / order 1024", latin(&large), latin(&small));

    let mut grid = SudokuGrid::new(64, 64).unwrap();
    *grid.cells_mut() = middle.iter().map(|&cell| Some(cell.into())).collect();
    let peer =
        Sudoku::new_with_grid(grid, CompositeConstraint::new(RowConstraint, ColumnConstraint));
    let peer = Work::new(middle.len(), || assert!(peer.is_valid()));
    compare("order 4096, a cell: sudoku-variants / gridcheck", peer, latin(&middle));
    let peer = Work::new(middle.len(), || assert!(by_lists(black_box(&middle), 4096)));
    compare("order 4096, a cell: hash map of lists / gridcheck", peer, latin(&middle));
    compare("order 1024, a cell: group / Latin", group(), latin(&small));
    compare("order 4096, a cell: orthogonal pair / Latin", orthogonal_pair(), latin(&middle));
}

fn latin(cells: &[u16]) -> Work<impl FnMut()> {
    let checker = Checker::latin(cells.len().isqrt()).unwrap();
    Work::new(cells.len(), move || assert!(checker.is_valid(black_box(cells))))
}

fn group() -> Work<impl FnMut()> {
    // XOR makes the group that needs the most generators.
    let table =
        Vec::from_iter((0..1 << 20).map(|index| ((index >> 10) ^ (index & 1023)) as u16 + 1));
    let checker = Checker::new(Rules::latin(1024).require(Requirement::Group)).unwrap();
    Work::new(table.len(), move || assert!(checker.is_valid(black_box(&table))))
}

fn orthogonal_pair() -> Work<impl FnMut()> {
    // In the field with 4096 elements, a + b and 2a + b are orthogonal.
    let mut rng = Rng::with_seed(3);
    let (rows, columns) = (shuffled(4096, &mut rng), shuffled(4096, &mut rng));
    let mut square = |times: fn(usize) -> usize| {
        let symbols = shuffled(4096, &mut rng);
        let row =
            |&a: &usize| Vec::from_iter(columns.iter().map(|b| symbols[times(a) ^ b] as u16 + 1));
        Vec::from_iter(rows.iter().map(row))
    };
    let (first, second) = (square(|a| a), square(|a| (a << 1) ^ ((a >> 11) * 0x1053)));
    Work::new(1 << 24, move || assert!(are_orthogonal(black_box(&first), &second)))
}

/// A cyclic square with its rows, columns and symbols shuffled.
fn square(order: usize) -> Vec<u16> {
    let mut rng = Rng::with_seed(2);
    let [rows, columns, symbols] = [(); 3].map(|()| shuffled(order, &mut rng));
    let (columns, symbols) = (&columns, &symbols);
    let row =
        |row: usize| columns.iter().map(move |column| symbols[(row + column) % order] as u16 + 1);
    rows.into_iter().flat_map(row).collect()
}

/// The textbook method. Its `contains` is linear, so the whole is O(N³).
fn by_lists(cells: &[u16], order: usize) -> bool {
    let mut seen: HashMap<(bool, usize), Vec<u16>> = HashMap::new();
    cells.iter().enumerate().all(|(index, &cell)| {
        [(true, index / order), (false, index % order)].into_iter().all(|line| {
            let list = seen.entry(line).or_default();
            let fresh = (1..=order).contains(&cell.into()) && !list.contains(&cell);
            list.push(cell);
            fresh
        })
    })
}
