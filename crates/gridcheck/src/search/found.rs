//! What a search has found so far.

/// Distinct solutions, with symbols from 1.
pub(super) struct Found {
    pub solutions: Vec<Vec<u8>>,
    pub wanted: usize,
}

impl Found {
    pub fn is_enough(&self) -> bool {
        self.solutions.len() >= self.wanted
    }
}
