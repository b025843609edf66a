//! Reads a run of clean objects straight into a batch, from JSON Lines or from a list.
//!
//! It takes only strict JSON with keys that the sample showed, in any order, and stops at anything else.

mod cursor;
mod keys;
mod objects;

pub use objects::{FastObjects, Scratch};
