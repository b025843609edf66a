//! What the detection of one format finds.

use super::preamble::Preamble;
use crate::plan::{Hint, Layout, Rows, Selection};

/// A plan, but for what the source itself knows.
pub struct Found {
    pub layout: Layout,
    /// `None` where the records have no fields.
    pub selection: Option<Selection>,
    pub preamble: Preamble,
    pub hints: Vec<Hint>,
}

impl Found {
    pub fn plain(layout: Layout) -> Self {
        Self { layout, selection: None, preamble: Preamble::default(), hints: Vec::new() }
    }

    pub fn of_records(layout: Layout, selection: Selection, preamble: Preamble) -> Self {
        Self { layout, selection: Some(selection), preamble, hints: Vec::new() }
    }

    /// Puts earlier lines above it, which moves every line number that it holds.
    pub fn under(mut self, mut above: Preamble) -> Self {
        if let Layout::Rows(Rows { headings, .. }) = &mut self.layout {
            headings
                .titles
                .iter_mut()
                .chain(&mut headings.numbers)
                .for_each(|heading| heading.line += above.lines);
        }
        for hint in &mut self.hints {
            if let Hint::Skip(line) = hint {
                *line += above.lines;
            }
        }
        above.append(&self.preamble);
        Self { preamble: above, ..self }
    }
}
