//! One grid a line, alone or among the fields of a delimited record.

pub mod csv;
mod fast;
mod general;
mod scanner;

pub use general::{cells_of_line, skip_reason_among_lines};
pub use scanner::Scanner;
