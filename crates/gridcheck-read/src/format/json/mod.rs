//! JSON, JSON Lines, and the near-JSON that people paste from source code.
//!
//! The lexer runs side by side. The parser builds plain values, and knows nothing of grids.
//! `stream` takes the records of a long list from it as they end.

mod cut;
mod detect;
mod document;
mod fast;
mod frame;
mod layout;
mod lexer;
mod outside;
mod parser;
mod scanner;
mod sink;
mod stream;
mod strings;

pub use detect::{detect, start};
pub use document::{Document, Scanned};
pub use layout::Json;
pub use scanner::{Scanner, parse_sample};
