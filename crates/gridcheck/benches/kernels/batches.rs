//! Batches from memory, beside a plain read of the same bytes.

use std::hint::black_box;

use fastrand::Rng;
use gridcheck::{Checker, DEFAULT_MAX_STEPS, Requirement, Rules};

use crate::bench::Bench;
use crate::support::{Kind, backends};

/// Every batch is as large as 4 million 9×9 grids, so that it comes from memory.
const BATCH_BYTES: usize = 4_000_000 * 81;

pub fn run(bench: &mut Bench) {
    for (rows, columns) in [(3, 3), (2, 2), (2, 3), (2, 4), (3, 4), (4, 4), (5, 5), (6, 6)] {
        batch(bench, Kind::sudoku(rows, columns));
    }
    let base = batch(bench, Kind::sudoku(8, 8));
    for (rows, columns) in [(10, 10), (12, 12), (14, 14), (15, 17)] {
        let time = batch(bench, Kind::sudoku(rows, columns));
        bench.compare(format!("a cell: order {} / order 64", rows * columns), time, base);
    }
    let map = b"aaabbbcccaaabbbcccaadbbbcccaddeeefffdddeeefffddgeeefffdgghhhiiiggghhhiiiggghhhiii";
    let plain = variant(bench, "Sudoku", Rules::sudoku(9));
    for (name, rules) in [
        ("one map of regions", Rules::latin(9).regions(map)),
        ("windows", Rules::sudoku(9).require(Requirement::Windows)),
    ] {
        let time = variant(bench, name, rules);
        bench.compare(format!("9x9, a grid: {name} / Sudoku"), time, plain);
    }
}

/// The time for a cell on the default back end.
fn batch(bench: &mut Bench, kind: Kind) -> Option<f64> {
    let mut rng = Rng::with_seed(1);
    let area = kind.order * kind.order;
    let count = BATCH_BYTES / area;
    let distinct = if kind.order > 36 { 64 } else { 4096 };
    let pool: Vec<u8> = (0..distinct).flat_map(|_| kind.grid(&mut rng)).map(|c| c as u8).collect();
    let mut cells = pool.repeat(count.div_ceil(distinct));
    cells.truncate(count * area);
    let group = format!("order {}", kind.order);
    let read = bench.time(&group, "plain read", count, || {
        black_box(black_box(&cells).iter().fold(0, |all, cell| all | cell));
    });
    let mut verdicts = vec![false; count];
    let mut best = None;
    for checker in backends(kind.rules()) {
        let name = format!("{:?}", checker.simd());
        best = bench.time(&group, &name, count, || {
            checker.check_batch(black_box(&cells), &mut verdicts).unwrap();
        });
        assert!(best.is_none() || verdicts.iter().all(|&valid| valid));
        bench.compare(format!("{group}, a grid: {name} / plain read"), best, read);
    }
    if kind.order == 9 {
        // A CPU that does not overlap fetching with checking takes this time on top of the read.
        let (checker, cached) = (Checker::new(kind.rules()).unwrap(), &cells[..2048 * area]);
        let time = bench.time(&group, "from the cache", 2048, || {
            checker.check_batch(black_box(cached), &mut verdicts[..2048]).unwrap();
        });
        bench.compare(format!("{group}, a grid: from the cache / plain read"), time, read);
        let text: String = pool.iter().map(|&cell| char::from(b'0' + cell)).collect();
        let peer = bench.time(&group, "zero-alloc-sudoku", 4096, || {
            for start in (0..text.len()).step_by(81) {
                let grid = zero_alloc::Sudoku::from_string(black_box(&text[start..][..81]));
                assert!(grid.is_some_and(|grid| grid.is_solved()));
            }
        });
        bench.compare(format!("{group}, a grid: zero-alloc-sudoku / best"), peer, best);
    }
    best.map(|time| time / area as f64)
}

fn variant(bench: &mut Bench, name: &str, rules: Rules) -> Option<f64> {
    let checker = Checker::new(rules).unwrap();
    let solution = checker.find_solution(&[0; 81], DEFAULT_MAX_STEPS, || true).unwrap().unwrap();
    let mut verdicts = vec![false; BATCH_BYTES / 81];
    let cells = Vec::from_iter(solution.into_iter().map(|cell| cell as u8)).repeat(verdicts.len());
    bench.time("variants", name, verdicts.len(), || {
        checker.check_batch(black_box(&cells), &mut verdicts).unwrap();
        assert!(verdicts[0]);
    })
}
