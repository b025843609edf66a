//! Bytes: their compression and encoding, a sample of their start, and the chunks that they are read in.

pub mod binary;
pub mod chunk;
pub mod panics;
pub mod sample;
mod stored;
mod stream;

pub use stored::Stored;
pub use stream::{End, Source};
