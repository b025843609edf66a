//! Turns text, or any other value, into a grid.
//!
//! Text takes the same steps in a file, a field and a reply: `line` reads each line, `stack` finds
//! where a grid ends, and `margins` sets its header and labels aside.

pub mod clue_lines;
pub mod clues;
pub mod designs;
pub mod evidence;
pub mod failure;
pub mod fast;
pub mod line;
pub mod margins;
pub mod numbering;
pub mod regions;
pub mod shape;
pub mod signs;
pub mod stack;
pub mod text;
