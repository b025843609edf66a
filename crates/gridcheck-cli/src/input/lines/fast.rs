//! Reads a run of clean records straight into the batch. It takes only those that the
//! general reader would read the same way, and stops at any other.

use fearless_simd::{Simd, dispatch};
use gridcheck_common::packed::{SHORTEST_TRACE, resembles_grid};
use gridcheck_common::{Cells, Code};

use super::{Fields, Lines, Shape};
use crate::input::Options;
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
        let (order, options) = (self.layout.order, &self.options);
        match (&self.layout.shape, &self.translator, self.numbers) {
            (Shape::Fields(fields), Some(translator), _) => {
                let records = Packed { bytes, fields, translator, order, options };
                // Sudoku is most of what is read, and a known length unrolls the loops over its cells.
                match order {
                    9 => {
                        dispatch!(options.level, simd => records.run(simd, 81, start, line, batch))
                    }
                    _ => {
                        dispatch!(options.level, simd => records.run(simd, order * order, start, line, batch))
                    }
                }
            }
            (Shape::Split { .. }, _, Some(numbers)) => {
                let lines = Split { bytes, numbers, order };
                dispatch!(options.level, simd => lines.run(simd, start, line, &mut cells.codes, batch))
            }
            _ => start,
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
        codes: &mut Vec<Code>,
        batch: &mut Batch,
    ) -> usize {
        for line in line.. {
            codes.clear();
            let next = self
                .numbers
                .read(simd, self.bytes, start, codes)
                .and_then(|end| after_line_end(self.bytes, end));
            match next {
                Some(next)
                    if codes.len() == self.order.pow(2)
                        && batch.push_plain(line, self.order, codes, None) =>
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
    fields: &'a Fields,
    translator: &'a Translator,
    order: usize,
    options: &'a Options<'a>,
}

impl Packed<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        area: usize,
        mut start: usize,
        line: u64,
        batch: &mut Batch,
    ) -> usize {
        let Fields { delimiter, width, choice, .. } = *self.fields;
        let has_givens = choice.givens.is_some();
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
        match (delimiter, width, choice.givens) {
            (None, ..) if self.bytes.get(start + self.order) == Some(&b' ') => {
                each_record!(cells => self.words(simd, start, cells))
            }
            (None, ..) => each_record!(cells => self.grid(simd, start, cells)),
            (Some(delimiter), 2, Some(0)) => {
                each_record!(cells => self.pair(simd, delimiter, start, [cells, puzzles.next().unwrap_or_default()]));
            }
            (Some(delimiter), ..) => {
                each_record!(cells => self.record(simd, delimiter, start, [cells, puzzles.next().unwrap_or_default()]));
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
        for (word, codes) in line.chunks(self.order + 1).zip(codes.chunks_mut(self.order)) {
            let (word, gap) = word.split_at(self.order);
            // With a dot and then a zero, the general reader sees decimals.
            let is_decimal = word.ends_with(b"0") && word.contains(&b'.');
            (matches!(gap, [] | [b' '])
                && !is_decimal
                && self.translator.translate(simd, word, codes))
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
    ) -> Option<usize> {
        let mut at = start;
        for index in 0..self.fields.width {
            if index > 0 {
                at = self.past(delimiter, at)?;
            }
            at = if index == self.fields.choice.grid {
                self.grid(simd, at, cells)?
            } else if Some(index) == self.fields.choice.givens {
                self.grid(simd, at, givens.get_mut(..cells.len())?)?
            } else {
                self.other_field(delimiter, at, index == 0)?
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

    #[inline(always)]
    fn other_field(&self, delimiter: u8, start: usize, is_first: bool) -> Option<usize> {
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
            let short = rest.iter().take(SHORTEST_TRACE).position(is_end);
            let len = short.or_else(|| memchr::memchr3(delimiter, b'\n', b'\r', rest))?;
            (&rest[..len], len)
        };
        let is_harmless = || {
            self.fields.choice.by_user
                || !resembles_grid(
                    text::trim(&text::decode(text)),
                    self.order,
                    self.options.alphabet,
                )
        };
        (text.len() < SHORTEST_TRACE || len < LONGEST_FIELD && is_harmless()).then_some(start + len)
    }
}

/// Keeps a choice a branch, so that the next record's loads need not wait for this one's.
#[cold]
#[inline(never)]
fn rarely(at: usize) -> usize {
    std::hint::black_box(at)
}
