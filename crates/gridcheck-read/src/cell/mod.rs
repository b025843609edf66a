//! What a written cell stands for, and grids of such cells.

pub mod address;
mod alphabet;
mod grid;
pub mod label_pair;
pub mod missing;
pub mod number;

pub use alphabet::{Alphabet, Symbols};
pub use grid::{BLANK, Cells, Code, Grid, Mark, Places, WORD, Words, commonest, square_root};
