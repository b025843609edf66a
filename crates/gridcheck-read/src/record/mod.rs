//! The plain values that every format yields, the paths through them, and chats.

pub mod chat;
pub mod path;
mod value;

pub use value::{Field, List, Record, Value};
