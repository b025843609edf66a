//! A Parquet file as records: its schema, and the values of its columns row by row.

mod arrow;
mod column;
mod detect;
mod export;
mod file;
mod flatbuffer;
mod scanner;
mod schema;
mod types;

pub(crate) use detect::detect;
pub(crate) use file::MAGIC;
pub use scanner::Columns;
