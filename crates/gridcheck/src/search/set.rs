//! Sets of symbols as words: bit 0 is the first symbol, whose *rank* is 0.

/// The first `count` ranks, for a count from 1 to 64.
#[inline]
pub(crate) fn first(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// Whether the set has at most one member.
#[inline]
pub(crate) fn is_single(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}

#[inline]
pub(crate) fn lowest(set: u64) -> usize {
    set.trailing_zeros() as usize
}

/// The highest rank, or 0 for the empty set.
#[inline]
pub(crate) fn highest(set: u64) -> usize {
    (set | 1).ilog2() as usize
}

/// The ranks above some member.
#[inline]
pub(crate) fn above_lowest(set: u64) -> u64 {
    set ^ set.wrapping_neg()
}

/// The ranks below some member.
#[inline]
pub(crate) fn below_highest(set: u64) -> u64 {
    (1 << highest(set)) - 1
}

/// Adds `by` to each rank, and drops those that leave the word.
#[inline]
pub(crate) fn shift(set: u64, by: i32) -> u64 {
    let moved =
        if by < 0 { set.checked_shr(by.unsigned_abs()) } else { set.checked_shl(by as u32) };
    moved.unwrap_or(0)
}

#[inline]
pub(crate) fn ranks(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let rank = (set != 0).then(|| lowest(set));
        set &= set.wrapping_sub(1);
        rank
    })
}

/// The values that the ranks count as in clues.
#[derive(Clone, Copy)]
pub(crate) struct Symbols {
    pub first: i128,
    pub order: usize,
}

impl Symbols {
    #[inline]
    pub fn all(self) -> u64 {
        first(self.order)
    }

    #[inline]
    pub fn value(self, rank: usize) -> i128 {
        self.first + rank as i128
    }

    #[inline]
    pub fn last(self) -> i128 {
        self.value(self.order - 1)
    }

    #[inline]
    pub fn values(self) -> std::ops::Range<i128> {
        self.first..self.value(self.order)
    }

    #[inline]
    pub fn contains(self, value: i128) -> bool {
        self.values().contains(&value)
    }

    /// How far from 0 a value can be.
    pub fn largest_size(self) -> i128 {
        self.first.abs().max(self.last().abs())
    }

    /// Whether so many cells can add up to `total`, if symbols may repeat.
    pub fn can_add_up(self, count: usize, total: i128) -> bool {
        (self.first * count as i128..=self.last() * count as i128).contains(&total)
    }

    /// The row-major index of each cell in a square of these symbols.
    pub fn indexes(self, cells: &[(usize, usize)]) -> Vec<usize> {
        cells.iter().map(|&(row, column)| row * self.order + column).collect()
    }

    /// The set of the symbol with this value, which is empty if there is none.
    #[inline]
    pub fn only(self, value: i128) -> u64 {
        if self.contains(value) { 1 << (value - self.first) } else { 0 }
    }
}
