//! What a value is: one grid, a list of records, or an object with fields.
//!
//! Files, fields, sheets and Python's objects all come through here, so a value means the same in each.

mod grid;
mod packed_rows;
mod records;

pub use grid::{flat_cells, grid, of_packed_rows};
pub use records::{
    either_reading, fields, has_records, is_keyed_list, is_packed_grid, is_record, records,
};
