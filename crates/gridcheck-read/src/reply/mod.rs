//! Finds the final grid in free text: a model's reply, a prompt or a pasted program.
//!
//! The rules are fixed, and none asks whether a grid is valid. `docs/answers.md` states them.
//! Each step passes over the text at most once: `region`, then `lexer`, `rows` and `grids`.

mod find;
mod grids;
mod lexer;
mod literal;
mod prompt;
mod prose;
mod region;
mod rows;
mod square;
mod steps;
mod tables;
mod tags;
mod vocabulary;

pub use find::{all, answer, final_words, holds_grid, holds_grid_among_text, survey};
pub use prompt::puzzle;
pub use region::has_tags;
pub use tags::{Section, left_open};
