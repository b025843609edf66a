//! What a search has found so far.

use std::collections::HashSet;

/// Distinct solutions, with symbols from 1.
#[derive(Default)]
pub(super) struct Found {
    pub solutions: Vec<Vec<u8>>,
    pub count: u64,
    wanted: u64,
    /// The solutions after the first, to look them up.
    later: HashSet<Vec<u8>>,
    /// Whether solutions are only counted. The search must then meet none twice.
    pub is_tally: bool,
}

impl Found {
    pub fn list(wanted: u64) -> Self {
        Self { wanted, ..Self::default() }
    }

    pub fn tally(wanted: u64) -> Self {
        Self { is_tally: true, ..Self::list(wanted) }
    }

    pub fn is_enough(&self) -> bool {
        self.count >= self.wanted
    }

    /// Adds a solution, unless a restart or another solver has led to it before. Returns the
    /// steps that this took, which for a long list also bound its memory.
    pub fn add(&mut self, codes: Vec<u8>) -> u64 {
        if self.is_tally {
            self.count += 1;
            return codes.len() as u64 / 16;
        }
        let steps = if self.count < 2 { 0 } else { 4 * codes.len() as u64 };
        let is_new = match self.solutions.first() {
            Some(first) => *first != codes && self.later.insert(codes.clone()),
            None => true,
        };
        if is_new {
            self.count += 1;
            self.solutions.push(codes);
        }
        steps
    }
}
