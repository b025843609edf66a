//! One row a line. Lines are classified and read side by side, then stacked into grids in order.

mod headings;
mod pending_grid;
mod scanned;
mod scanner;
mod stacker;

pub use scanned::Scanned;
pub use scanner::Scanner;
pub use stacker::Stacker;
