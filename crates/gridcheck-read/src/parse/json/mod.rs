//! JSON, JSON Lines, and the near-JSON that people paste from source code.
//!
//! The lexer runs side by side. The parser builds one record at a time, and hands on each
//! element of a long list as it ends, so memory does not grow with the list.

mod fast;
mod frame;
mod lexer;
mod outside;
mod parser;
mod scanner;
mod sink;

pub use lexer::{Tokens, whole_tokens};
pub use scanner::{Document, Sampled, Scanner, parse_sample};
