//! Turns text, or any other value, into a grid.

pub mod clues;
pub mod delimiter;
pub mod designs;
pub mod evidence;
pub mod fast;
pub mod lines;
pub mod margins;
pub mod regions;
pub mod shape;
pub mod signs;
pub mod split;
pub mod words;
pub mod written;
