//! The kernels beside a plain read and their peers, on one thread. Ends with a table of ratios.

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use fastrand::Rng;
use gridcheck::Checker;
use sudoku_variants::constraint::{ColumnConstraint, CompositeConstraint, RowConstraint};
use sudoku_variants::{Sudoku, SudokuGrid};
use support::{Kind, backends, shuffled};

/// Every batch is as large as 4 million 9×9 grids, so that it comes from memory.
const BATCH_BYTES: usize = 4_000_000 * 81;

struct Bench {
    criterion: Criterion,
    table: Vec<String>,
}

impl Bench {
    /// The median nanoseconds an item, or `None` if a filter left this benchmark out.
    fn time(
        &mut self,
        group: &str,
        name: &str,
        items: usize,
        mut work: impl FnMut(),
    ) -> Option<f64> {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(items as u64));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| {
                let start = Instant::now();
                (0..runs).for_each(|_| work());
                samples.push(start.elapsed().as_secs_f64() * 1e9 / (runs as f64 * items as f64));
                start.elapsed()
            });
        });
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    }

    fn compare(&mut self, what: String, time: Option<f64>, base: Option<f64>) {
        if let (Some(time), Some(base)) = (time, base) {
            self.table.push(format!("{what:58} {time:9.2} / {base:6.2} ns = {:7.2}x", time / base));
        }
    }

    fn batch(&mut self, kind: Kind) {
        let mut rng = Rng::with_seed(1);
        let area = kind.order * kind.order;
        let count = BATCH_BYTES / area;
        let pool: Vec<u8> = (0..4096).flat_map(|_| kind.grid(&mut rng)).map(|c| c as u8).collect();
        let mut cells = pool.repeat(count.div_ceil(4096));
        cells.truncate(count * area);
        let group = format!("order {}", kind.order);
        let read = self.time(&group, "plain read", count, || {
            black_box(black_box(&cells).iter().fold(0, |all, cell| all | cell));
        });
        let mut verdicts = vec![false; count];
        let mut best = None;
        for checker in backends(kind.rules()) {
            let name = format!("{:?}", checker.simd());
            best = self.time(&group, &name, count, || {
                checker.check_batch(black_box(&cells), &mut verdicts).unwrap();
            });
            assert!(best.is_none() || verdicts.iter().all(|&valid| valid));
            self.compare(format!("{group}, a grid: {name} / plain read"), best, read);
        }
        if kind.order == 9 {
            let text: String = pool.iter().map(|&cell| char::from(b'0' + cell)).collect();
            let peer = self.time(&group, "zero-alloc-sudoku", 4096, || {
                for start in (0..text.len()).step_by(81) {
                    let grid = zero_alloc::Sudoku::from_string(black_box(&text[start..][..81]));
                    assert!(grid.is_some_and(|grid| grid.is_solved()));
                }
            });
            self.compare(format!("{group}, a grid: zero-alloc-sudoku / best"), peer, best);
        }
    }

    fn square(&mut self, order: usize) -> Option<f64> {
        let (cells, checker) = (square(order), Checker::latin(order).unwrap());
        let group = format!("square {order}");
        self.time(&group, "gridcheck", cells.len(), || assert!(checker.is_valid(black_box(&cells))))
    }

    fn squares(&mut self) {
        let [small, middle, large] = [1024, 4096, 16_384].map(|order| self.square(order));
        self.compare("a cell: order 16,384 / order 1024".into(), large, small);

        let cells = square(4096);
        let mut grid = SudokuGrid::new(64, 64).unwrap();
        *grid.cells_mut() = cells.iter().map(|&cell| Some(cell.into())).collect();
        let peer =
            Sudoku::new_with_grid(grid, CompositeConstraint::new(RowConstraint, ColumnConstraint));
        let time =
            self.time("square 4096", "sudoku-variants", cells.len(), || assert!(peer.is_valid()));
        self.compare("order 4096, a cell: sudoku-variants / gridcheck".into(), time, middle);
        let time = self.time("square 4096", "hash map of lists", cells.len(), || {
            assert!(by_lists(black_box(&cells), 4096));
        });
        self.compare("order 4096, a cell: hash map of lists / gridcheck".into(), time, middle);
    }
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

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700))
        .configure_from_args();
    let mut bench = Bench { criterion, table: Vec::new() };
    for (rows, columns) in [(3, 3), (2, 2), (2, 3), (2, 4), (3, 4), (4, 4), (5, 5), (6, 6), (8, 8)]
    {
        bench.batch(Kind::sudoku(rows, columns));
    }
    bench.squares();
    println!("\n{}", bench.table.join("\n"));
}
