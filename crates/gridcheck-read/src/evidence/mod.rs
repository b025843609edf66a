//! What a piece of input looks like, taken alone: every word list, and the thresholds that
//! tell a grid from other text.
//!
//! Detection weighs this evidence over a sample. The later steps put the same questions to
//! what the sample did not show, so that a late line or field is treated like an early one.

pub mod designs;
pub mod grids;
pub mod lines;
pub mod names;
pub mod rows;
pub mod words;
