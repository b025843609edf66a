//! Everything that is printed: results on standard output; notes, hints and errors on standard error.

mod console;
mod groups;
mod json;
mod lines;
mod picture;
mod records;
mod run;
mod tally;
mod text;

pub use console::{Console, write_failure};
pub use run::Report;
pub use tally::Judged;
