//! One grid a line, alone or among the fields of a delimited record.

pub mod candidate;
mod csv;
mod detect;
mod fast;
mod general;
mod header;
mod layout;
pub mod plots;
mod scanner;

pub use detect::detect;
pub use layout::{Delimited, LineForm, Lines};
pub use scanner::Scanner;
