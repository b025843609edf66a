//! One folder for each format. It holds how to recognise the format, its parser and its fast path.
//!
//! A parser turns bytes into records for `field`. A fast path writes clean records straight into
//! the batch. It stops at any other record, and takes over again at the next.

pub mod found;
pub mod json;
pub mod lines;
pub mod log;
pub mod npy;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod preamble;
pub mod rows;
mod title;
pub mod workbook;
