//! What the search needs to know of a clue to test a solution.

pub(crate) trait Condition {
    /// The row and column of each of its cells, from 0.
    fn cells(&self) -> &[(usize, usize)];

    /// Whether it holds when those cells have these values.
    fn holds(&self, values: &[Option<i128>]) -> bool;
}
