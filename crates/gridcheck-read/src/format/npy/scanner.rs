//! The data of a `.npy` file.

use super::layout::Array;
use crate::batch::{Batch, MAX_RUN_ORDER};
use crate::cell::Grid;
use crate::field::Selector;
use crate::message::counted;
use crate::record::{Record, Value};
use crate::source::chunk::Chunk;

/// The fast path takes so many grids at once, or leaves them all to the general one.
const GROUP: usize = 64;

pub struct Scanner<'a>(pub &'a Array);

impl Scanner<'_> {
    /// The length of the whole grids. In Fortran order none is whole before the array is.
    pub fn whole(&self, bytes: &[u8]) -> usize {
        let unit = if self.0.is_fortran { self.0.all_bytes() } else { self.0.grid_bytes() };
        (bytes.len() as u64 / unit * unit) as usize
    }

    /// Returns the number of lines, which is none.
    pub fn scan(&self, chunk: Chunk, selector: &Selector, batch: &mut Batch) -> u64 {
        let claimed = self.0.all_bytes().saturating_sub(chunk.offset);
        let bytes = &chunk.bytes[..claimed.min(chunk.bytes.len() as u64) as usize];
        match &bytes[..self.whole(bytes)] {
            [] => {}
            bytes if self.0.is_fortran => self.read_transposed(bytes, selector, batch),
            bytes => self.read(bytes, selector, batch),
        }
        0
    }

    /// The failure, if the data up to the end of this chunk belies the header.
    pub fn wrong_length(&self, chunk: Chunk) -> Option<String> {
        let (read, claimed) = (chunk.offset + chunk.bytes.len() as u64, self.0.all_bytes());
        if read > claimed {
            return Some("more data follows the array; save one array to a file".into());
        }
        (read < claimed && chunk.is_last).then(|| {
            let claim = format!("{} in {claimed} bytes", counted(self.0.grids, "grid"));
            format!("the array is cut off: its header claims {claim}, and only {read} follow")
        })
    }

    /// Reads whole grids in C order.
    fn read(&self, bytes: &[u8], selector: &Selector, batch: &mut Batch) {
        let Array { dtype, rows, columns, .. } = *self.0;
        let (area, options) = (rows * columns, &selector.options);
        let has_fast_path = options.fast_paths && rows == columns && rows <= MAX_RUN_ORDER;
        for group in bytes.chunks((area * dtype.size).saturating_mul(GROUP)) {
            let count = group.len() / dtype.size / area;
            if let Some(offset) = options.alphabet.offset().filter(|_| has_fast_path) {
                let room = batch.room(count * area, false);
                if dtype.narrow(group, offset as u8, room.cells) {
                    room.lines.resize(room.lines.len() + count, 0);
                    batch.claim(rows, count, false);
                    continue;
                }
            }
            for bytes in group.chunks(area * dtype.size) {
                let mut grid = Grid { widths: vec![columns; rows], ..Grid::default() };
                grid.cells.codes.reserve(area);
                dtype.push(bytes, options.alphabet, &mut grid.cells);
                selector.select(&Record { line: 0, value: Value::Grid(grid.into()) }, 0, batch);
            }
        }
    }

    /// Reads the whole array in Fortran order.
    fn read_transposed(&self, bytes: &[u8], selector: &Selector, batch: &mut Batch) {
        let Array { dtype, rows, columns, is_flat, .. } = *self.0;
        let grids = self.0.grids as usize;
        let mut grid = Vec::with_capacity(rows * columns * dtype.size);
        for index in 0..grids {
            grid.clear();
            for cell in 0..rows * columns {
                let place = if is_flat { cell } else { cell % columns * rows + cell / columns };
                grid.extend_from_slice(
                    &bytes[(place * grids + index) * dtype.size..][..dtype.size],
                );
            }
            self.read(&grid, selector, batch);
        }
    }
}
