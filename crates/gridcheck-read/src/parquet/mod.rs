//! A Parquet file as records: its schema, and the values of its columns row by row.

mod column;
mod export;
mod file;
mod schema;
mod types;

pub(crate) use column::{ColumnValues, next_row};
pub(crate) use export::Export;
pub use file::File;
pub(crate) use file::MAGIC;
pub(crate) use types::Meaning;
