//! `gridcheck._native`: reads and judges one piece of a batch at a time, without the GIL.
//! The Python side slices out the pieces and runs the threads.

mod arrays;
mod arrow;
mod cells;
mod errors;
mod judge;
mod objects;
mod piece;
mod plan;
mod repeats;
mod rows;
mod stop;
mod tensors;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrow::Column, cells::label, judge::Judge, piece::Piece, plan::Plan, rows::check_rows,
        stop::Stop, tensors::refuse_odd_tensors,
    };

    #[pymodule_export]
    use crate::repeats::{Keys, find_repeats};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The name of each kind of verdict, by its number.
    #[pyo3::pyfunction]
    fn kinds() -> Vec<String> {
        gridcheck_run::Kind::ALL.map(gridcheck_run::Kind::name).into()
    }
}
