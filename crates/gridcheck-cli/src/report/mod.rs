//! Everything that is printed: results on standard output; notes, hints and errors on standard error.

mod console;
mod flags;
mod groups;
mod json;
mod members;
mod picture;
mod records;
mod reporter;
mod text;
mod verdicts;

pub use console::{Console, write_failure};
pub use flags::with_flags;
pub use reporter::Reporter;
