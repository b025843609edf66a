//! How threads divide one large grid.

use std::ops::Range;

/// One of several equal parts of the work on a grid.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub const ALL: Self = Self { index: 0, count: 1 };

    /// Its part of so many things.
    pub(super) fn of(self, things: usize) -> Range<usize> {
        let each = things.div_ceil(self.count);
        let start = self.index.saturating_mul(each).min(things);
        start..things.min(start + each)
    }
}
