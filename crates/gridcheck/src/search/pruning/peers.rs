//! Which cells cannot hold the same symbol.

/// A row of bits for each cell, with one set for each of its peers.
pub(super) struct Peers {
    /// The words in a row.
    pub width: usize,
    rows: Vec<u64>,
}

impl Peers {
    pub fn new(area: usize) -> Self {
        let width = area.div_ceil(64);
        Self { width, rows: vec![0; area * width] }
    }

    /// Makes the cells peers of each other.
    pub fn join(&mut self, cells: &[usize]) {
        for &cell in cells {
            let row = &mut self.rows[cell * self.width..][..self.width];
            for &other in cells {
                row[other / 64] |= u64::from(other != cell) << (other % 64);
            }
        }
    }

    /// The peers of a cell among the 64 cells from `64 * index` on.
    #[inline]
    pub fn word(&self, cell: usize, index: usize) -> u64 {
        self.rows[cell * self.width + index]
    }

    #[inline]
    pub fn contains(&self, cell: usize, other: usize) -> bool {
        self.word(cell, other / 64) >> (other % 64) & 1 == 1
    }

    pub fn are_distinct(&self, cells: &[usize]) -> bool {
        (0..cells.len()).all(|index| self.sees_all(cells[index], &cells[..index]))
    }

    /// Whether the cell is a peer of all the others.
    pub fn sees_all(&self, cell: usize, others: &[usize]) -> bool {
        others.iter().all(|&other| self.contains(cell, other))
    }
}
