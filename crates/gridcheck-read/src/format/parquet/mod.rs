//! A Parquet file as records: its schema, and the values of its columns row by row.

mod column;
mod detect;
mod export;
mod file;
mod scanner;
mod schema;
mod types;

pub(crate) use detect::detect;
pub(crate) use file::MAGIC;
pub use scanner::Columns;
