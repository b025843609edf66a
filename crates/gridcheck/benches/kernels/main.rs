//! The kernels beside a plain read and their peers, on one thread. Ends with a table of ratios.

mod batches;
mod bench;
mod one_grid;
mod squares;
#[path = "../../tests/support/mod.rs"]
mod support;

fn main() {
    let mut bench = bench::Bench::new();
    one_grid::run(&mut bench);
    batches::run(&mut bench);
    squares::run(&mut bench);
    println!("\n{}", bench.table.join("\n"));
}
