//! Finds the grids that are the same as an earlier one. Any thread computes [`Keys`], and
//! [`Repeats`] looks them up in the order of the input, so no result depends on the threads.

mod keys;
mod lookup;
mod seen;

pub(crate) use keys::Asking;
pub use keys::Keys;
pub(crate) use lookup::Repeats;
