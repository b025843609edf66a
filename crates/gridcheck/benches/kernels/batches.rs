//! Batches from memory, beside a plain read of the same bytes.

use std::hint::black_box;

use fastrand::Rng;
use gridcheck::{Checker, DEFAULT_MAX_STEPS, Requirement, Rules};

use crate::bench::{Work, compare};
use crate::support::{Kind, backends};

/// Every batch is as large as 4 million 9×9 grids, so that it comes from memory.
const BATCH_BYTES: usize = 4_000_000 * 81;

pub fn run() {
    let nine = Batch::sudoku(3, 3);
    beside_read(&nine);
    order_nine(&nine);
    for (rows, columns) in [(2, 2), (2, 3), (2, 4), (3, 4), (4, 4), (5, 5), (6, 6)] {
        beside_read(&Batch::sudoku(rows, columns));
    }
    let base = Batch::sudoku(8, 8);
    beside_read(&base);
    for (rows, columns) in [(10, 10), (12, 12), (14, 14), (15, 17)] {
        let batch = Batch::sudoku(rows, columns);
        beside_read(&batch);
        let what = format!("a cell: order {} / order 64", batch.order);
        compare(&what, batch.by_cell(), base.by_cell());
    }
}

fn beside_read(batch: &Batch) {
    for checker in backends(batch.rules.clone()) {
        let what = format!("order {}, a grid: {:?} / plain read", batch.order, checker.simd());
        compare(&what, Work::new(batch.grids(), batch.check(checker)), batch.read());
    }
}

fn order_nine(batch: &Batch) {
    // A CPU that does not overlap fetching with checking takes this time on top of the read.
    let cached =
        Batch { order: 9, rules: Rules::sudoku(9), cells: batch.cells[..2048 * 81].to_vec() };
    compare("order 9, a grid: from the cache / plain read", cached.by_grid(), batch.read());

    let text = String::from_iter(cached.cells.iter().map(|&cell| char::from(b'0' + cell)));
    let peer = Work::new(cached.grids(), || {
        for start in (0..text.len()).step_by(81) {
            let grid = zero_alloc::Sudoku::from_string(black_box(&text[start..][..81]));
            assert!(grid.is_some_and(|grid| grid.is_solved()));
        }
    });
    compare("order 9, a grid: zero-alloc-sudoku / gridcheck", peer, batch.by_grid());

    let map = b"aaabbbcccaaabbbcccaadbbbcccaddeeefffdddeeefffddgeeefffdgghhhiiiggghhhiiiggghhhiii";
    for (name, rules) in [
        ("one map of regions", Rules::latin(9).regions(map)),
        ("windows", Rules::sudoku(9).require(Requirement::Windows)),
    ] {
        let checker = Checker::new(rules.clone()).unwrap();
        let grid = checker.find_solution(&[0; 81], DEFAULT_MAX_STEPS, || true).unwrap().unwrap();
        let variant = Batch::repeating(9, rules, grid.into_iter().map(|cell| cell as u8).collect());
        compare(&format!("order 9, a grid: {name} / Sudoku"), variant.by_grid(), batch.by_grid());
    }
}

/// Valid grids, end to end.
struct Batch {
    order: usize,
    rules: Rules,
    cells: Vec<u8>,
}

impl Batch {
    fn sudoku(rows: usize, columns: usize) -> Self {
        let (kind, mut rng) = (Kind::sudoku(rows, columns), Rng::with_seed(1));
        let distinct = if kind.order > 36 { 64 } else { 4096 };
        let cells = (0..distinct).flat_map(|_| kind.grid(&mut rng)).map(|cell| cell as u8);
        Self::repeating(kind.order, kind.rules(), cells.collect())
    }

    fn repeating(order: usize, rules: Rules, cells: Vec<u8>) -> Self {
        Self { order, rules, cells: cells.repeat(BATCH_BYTES.div_ceil(cells.len())) }
    }

    fn grids(&self) -> usize {
        self.cells.len() / self.order.pow(2)
    }

    fn read(&self) -> Work<impl FnMut()> {
        Work::new(self.grids(), || {
            black_box(black_box(&self.cells).iter().fold(0, |all, cell| all | cell));
        })
    }

    fn by_grid(&self) -> Work<impl FnMut()> {
        Work::new(self.grids(), self.check(Checker::new(self.rules.clone()).unwrap()))
    }

    fn by_cell(&self) -> Work<impl FnMut()> {
        Work::new(self.cells.len(), self.check(Checker::new(self.rules.clone()).unwrap()))
    }

    fn check(&self, checker: Checker) -> impl FnMut() {
        let (mut verdicts, mut is_first) = (vec![false; self.grids()], true);
        move || {
            checker.check_batch(black_box(&self.cells), &mut verdicts).unwrap();
            // Looking at the verdicts each time would be a good part of the time at order 4.
            assert!(!std::mem::take(&mut is_first) || !verdicts.contains(&false));
        }
    }
}
