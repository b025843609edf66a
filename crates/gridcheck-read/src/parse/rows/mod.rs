//! One row a line. Lines are classified and read side by side, then stacked into grids in order.

mod headings;
mod pending_grid;
mod scanner;
mod stacker;

pub use scanner::{Scanned, Scanner};
pub use stacker::Stacker;
