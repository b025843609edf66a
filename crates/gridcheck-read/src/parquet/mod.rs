//! A Parquet file as records: its schema, and the values of its columns row by row.

mod column;
mod file;
mod schema;

pub(crate) use column::{ColumnValues, merge};
pub(crate) use file::MAGIC;
pub use file::{File, is_panic_expected};
