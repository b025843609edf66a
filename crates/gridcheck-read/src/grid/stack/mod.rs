//! The one stacker. It is given rows and gaps, and finds where each grid ends.

mod blank_rows;
mod pending;
mod stacker;

pub use pending::{RowCells, Stack};
pub use stacker::{Shape, Stacker};
