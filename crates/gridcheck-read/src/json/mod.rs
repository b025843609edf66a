//! The syntax of JSON, and of the near-JSON that people paste from source code.
//!
//! The parser builds plain values, and knows nothing of fields. It serves whole files, and chats
//! that were saved as the text of one field.

pub mod frame;
pub mod layout;
pub mod lexer;
mod outside;
pub mod parser;
pub mod sample;
pub mod sink;
pub mod strings;
