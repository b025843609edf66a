//! Files of JSON and JSON Lines.
//!
//! The lexer runs side by side. `stream` takes the records of a long list from the parser as they end.

mod cut;
mod detect;
mod document;
mod fast;
mod scanner;
mod stream;

pub use detect::{detect, start};
pub use document::{Document, Scanned};
pub use scanner::Scanner;
