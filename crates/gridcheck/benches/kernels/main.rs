//! The kernels beside a plain read and their peers, on one thread.
//!
//! Arguments pick rows by a part of their name: `cargo bench --bench kernels -- "order 9"`.

mod batches;
mod bench;
mod one_grid;
mod squares;
#[path = "../../tests/library/support.rs"]
#[allow(dead_code, reason = "the benchmarks use only a part")]
mod support;

fn main() {
    one_grid::run();
    batches::run();
    squares::run();
}
