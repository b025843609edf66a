//! The one reader of lines. A line is a frame, a gap, words, or a row:
//!
//! ```text
//! Row 1: [**4**, 2, 1, 3]     as it was written
//! Row 1: [  4  , 2, 1, 3]     `markup` leaves plain text
//!        [  4  , 2, 1, 3]     `prefix` drops what stands before every row
//! "4" "2" "1" "3"             `split` cuts at the separator, and `packed` makes the cells
//! ```
//!
//! `look` knows frames and gaps. `parts` and `vocabulary` tell the cells of a line from its words,
//! and `cut` finds the row among those.

pub mod calls;
pub mod cut;
pub mod look;
pub mod markup;
pub mod packed;
pub mod parts;
pub mod prefix;
pub mod separator;
pub mod split;
pub mod steps;
mod timestamp;
mod units;
pub mod vocabulary;
