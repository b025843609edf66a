//! Turns a sample and the user's flags into a [`Plan`](crate::Plan). Every choice between
//! readings is made here, once for a source, and never by whether a grid is valid.

mod binary;
mod candidate;
mod column;
mod delimiter;
mod design;
mod drawn;
mod field_names;
mod fields;
mod format;
mod found;
mod header;
mod json;
mod lines;
mod long;
mod npy;
mod npy_header;
#[cfg(feature = "parquet")]
mod parquet;
mod preamble;
mod reply;
mod rows;
mod sample;
mod survey;
mod table;
mod titles;

pub use format::detect;
