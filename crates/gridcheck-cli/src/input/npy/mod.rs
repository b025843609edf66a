//! NumPy's `.npy` format. The header's shape is only a claim: memory follows the bytes that arrive.

mod header;

use gridcheck_common::{Cells, Grid, MAX_ORDER, counted, square_root};
pub use header::MAGIC;

use self::header::{Header, Item};
use super::batch::{Batch, MAX_PLAIN};
use super::detect::{self, Kind, Preamble, either_reading, line_order, no_grid};
use super::reader::{Assembler, Chunk, Piece, Reader};
use super::source::Source;
use super::{Options, order_limit};

/// How much of the data shows whether its rows are whole grids.
const SAMPLE: usize = 64 << 10;

#[derive(Debug)]
pub struct Layout {
    item: Item,
    shape: Vec<u64>,
    fortran: bool,
    grids: u64,
    rows: usize,
    columns: usize,
    /// Each grid is one row of the array.
    flat: bool,
}

pub fn detect(source: &mut Source, options: &Options) -> Result<detect::Layout, String> {
    let Header { len, item, fortran, shape } = Header::read(source)?;
    let size = |size: u64| usize::try_from(size).unwrap_or(usize::MAX);
    let (grids, rows, columns, flat) = match shape[..] {
        _ if shape.contains(&0) => return Err(format!("{}: the array is empty", no_grid())),
        [cells] => square_root(size(cells))
            .map_or((1, 1, size(cells), false), |order| (1, order, order, true)),
        [rows, columns] => {
            source.fill(len + SAMPLE);
            let data = &source.head[len..source.head.len().min(len + SAMPLE)];
            match line_order(size(columns), options) {
                Some(order)
                    if rows_are_grids(data, item, order, fortran, rows == columns, options) =>
                {
                    if rows == columns && options.order.is_none() {
                        return Err(either_reading(order));
                    }
                    (rows, order, order, true)
                }
                _ => (1, size(rows), size(columns), false),
            }
        }
        [grids, rows, columns] => (grids, size(rows), size(columns), false),
        _ => {
            return Err(format!(
                "the array has {} dimensions; its shape must be (N,N), (B,N,N) or (B,N²)",
                shape.len()
            ));
        }
    };
    if rows.max(columns) > MAX_ORDER {
        return Err(order_limit());
    }
    let layout = Layout { item, shape, fortran, grids, rows, columns, flat };
    Ok(detect::Layout::new(Kind::Npy(layout), Preamble { bytes: len, ..Preamble::default() }))
}

fn rows_are_grids(
    data: &[u8],
    item: Item,
    order: usize,
    fortran: bool,
    is_square: bool,
    options: &Options,
) -> bool {
    // In Fortran order the sample holds columns, whose cells tell as much.
    let line = if fortran { order } else { order * order }.saturating_mul(item.size);
    let fits = |bytes: &&[u8]| {
        let mut cells = Cells::default();
        item.push(bytes, options.alphabet, &mut cells);
        options.alphabet.fits(&cells, order)
    };
    options.order == Some(order) && !is_square
        || 2 * data.chunks(line).filter(fits).count() > data.chunks(line).count()
}

impl Layout {
    pub fn describe(&self) -> String {
        let shape: Vec<String> = self.shape.iter().map(u64::to_string).collect();
        let flat = if self.flat {
            format!(", each row a grid of order {}", self.rows)
        } else {
            String::new()
        };
        format!("a NumPy array of {} with shape ({}){flat}", self.item.describe(), shape.join(", "))
    }

    fn grid_bytes(&self) -> u64 {
        (self.rows * self.columns) as u64 * self.item.size as u64
    }

    fn all_bytes(&self) -> u64 {
        self.grid_bytes().saturating_mul(self.grids)
    }
}

pub struct Npy<'a> {
    pub layout: &'a Layout,
    pub options: Options<'a>,
}

impl Npy<'_> {
    /// Reads whole grids in C order.
    fn read(&self, bytes: &[u8], batch: &mut Batch) {
        let Layout { item, rows, columns, .. } = *self.layout;
        let (area, alphabet) = (rows * columns, self.options.alphabet);
        let offset = alphabet
            .offset()
            .filter(|_| self.options.fast_paths && rows == columns && rows <= MAX_PLAIN);
        let mut grid = Grid::default();
        for group in bytes.chunks((area * item.size).saturating_mul(64)) {
            let count = group.len() / item.size / area;
            if let Some(offset) = offset {
                let room = batch.room(count * area, false);
                if item.narrow(group, offset as u8, room.cells) {
                    room.lines.resize(room.lines.len() + count, 0);
                    batch.claim(rows, count, false);
                    continue;
                }
            }
            for bytes in group.chunks(area * item.size) {
                grid.cells.clear();
                grid.widths.resize(rows, columns);
                item.push(bytes, alphabet, &mut grid.cells);
                batch.push_grid(0, &mut grid, None, alphabet);
            }
        }
    }

    /// Reads the whole array in Fortran order, where the first index varies fastest.
    fn read_transposed(&self, bytes: &[u8], batch: &mut Batch) {
        let Layout { item, rows, columns, flat, .. } = *self.layout;
        let grids = self.layout.grids as usize;
        let mut grid = Vec::with_capacity(rows * columns * item.size);
        for index in 0..grids {
            grid.clear();
            for cell in 0..rows * columns {
                let place = if flat { cell } else { cell % columns * rows + cell / columns };
                grid.extend_from_slice(&bytes[(place * grids + index) * item.size..][..item.size]);
            }
            self.read(&grid, batch);
        }
    }
}

impl Reader for Npy<'_> {
    fn cut(&self, bytes: &[u8]) -> usize {
        let unit =
            if self.layout.fortran { self.layout.all_bytes() } else { self.layout.grid_bytes() };
        (bytes.len() as u64 / unit * unit) as usize
    }

    fn is_binary(&self) -> bool {
        true
    }

    fn scan(&self, chunk: Chunk, _: &mut Piece, batch: &mut Batch) -> u64 {
        let claimed = self.layout.all_bytes().saturating_sub(chunk.offset);
        let bytes = &chunk.bytes[..claimed.min(chunk.bytes.len() as u64) as usize];
        match &bytes[..self.cut(bytes)] {
            [] => {}
            bytes if self.layout.fortran => self.read_transposed(bytes, batch),
            bytes => self.read(bytes, batch),
        }
        0
    }

    fn assembler(&self) -> Box<dyn Assembler + '_> {
        Box::new(self.layout)
    }
}

impl Assembler for &Layout {
    fn add(&mut self, chunk: Chunk, _: u64, _: &Piece, batch: &mut Batch) {
        let (read, claimed) = (chunk.offset + chunk.bytes.len() as u64, self.all_bytes());
        if read > claimed {
            batch.failure = Some("more data follows the array; save one array to a file".into());
        } else if read < claimed && chunk.is_last {
            let claim = format!("{} in {claimed} bytes", counted(self.grids, "grid"));
            batch.failure = Some(format!(
                "the array is cut off: its header claims {claim}, and only {read} follow"
            ));
        }
    }
}
