//! The fast way to read the commonest grid in a text: one character a cell, and one space between cells.

use std::ops::Range;

use crate::cell::{Cells, Grid};
use crate::grid::line::vocabulary::Vocabulary;
use crate::text::after_line_end;

const SMALLEST_ORDER: usize = 4;
const LARGEST_ORDER: usize = 9;

pub struct Square {
    pub grid: Grid,
    /// Where its first line starts, and where its last one does.
    pub lines: Range<usize>,
    /// Where the line after it starts.
    pub end: usize,
}

impl Square {
    /// The square whose first line starts at this byte. It must have `order`, if that is given.
    pub fn at(
        text: &[u8],
        start: usize,
        Vocabulary { alphabet, order }: Vocabulary,
    ) -> Option<Self> {
        let goes_on = |pair: &&[u8; 2]| pair[0] == b' ' && is_cell(pair[1]);
        let (_, after_first) = text[start..].split_first().filter(|&(&first, _)| is_cell(first))?;
        let side =
            1 + after_first.as_chunks().0.iter().take(LARGEST_ORDER).take_while(goes_on).count();
        let has_size = (SMALLEST_ORDER..=LARGEST_ORDER).contains(&side);
        (has_size && order.is_none_or(|order| order == side) && alphabet.is_numeric())
            .then_some(())?;

        let mut packed = [0; LARGEST_ORDER.pow(2)];
        let packed = &mut packed[..side * side];
        let (mut last, mut end, mut is_spaced) = (start, start, true);
        for row in packed.chunks_exact_mut(side) {
            let line = text.get(end..end + 2 * side - 1)?;
            row[0] = line[0];
            for (cell, pair) in row[1..].iter_mut().zip(line[1..].as_chunks::<2>().0) {
                (*cell, is_spaced) = (pair[1], is_spaced & (pair[0] == b' '));
            }
            let after = end + line.len();
            let spaces = text[after..].iter().take(2).take_while(|&&byte| byte == b' ').count();
            (last, end) = (end, after_line_end(text, after + spaces)?);
        }
        packed.iter().fold(is_spaced, |all, &byte| all & is_cell(byte)).then_some(())?;
        let mut cells = Cells::default();
        alphabet.push_packed(std::str::from_utf8(packed).ok()?, side, &mut cells);
        cells.words.is_empty().then(|| Self {
            grid: Grid::square(cells, side),
            lines: start..last,
            end,
        })
    }

    pub fn order(&self) -> usize {
        self.grid.widths.len()
    }
}

#[inline(always)]
fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'_') | (byte == b'.')
}
