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

use fearless_simd::Level;
use gridcheck::Simd;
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
    /// The instruction set of the fast paths.
    pub level: Level,
    /// Off only in tests, which compare the fast paths with the general ones.
    pub fast_paths: bool,
}

/// The best instruction set that the CPU has and the cap allows.
pub fn level(cap: Option<Simd>) -> Level {
    match cap {
        None | Some(Simd::Avx512) => Level::new(),
        #[cfg(target_arch = "x86_64")]
        Some(Simd::Avx2) => Level::new().as_avx2().map_or(Level::new(), Level::Avx2),
        Some(_) => Level::baseline(),
    }
}

fn order_limit() -> String {
    format!("a grid is larger than the limit of order {}", gridcheck_common::MAX_ORDER)
}
