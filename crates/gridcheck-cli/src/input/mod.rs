//! Bytes in, batches of grids out. Nothing here knows of verdicts or output.

pub mod batch;
mod binary;
mod detect;
pub mod feed;
mod fields;
pub mod givens;
mod json;
mod lines;
mod npy;
mod numbers;
pub mod passed;
mod reader;
mod rows;
mod sample;
pub mod source;
mod split;
mod text;
mod translate;

use gridcheck_common::Alphabet;

pub use detect::{Layout, detect};
pub use fields::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Matrices, lists and objects, or JSON Lines
    Json,
    /// One row a line
    Rows,
    /// One grid or record a line
    Lines,
    /// A NumPy array
    Npy,
}

/// What the user has said about the input.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub alphabet: &'a Alphabet,
    pub format: Option<Format>,
    pub order: Option<usize>,
    pub blanks_allowed: bool,
    pub field: Option<&'a str>,
    pub givens: Option<&'a str>,
    pub role: Role,
    /// Off only in tests, which compare the fast paths with the general ones.
    pub fast_paths: bool,
}

fn order_limit() -> String {
    format!("a grid is larger than the limit of order {}", gridcheck_common::MAX_ORDER)
}
