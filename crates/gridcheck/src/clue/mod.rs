//! Clues: conditions on the values of a few cells, such as a killer's cages.

mod blanks;
mod definition;
mod error;
mod kinds;
mod limits;
mod make;
mod number;
mod parse;
mod values;

pub use definition::Clue;
pub use error::{ClueError, ClueErrorKind};
pub(crate) use limits::check_fit;
pub use number::Number;
