//! Reads a run of clean records straight into the batch. It takes only those that the
//! general path would read the same way, and stops at any other.

use fearless_simd::{Simd, dispatch};

use super::layout::{LineForm, Lines};
use crate::batch::Batch;
use crate::cell::Cells;
use crate::field::Selector;
use crate::field::names::Named;
use crate::grid::evidence::SHORTEST_DAMAGED_GRID;
use crate::grid::fast::{Numbers, Translator};
use crate::limits::{MAX_PACKED_ORDER, MOST_FAST_KEYS};
use crate::options::Role;
use crate::text::after_line_end;

/// Longer fields are left to the general path, which knows the limit.
const LONGEST_FIELD: usize = 1 << 16;

pub enum FastPath {
    Split(Numbers),
    Packed { translator: Box<Translator>, delimiter: Option<u8>, columns: Vec<Column>, keys: usize },
}

#[derive(Clone, Copy)]
pub enum Column {
    Answer,
    Puzzle,
    /// With its place among the keys to group by, if it is one.
    Other(Named, Option<usize>),
}

impl FastPath {
    pub fn new(layout: &Lines, selector: &Selector) -> Option<Self> {
        let (selection, alphabet) = (selector.selection, selector.options.alphabet);
        match &layout.form {
            _ if !selector.options.takes_plain_records() => None,
            LineForm::Cells { splitter, has_label: false } => {
                Numbers::new(alphabet, splitter.separator).map(Self::Split)
            }
            LineForm::Fields(record) if layout.order <= MAX_PACKED_ORDER => {
                let delimiter = match record.delimiter {
                    None => None,
                    Some(letter @ (',' | ';' | '\t' | '|' | ':' | ' ')) => Some(letter as u8),
                    Some(_) => return None,
                };
                let mut columns = vec![Column::Other(Named::Other, None); record.width];
                for (name, path) in
                    selection.others.iter().filter(|(name, _)| *name != Named::Other)
                {
                    *columns.get_mut(path.column())? = Column::Other(*name, None);
                }
                for (path, column) in selection.paths().zip([Column::Answer, Column::Puzzle]) {
                    columns[path.column()] = column;
                }
                for (place, path) in selection.paths_of(Role::Group).enumerate() {
                    let Column::Other(_, key @ None) = columns.get_mut(path.column())? else {
                        return None;
                    };
                    *key = Some(place);
                }
                Some(Self::Packed {
                    keys: selection.paths_of(Role::Group).count(),
                    translator: Box::new(Translator::new(alphabet, layout.order)?),
                    delimiter,
                    columns,
                })
            }
            _ => None,
        }
    }

    /// Returns the start of the first record that it did not take. Each that it takes is one line.
    pub fn read(
        &self,
        bytes: &[u8],
        (start, line): (usize, u64),
        selector: &Selector,
        cells: &mut Cells,
        batch: &mut Batch,
    ) -> usize {
        let (order, level) = (selector.selection.usual_order, selector.options.level());
        match *self {
            Self::Packed { ref translator, delimiter, ref columns, keys } => {
                let records =
                    Packed { bytes, delimiter, columns, keys, translator, order, selector };
                // Sudoku is most of what is read, and a known length unrolls the loops over its cells.
                match order {
                    9 => dispatch!(level, simd => records.run(simd, 81, start, line, batch)),
                    _ => {
                        dispatch!(level, simd => records.run(simd, order * order, start, line, batch))
                    }
                }
            }
            Self::Split(numbers) => {
                let lines = Split { bytes, numbers, order };
                dispatch!(level, simd => lines.run(simd, start, line, cells, batch))
            }
        }
    }
}

struct Split<'a> {
    bytes: &'a [u8],
    numbers: Numbers,
    order: usize,
}

impl Split<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        mut start: usize,
        line: u64,
        cells: &mut Cells,
        batch: &mut Batch,
    ) -> usize {
        for line in line.. {
            cells.clear();
            let next = self
                .numbers
                .read_cells(simd, self.bytes, start, cells)
                .and_then(|end| after_line_end(self.bytes, end));
            match next {
                Some(next)
                    if cells.codes.len() == self.order.pow(2)
                        && batch.push_square(line, self.order, &cells.codes, None) =>
                {
                    start = next
                }
                _ => break,
            }
        }
        start
    }
}

struct Packed<'a> {
    bytes: &'a [u8],
    delimiter: Option<u8>,
    columns: &'a [Column],
    /// How many of the columns are keys to group by.
    keys: usize,
    translator: &'a Translator,
    order: usize,
    selector: &'a Selector<'a>,
}

impl<'a> Packed<'a> {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        area: usize,
        mut start: usize,
        line: u64,
        batch: &mut Batch,
    ) -> usize {
        let has_givens = self.selector.selection.has(Role::Puzzle);
        let most = (self.bytes.len() - start) / (area * (1 + usize::from(has_givens)));
        let room = batch.room(most * area, has_givens);
        let (grids, mut puzzles) =
            (room.cells.chunks_exact_mut(area), room.givens.chunks_exact_mut(area));
        let mut count = 0;
        // The commonest layouts have loops of their own, with nothing to decide inside.
        macro_rules! each_record {
            ($cells:ident => $end:expr) => {
                for $cells in grids {
                    let Some(next) = $end.and_then(|end| after_line_end(self.bytes, end)) else {
                        break;
                    };
                    (start, count) = (next, count + 1);
                }
            };
        }
        match (self.delimiter, self.columns) {
            (None, _) if self.bytes.get(start + self.order) == Some(&b' ') => {
                each_record!(cells => self.words(simd, start, cells))
            }
            (None, _) => each_record!(cells => self.grid(simd, start, cells)),
            (Some(delimiter), [Column::Puzzle, Column::Answer]) => {
                each_record!(cells => self.pair(simd, delimiter, start, [cells, puzzles.next().unwrap_or_default()]));
            }
            (Some(delimiter), _) => {
                let mut keys = [&[][..]; MOST_FAST_KEYS];
                for cells in grids {
                    let grids = [cells, puzzles.next().unwrap_or_default()];
                    let end = self.record(simd, delimiter, start, grids, &mut keys);
                    let Some(next) = end.and_then(|end| after_line_end(self.bytes, end)) else {
                        break;
                    };
                    keys[..self.keys].iter().for_each(|key| room.keys.push_field(key));
                    (start, count) = (next, count + 1);
                }
            }
        }
        room.lines.extend(line..line + count as u64);
        batch.claim(self.order, count, has_givens);
        start
    }

    /// Reads N packed words with a space between them.
    #[inline(always)]
    fn words<S: Simd>(&self, simd: S, start: usize, codes: &mut [u8]) -> Option<usize> {
        let line = self.bytes.get(start..start + codes.len() + self.order - 1)?;
        // The words are translated apart, so no one of them shows that the grid mixes its blanks.
        (!line.contains(&b'0')
            || line.iter().all(|&byte| byte == b' ' || byte.is_ascii_alphanumeric()))
        .then_some(())?;
        for (word, codes) in line.chunks(self.order + 1).zip(codes.chunks_mut(self.order)) {
            let (word, gap) = word.split_at(self.order);
            (matches!(gap, [] | [b' ']) && self.translator.translate(simd, word, codes))
                .then_some(())?;
        }
        Some(start + line.len())
    }

    #[inline(always)]
    fn pair<S: Simd>(
        &self,
        simd: S,
        delimiter: u8,
        start: usize,
        [cells, givens]: [&mut [u8]; 2],
    ) -> Option<usize> {
        let end = self.grid(simd, start, givens.get_mut(..cells.len())?)?;
        self.grid(simd, self.past(delimiter, end)?, cells)
    }

    #[inline(always)]
    fn record<S: Simd>(
        &self,
        simd: S,
        delimiter: u8,
        start: usize,
        [cells, givens]: [&mut [u8]; 2],
        keys: &mut [&'a [u8]],
    ) -> Option<usize> {
        let mut at = start;
        for (index, &column) in self.columns.iter().enumerate() {
            if index > 0 {
                at = self.past(delimiter, at)?;
            }
            at = match column {
                Column::Answer => self.grid(simd, at, cells)?,
                Column::Puzzle => self.grid(simd, at, givens.get_mut(..cells.len())?)?,
                Column::Other(name, key) => {
                    let (text, end) = self.other_field(delimiter, at, index == 0, name)?;
                    key.into_iter().for_each(|place| keys[place] = text);
                    end
                }
            };
        }
        Some(at)
    }

    /// The start of the field after the delimiter at `at`.
    #[inline(always)]
    fn past(&self, delimiter: u8, at: usize) -> Option<usize> {
        match *self.bytes.get(at..at + 2)? {
            [byte, _] if byte != delimiter => None,
            [_, b' '] => Some(rarely(at + 2)),
            _ => Some(at + 1),
        }
    }

    /// Reads a packed grid, in quotes or not, and returns where it ends.
    #[inline(always)]
    fn grid<S: Simd>(&self, simd: S, start: usize, codes: &mut [u8]) -> Option<usize> {
        let (text, end) = (self.bytes.get(start..start + codes.len())?, start + codes.len());
        if text.first() != Some(&b'"') {
            return self.translator.translate(simd, text, codes).then_some(end);
        }
        let is_closed = self.bytes.get(end + 1) == Some(&b'"');
        (is_closed
            && self.translator.translate(simd, &self.bytes[start + 1..][..codes.len()], codes))
        .then_some(end + 2)
    }

    /// The text of a field that is not checked, and where it ends.
    #[inline(always)]
    fn other_field(
        &self,
        delimiter: u8,
        start: usize,
        is_first: bool,
        name: Named,
    ) -> Option<(&'a [u8], usize)> {
        let rest = &self.bytes[start..];
        let first = *rest.first()?;
        let (text, len) = if first == b'"' {
            let close = 1 + memchr::memchr3(b'"', b'\n', b'\r', &rest[1..])?;
            (rest[close] == b'"').then_some((&rest[1..close], close + 1))?
        } else {
            let is_end = |&byte: &u8| byte == delimiter || byte == b'\n' || byte == b'\r';
            // What starts otherwise may be a comment, or space before a quote.
            let is_empty = is_end(&first) && delimiter != b' ';
            (first.is_ascii_alphanumeric() || is_empty || !is_first && first > b' ')
                .then_some(())?;
            let short = rest.iter().take(SHORTEST_DAMAGED_GRID).position(is_end);
            let len = short.or_else(|| memchr::memchr3(delimiter, b'\n', b'\r', rest))?;
            (&rest[..len], len)
        };
        (len < LONGEST_FIELD && self.selector.guard.is_harmless(text, name))
            .then_some((text, start + len))
    }
}

/// Keeps a choice a branch, so that the next record's loads need not wait for this one's.
#[cold]
#[inline(never)]
fn rarely(at: usize) -> usize {
    std::hint::black_box(at)
}
