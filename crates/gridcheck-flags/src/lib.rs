//! The flags, and what they say about the rules and about reading. The page takes the same
//! flags as the command, so the command line that it shows means what the page has done.
//!
//! **Internal.** This crate has no stable API. Depend on `gridcheck` instead.

mod args;
mod meaning;

pub use args::{Args, Output};
