//! Finds the final grid in free text: a model's reply, a prompt or a pasted program.
//!
//! The rules are fixed, and none asks whether a grid is valid. `docs/answers.md` states them.
//! `region` finds the part that holds the answer, `lines` reads it, and `grids` keeps the stacks
//! of rows that are meant as grids.

mod find;
mod flat;
mod grids;
#[cfg(test)]
mod linear_time;
mod lines;
mod prefixes;
mod prompt;
mod prose;
mod region;
mod tags;

pub use find::{all, answer, holds_grid, holds_grid_among_text, holds_one_grid, survey};
pub use prompt::{NO_PUZZLE, puzzle};
pub use region::{Framing, final_words, has_tags};
pub use tags::{Section, closes, left_open};
