//! One large square, beside its peers and beside the checks of designs.

use std::collections::HashMap;
use std::hint::black_box;

use fastrand::Rng;
use gridcheck::{Checker, Requirement, Rules, are_orthogonal};
use sudoku_variants::constraint::{ColumnConstraint, CompositeConstraint, RowConstraint};
use sudoku_variants::{Sudoku, SudokuGrid};

use crate::bench::Bench;
use crate::support::shuffled;

fn latin(bench: &mut Bench, order: usize) -> Option<f64> {
    let (cells, checker) = (square(order), Checker::latin(order).unwrap());
    let group = format!("square {order}");
    bench.time(&group, "gridcheck", cells.len(), || assert!(checker.is_valid(black_box(&cells))))
}

pub fn run(bench: &mut Bench) {
    let [small, middle, large] = [1024, 4096, 16_384].map(|order| latin(bench, order));
    bench.compare("a cell: order 16,384 / order 1024".into(), large, small);

    let cells = square(4096);
    let mut grid = SudokuGrid::new(64, 64).unwrap();
    *grid.cells_mut() = cells.iter().map(|&cell| Some(cell.into())).collect();
    let peer =
        Sudoku::new_with_grid(grid, CompositeConstraint::new(RowConstraint, ColumnConstraint));
    let time =
        bench.time("square 4096", "sudoku-variants", cells.len(), || assert!(peer.is_valid()));
    bench.compare("order 4096, a cell: sudoku-variants / gridcheck".into(), time, middle);
    let time = bench.time("square 4096", "hash map of lists", cells.len(), || {
        assert!(by_lists(black_box(&cells), 4096));
    });
    bench.compare("order 4096, a cell: hash map of lists / gridcheck".into(), time, middle);
    designs(bench, small, middle);
}

/// Beside the Latin checks of orders 1024 and 4096.
fn designs(bench: &mut Bench, small: Option<f64>, middle: Option<f64>) {
    // XOR makes the group that needs the most generators.
    let table =
        Vec::from_iter((0..1 << 20).map(|index| ((index >> 10) ^ (index & 1023)) as u16 + 1));
    let checker = Checker::new(Rules::latin(1024).require(Requirement::Group)).unwrap();
    let time = bench
        .time("square 1024", "group", table.len(), || assert!(checker.is_valid(black_box(&table))));
    bench.compare("order 1024, a cell: group / Latin".into(), time, small);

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
    let time = bench.time("square 4096", "orthogonal pair", 1 << 24, || {
        assert!(are_orthogonal(black_box(&first), &second));
    });
    bench.compare("order 4096, a cell: orthogonal pair / Latin".into(), time, middle);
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
