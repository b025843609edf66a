//! One grid of a middle order, with vectors: the symbols of a unit are the bits of a few words.
//!
//! Each cell shifts a bit into each word. That takes longer for each further 32 symbols, so past
//! order 256 the strips are quicker.

use std::ops::RangeInclusive;

use bytemuck::{bytes_of_mut, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::unions;
use crate::Cell;
use crate::simd::{Lanes, unrolled};
use crate::spec::Spec;

pub(super) const ORDERS: RangeInclusive<usize> = 65..=MOST;
const MOST: usize = 256;
/// The rank of a cell that holds no symbol. No word has a bit for it.
const NO_SYMBOL: u32 = 256;
/// How many bytes past a row's start the cells are asked for.
const PREFETCH_DISTANCE: usize = 2048;

/// Calls a method with the number of words as a constant, so that their sets stay in registers.
macro_rules! with_words {
    ($words:expr, $self:ident.$method:ident $arguments:tt) => {
        match $words {
            3 => $self.$method::<3> $arguments,
            4 => $self.$method::<4> $arguments,
            5 => $self.$method::<5> $arguments,
            6 => $self.$method::<6> $arguments,
            7 => $self.$method::<7> $arguments,
            _ => $self.$method::<8> $arguments,
        }
    };
}

/// Checks grids of one order, with working memory for the sets of their columns.
pub(super) struct Words<L: Lanes> {
    lanes: L,
    /// For each vector of columns, each word: over the whole grid, and over the current band.
    columns: Vec<L::Bytes>,
    in_band: Vec<L::Bytes>,
    /// The boxes of a band, cut where the vectors end.
    pieces: Vec<Piece<L>>,
}

impl<L: Lanes> Words<L> {
    const CELLS: usize = L::WIDTH / 4;

    #[inline(always)]
    pub fn new(lanes: L, spec: &Spec) -> Self {
        let order = spec.order();
        let zeros = vec![lanes.splat(0); order.div_ceil(Self::CELLS) * order.div_ceil(32)];
        let pieces = match spec.geometry.boxes {
            Some((_, columns)) => Piece::all(lanes, order, columns),
            None => Vec::new(),
        };
        Self { lanes, columns: zeros.clone(), in_band: zeros, pieces }
    }

    #[inline(always)]
    pub fn check<'a, T: Cell>(
        &mut self,
        spec: &Spec,
        first: T,
        row: impl Fn(usize) -> &'a [T],
    ) -> bool {
        let (lanes, order, words) = (self.lanes, spec.order(), spec.order().div_ceil(32));
        // Without boxes, each column stands in for one.
        let (box_rows, box_columns) = spec.geometry.boxes.unwrap_or((order, 1));
        let (mut filled, mut in_rows, mut in_boxes) = (0, 0, 0);
        let mut ranks = [NO_SYMBOL; MOST];
        self.columns.fill(lanes.splat(0));
        for top in (0..order).step_by(box_rows) {
            self.in_band.fill(lanes.splat(0));
            for index in top..top + box_rows {
                let cells = row(index);
                let ahead = cells.as_ptr().cast::<u8>().wrapping_add(PREFETCH_DISTANCE);
                for offset in (0..size_of_val(cells)).step_by(64) {
                    lanes.prefetch(ahead.wrapping_add(offset));
                }
                write_ranks(cells, first, &mut ranks);
                filled += spec.filled(cells);
                in_rows += with_words!(words, self.add_row(&ranks));
            }
            if box_columns > 1 {
                in_boxes += with_words!(words, self.symbols_in_boxes());
            }
            for (column, &piece) in self.columns.iter_mut().zip(&self.in_band) {
                *column = lanes.or(*column, piece);
            }
        }
        let mut in_columns = 0;
        for word in cast_slice::<_, u64>(&self.columns) {
            in_columns += word.count_ones() as usize;
        }
        // No unit has more distinct symbols than filled cells, so equal totals mean that each is equal.
        in_rows == filled && in_columns == filled && (in_boxes == filled || box_columns == 1)
    }

    /// Adds a row to the band, and returns its number of distinct symbols.
    #[inline(always)]
    fn add_row<const WORDS: usize>(&mut self, ranks: &[u32; MOST]) -> usize {
        let (lanes, vectors) = (self.lanes, cast_slice::<_, u8>(ranks).chunks_exact(L::WIDTH));
        let mut step = lanes.splat(0);
        cast_slice_mut(std::slice::from_mut(&mut step)).fill(32u32);
        let mut seen = [lanes.splat(0); WORDS];
        for (ranks, columns) in vectors.zip(self.in_band.as_chunks_mut::<WORDS>().0) {
            let mut counts = pod_read_unaligned(ranks);
            unrolled!(word in 0..WORDS => {
                let bits = lanes.bit_at(counts);
                (seen[word], columns[word]) = (lanes.or(seen[word], bits), lanes.or(columns[word], bits));
                // Only the lowest byte changes, and it comes round only after eight words.
                counts = lanes.wrapping_sub(counts, step);
            });
        }
        distinct(lanes, seen)
    }

    /// The number of distinct symbols in each box of the band, added up.
    #[inline(always)]
    fn symbols_in_boxes<const WORDS: usize>(&self) -> usize {
        let (lanes, in_band) = (self.lanes, self.in_band.as_chunks::<WORDS>().0);
        let (mut symbols, mut seen) = (0, [lanes.splat(0); WORDS]);
        for piece in &self.pieces {
            let sets = &in_band[piece.vector];
            unrolled!(word in 0..WORDS => {
                seen[word] = lanes.or(seen[word], lanes.and(sets[word], piece.mask));
            });
            if piece.is_last {
                symbols += distinct(lanes, std::mem::replace(&mut seen, [lanes.splat(0); WORDS]));
            }
        }
        symbols
    }
}

/// The columns that a box and a vector have in common.
struct Piece<L: Lanes> {
    vector: usize,
    mask: L::Bytes,
    /// Whether the box ends here.
    is_last: bool,
}

impl<L: Lanes> Piece<L> {
    /// The pieces of a band, from left to right.
    #[inline(always)]
    fn all(lanes: L, order: usize, box_columns: usize) -> Vec<Self> {
        let (cells, mut pieces, mut start) = (Words::<L>::CELLS, Vec::new(), 0);
        while start < order {
            let box_end = (start + 1).next_multiple_of(box_columns);
            let end = box_end.min((start + 1).next_multiple_of(cells));
            let mut mask = lanes.splat(0);
            bytes_of_mut(&mut mask)[4 * (start % cells)..][..4 * (end - start)].fill(u8::MAX);
            pieces.push(Self { vector: start / cells, mask, is_last: end == box_end });
            start = end;
        }
        pieces
    }
}

/// The number of distinct symbols in the sets of a vector of columns.
#[inline(always)]
fn distinct<L: Lanes, const WORDS: usize>(lanes: L, seen: [L::Bytes; WORDS]) -> usize {
    let mut fours = [[lanes.splat(0); 4]; 2];
    unrolled!(word in 0..WORDS => { fours.as_flattened_mut()[word % 8] = seen[word] });
    let more = if WORDS > 4 { unions::of_four(lanes, fours[1]) } else { 0 };
    (unions::of_four(lanes, fours[0]).count_ones() + more.count_ones()) as usize
}

/// Goes 32 cells at a time. The last 32 overlap those before, so that none is left for a slow loop.
#[inline(always)]
fn write_ranks<T: Cell>(cells: &[T], first: T, ranks: &mut [u32; MOST]) {
    let order = cells.len();
    for start in (0..order).step_by(32) {
        let start = start.min(order - 32);
        for (rank, cell) in ranks[start..][..32].iter_mut().zip(&cells[start..][..32]) {
            let own = cell.rank(first, MOST) as u32;
            *rank = if own < order as u32 { own } else { NO_SYMBOL };
        }
    }
}
