//! Reads a run of clean records straight into the batch. It takes only those that the
//! general reader would read the same way, and stops at any other.

use gridcheck_common::packed::{SHORTEST_TRACE, resembles_grid};
use gridcheck_common::{Cells, Grid};

use super::{Fields, Lines, Shape};
use crate::input::batch::Batch;
use crate::input::numbers::Numbers;
use crate::input::text::{self, after_line_end};
use crate::input::translate::Translator;

/// Longer fields are left to the general reader, which knows the limit.
const LONGEST_FIELD: usize = 1 << 16;

impl Lines<'_> {
    /// Returns the start of the first record that it did not take. Each that it takes is one line.
    pub(super) fn fast(
        &self,
        bytes: &[u8],
        start: usize,
        line: u64,
        cells: &mut Cells,
        batch: &mut Batch,
    ) -> usize {
        match (&self.layout.shape, &self.translator, self.numbers) {
            (Shape::Fields(fields), Some(translator), _) => {
                self.packed(fields, translator, bytes, start, line, batch)
            }
            (Shape::Split { .. }, _, Some(numbers)) => {
                let mut grid = Grid::square(std::mem::take(cells), self.layout.order);
                let next = self.numbers(numbers, bytes, start, line, &mut grid, batch);
                *cells = grid.cells;
                next
            }
            _ => start,
        }
    }

    fn numbers(
        &self,
        numbers: Numbers,
        bytes: &[u8],
        mut start: usize,
        line: u64,
        grid: &mut Grid,
        batch: &mut Batch,
    ) -> usize {
        let order = self.layout.order;
        for line in line.. {
            grid.cells.clear();
            let next = numbers
                .read(bytes, start, &mut grid.cells.codes)
                .and_then(|end| after_line_end(bytes, end));
            let Some(next) = next.filter(|_| grid.cells.codes.len() == order * order) else {
                break;
            };
            grid.widths.resize(order, order);
            batch.push_grid(line, grid, None, self.options.alphabet);
            start = next;
        }
        start
    }

    fn packed(
        &self,
        fields: &Fields,
        translator: &Translator,
        bytes: &[u8],
        start: usize,
        line: u64,
        batch: &mut Batch,
    ) -> usize {
        // Sudoku is most of what is read, and a known length unrolls the loops over its cells.
        match self.layout.order {
            9 => self.packed_run(81, fields, translator, bytes, start, line, batch),
            order => self.packed_run(order * order, fields, translator, bytes, start, line, batch),
        }
    }

    #[inline(always)]
    #[allow(clippy::too_many_arguments, reason = "it is one loop, split only to fix `area`")]
    fn packed_run(
        &self,
        area: usize,
        fields: &Fields,
        translator: &Translator,
        bytes: &[u8],
        mut start: usize,
        line: u64,
        batch: &mut Batch,
    ) -> usize {
        let has_givens = fields.choice.givens.is_some();
        let most = (bytes.len() - start) / (area * (1 + usize::from(has_givens)));
        let room = batch.room(most * area, has_givens);
        let mut givens = room.givens.chunks_exact_mut(area);
        let mut count = 0;
        for cells in room.cells.chunks_exact_mut(area) {
            let next = match fields.delimiter {
                None => grid_field(translator, bytes, start, cells)
                    .and_then(|end| after_line_end(bytes, end)),
                Some(delimiter) => {
                    let givens = givens.next().unwrap_or_default();
                    self.record(fields, delimiter, translator, bytes, start, [cells, givens])
                }
            };
            let Some(next) = next else { break };
            (start, count) = (next, count + 1);
        }
        room.lines.extend(line..line + count as u64);
        batch.claim(self.layout.order, count, has_givens);
        start
    }

    #[inline(always)]
    fn record(
        &self,
        fields: &Fields,
        delimiter: u8,
        translator: &Translator,
        bytes: &[u8],
        start: usize,
        [cells, givens]: [&mut [u8]; 2],
    ) -> Option<usize> {
        let mut at = start;
        for index in 0..fields.width {
            if index > 0 {
                (*bytes.get(at)? == delimiter).then_some(())?;
                at += 1 + usize::from(bytes.get(at + 1) == Some(&b' '));
            }
            at = if index == fields.choice.grid {
                grid_field(translator, bytes, at, cells)?
            } else if Some(index) == fields.choice.givens {
                grid_field(translator, bytes, at, givens.get_mut(..cells.len())?)?
            } else {
                self.other_field(fields, delimiter, bytes, at, index == 0)?
            };
        }
        after_line_end(bytes, at)
    }

    #[inline(always)]
    fn other_field(
        &self,
        fields: &Fields,
        delimiter: u8,
        bytes: &[u8],
        start: usize,
        is_first: bool,
    ) -> Option<usize> {
        let rest = &bytes[start..];
        let first = *rest.first()?;
        let (text, len) = if first == b'"' {
            let close = 1 + memchr::memchr3(b'"', b'\n', b'\r', &rest[1..])?;
            (rest[close] == b'"').then_some((&rest[1..close], close + 1))?
        } else {
            // What starts otherwise may be a comment, or space before a quote.
            let is_empty =
                (first == delimiter || first == b'\n' || first == b'\r') && delimiter != b' ';
            (first.is_ascii_alphanumeric() || is_empty || !is_first && first > b' ')
                .then_some(())?;
            let is_end = |byte: &u8| [delimiter, b'\n', b'\r'].contains(byte);
            let short = rest.iter().take(SHORTEST_TRACE).position(is_end);
            let len = short.or_else(|| memchr::memchr3(delimiter, b'\n', b'\r', rest))?;
            (&rest[..len], len)
        };
        let is_suspect = || {
            resembles_grid(
                text::trim(&text::decode(text)),
                self.layout.order,
                self.options.alphabet,
            )
        };
        let is_plain = text.len() < SHORTEST_TRACE && text.is_ascii()
            || len < LONGEST_FIELD && (fields.choice.by_user || !is_suspect());
        is_plain.then_some(start + len)
    }
}

/// Reads a packed grid, in quotes or not, and returns where it ends.
#[inline(always)]
fn grid_field(
    translator: &Translator,
    bytes: &[u8],
    start: usize,
    codes: &mut [u8],
) -> Option<usize> {
    let quoted = usize::from(*bytes.get(start)? == b'"');
    let end = start + quoted + codes.len();
    let is_clean = translator.translate(bytes.get(start + quoted..end)?, codes);
    (is_clean && (quoted == 0 || bytes.get(end) == Some(&b'"'))).then_some(end + quoted)
}
