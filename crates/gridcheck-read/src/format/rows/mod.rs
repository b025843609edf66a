//! One row a line. Lines are classified and read side by side, then stacked into grids in order.

mod assembler;
mod bare;
mod classify;
mod detect;
mod finished;
mod headings;
mod layout;
mod scanned;
mod scanner;
mod table;
mod titles;

pub use assembler::Assembler;
pub use bare::{is_drawn, prefix};
pub use detect::{detect, of_long_line};
pub use layout::Rows;
pub use scanned::Scanned;
pub use scanner::Scanner;
