//! What the outputs are made from: a judged batch, and the totals so far.

use gridcheck_judge::Verdicts;
use gridcheck_read::Batch;

/// How many failures, and how many violations of one grid, are shown without `--all`.
pub const SHOWN: usize = 20;

#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub batch: &'a Batch,
    pub verdicts: &'a Verdicts,
    /// What `Style::explain_ahead` wrote, which may be nothing.
    pub reasons: &'a [u8],
    /// In this source.
    pub items_before: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub grids: u64,
    pub valid: u64,
    pub unreadable: u64,
}
