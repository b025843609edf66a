//! How the grids lie in an array.

use super::dtype::Dtype;

/// A `.npy` file. The shape is only a claim, so memory follows the bytes that arrive.
#[derive(Debug)]
pub struct Array {
    pub dtype: Dtype,
    pub shape: Vec<u64>,
    /// The first index varies fastest.
    pub is_fortran: bool,
    pub grids: u64,
    pub rows: usize,
    pub columns: usize,
    /// Each grid is one row of the array.
    pub is_flat: bool,
}

impl Array {
    pub fn grid_bytes(&self) -> u64 {
        (self.rows * self.columns) as u64 * self.dtype.size as u64
    }

    pub fn all_bytes(&self) -> u64 {
        self.grid_bytes().saturating_mul(self.grids)
    }
}
