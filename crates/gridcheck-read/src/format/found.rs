//! What the detection of one format finds.

use super::preamble::Preamble;
use crate::field::Selection;
use crate::message::Hint;

/// A plan, but for what the source itself knows. `L` is the layout of the format.
pub struct Found<L> {
    pub layout: L,
    /// `None` where the records have no fields.
    pub selection: Option<Selection>,
    pub preamble: Preamble,
    pub hints: Vec<Hint>,
}

impl<L> Found<L> {
    pub fn plain(layout: L) -> Self {
        Self { layout, selection: None, preamble: Preamble::default(), hints: Vec::new() }
    }

    pub fn of_records(layout: L, selection: Selection, preamble: Preamble) -> Self {
        Self { layout, selection: Some(selection), preamble, hints: Vec::new() }
    }

    pub fn map<M>(self, wrap: impl FnOnce(L) -> M) -> Found<M> {
        let Self { layout, selection, preamble, hints } = self;
        Found { layout: wrap(layout), selection, preamble, hints }
    }
}
