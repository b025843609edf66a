//! A Parquet file as records: its schema, and the values of its columns row by row.

mod column;
mod file;
mod schema;

pub(crate) use column::{ColumnValues, merge};
pub use file::File;
pub(crate) use file::MAGIC;
