//! The signs of a drawn futoshiki, as `less` clues.
//!
//! ```text
//! 1 < 2   3     a sign between two cells of a row
//!     ∧         a sign between two rows, in the column of its two cells
//! 2   3 > 1
//! ```
//!
//! The parsers read the cells as if the signs were spaces. `place` then finds each sign's cells.

mod lines;
mod place;

pub use lines::{
    is_line_of_signs, is_row, is_row_with_signs, may_have_signs, seems_line_of_signs, without_signs,
};
pub use place::{Drawing, DrawnRow, Signs, attach, has_sign_columns};
