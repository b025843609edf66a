//! One row a line. Lines are classified and read side by side, then stacked into grids in order.

mod classify;
mod detect;
pub mod drawn;
mod headings;
mod layout;
mod pending_grid;
mod scanned;
mod scanner;
mod stacker;
mod table;
mod titles;

pub use detect::{detect, of_long_line};
pub use layout::Rows;
pub use scanned::Scanned;
pub use scanner::Scanner;
pub use stacker::Stacker;
