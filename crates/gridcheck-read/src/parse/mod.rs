//! One module for each syntax. Each follows the plan, and turns bytes into records for `select`.
//!
//! Beside its general path, each has a fast path that writes clean records straight into the
//! batch. A fast path stops at any other record, and takes over again at the next.

pub mod json;
pub mod lines;
pub mod log;
pub mod npy;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod reply;
pub mod rows;
