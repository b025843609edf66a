//! `gridcheck._native`: reads and judges one piece of a batch at a time, without the GIL.
//! The Python side cuts the pieces and runs the threads.

mod arrays;
mod arrow;
mod cells;
mod diagnosis;
mod errors;
mod judge;
mod objects;
mod piece;
mod rows;
mod score;
mod tally;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrow::Column, cells::label, judge::Judge, piece::Piece, rows::check_rows, tally::Stop,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const KINDS: &[&str] = &gridcheck_judge::Kind::NAMES;
}
