//! Finds how the grids lie in a NumPy array.

use super::header::Header;
use super::layout::Array;
use crate::cell::{BLANK, Cells, square_root};
use crate::grid::evidence::{either_reading, flat_order};
use crate::limits::{MAX_ORDER, ORDER_TOO_LARGE};
use crate::message::Message;
use crate::options::Options;
use crate::source::Source;
use crate::source::sample::{BYTES, NO_GRID};

/// Leaves the source at the array's data.
pub fn detect(source: &mut Source, options: &Options) -> Result<Array, Message> {
    let header = Header::read(source)?;
    source.consume(header.len);
    let size = |size: u64| usize::try_from(size).unwrap_or(usize::MAX);
    let (grids, rows, columns, is_flat) = match header.shape[..] {
        _ if header.shape.contains(&0) => {
            return Err(format!("{NO_GRID}: the array is empty").into());
        }
        [cells] => square_root(size(cells))
            .map_or((1, 1, size(cells), false), |order| (1, order, order, true)),
        [rows, columns] => {
            source.fill(BYTES);
            let data = &source.head()[..source.head().len().min(BYTES)];
            match flat_order(size(columns), options)
                .filter(|&order| are_rows_grids(data, &header, order, options))
            {
                Some(order) if rows == columns && options.order.is_none() => {
                    return Err(either_reading(order));
                }
                Some(order) => (rows, order, order, true),
                None => (1, size(rows), size(columns), false),
            }
        }
        [grids, rows, columns] => (grids, size(rows), size(columns), false),
        _ => {
            let dimensions = header.shape.len();
            return Err(format!(
                "the array has {dimensions} dimensions; its shape must be (N,N), (B,N,N) or (B,N²)"
            )
            .into());
        }
    };
    if rows.max(columns) > MAX_ORDER {
        return Err(ORDER_TOO_LARGE.into());
    }
    let Header { dtype, fortran: is_fortran, shape, .. } = header;
    Ok(Array { dtype, shape, is_fortran, grids, rows, columns, is_flat })
}

/// Whether the rows of a matrix hold the symbols of grids of this order.
fn are_rows_grids(data: &[u8], header: &Header, order: usize, options: &Options) -> bool {
    let (dtype, alphabet) = (header.dtype, options.alphabet);
    let read = |bytes: &[u8]| {
        let mut cells = Cells::default();
        dtype.push(bytes, alphabet, &mut cells);
        cells
    };
    // In Fortran order the sample holds columns, whose cells tell as much.
    let line = if header.fortran { order } else { order * order }.saturating_mul(dtype.size);
    let most_fit = || {
        2 * data.chunks(line).filter(|bytes| alphabet.fits(&read(bytes), order)).count()
            > data.chunks(line).count()
    };
    // What is not square is no one grid, so a model's stray or shifted tokens are allowed for.
    let nearly_fits = || {
        let cells = read(data);
        let is_small = |code: &&u16| **code != BLANK && usize::from(**code) <= order + 2;
        4 * cells.codes.iter().filter(is_small).count() > 3 * (cells.codes.len() - cells.blanks())
    };
    most_fit()
        || header.shape[0] != header.shape[1] && (options.order == Some(order) || nearly_fits())
}
