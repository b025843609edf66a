//! What a written cell stands for, and grids of such cells.

mod alphabet;
mod grid;
pub mod number;

pub use alphabet::{Alphabet, Symbols};
pub use grid::{BLANK, Cells, Code, Grid, Mark, WORD, Words, commonest, square_root};
