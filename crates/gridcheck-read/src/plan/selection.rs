//! Which fields of a record are read, and in which role.

use crate::path::Path;

#[derive(Debug)]
pub struct Selection {
    /// The grid to check.
    pub answer: Path,
    pub puzzle: Option<Path>,
    pub regions: Option<Path>,
    /// The fields to group the verdicts by.
    pub by: Vec<Path>,
    /// In a long table, where the answer is one cell: its row, its column, and perhaps a second label.
    pub plot: Vec<Path>,
    /// The other fields that the sample showed.
    pub others: Vec<OtherField>,
    /// From this many steps into a record, the fields were chosen by detection and not by the
    /// user. There, another field that holds a grid or an answer is an error.
    pub guarded_from: Option<usize>,
    /// The order of most grids.
    pub usual_order: usize,
    /// Whether text and flat lists must have that order.
    pub is_order_fixed: bool,
}

#[derive(Debug)]
pub struct OtherField {
    pub path: Path,
    /// It has an answer's name, and is left unchecked only while it holds short numbers.
    pub must_be_number: bool,
}

impl Selection {
    /// For records that are grids themselves.
    pub fn whole_records(usual_order: usize) -> Self {
        Self {
            answer: Path::default(),
            puzzle: None,
            regions: None,
            by: Vec::new(),
            plot: Vec::new(),
            others: Vec::new(),
            guarded_from: Some(0),
            usual_order,
            is_order_fixed: false,
        }
    }

    /// Every path that is read, the answer's first.
    pub fn all_paths(&self) -> impl Iterator<Item = &Path> {
        self.paths().chain(self.text_paths())
    }

    /// The paths of the fields that are read as plain text.
    pub fn text_paths(&self) -> impl Iterator<Item = &Path> {
        self.by.iter().chain(&self.plot)
    }

    pub fn is_long(&self) -> bool {
        !self.plot.is_empty()
    }

    /// The paths of the grids.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.answer).chain(&self.puzzle).chain(&self.regions)
    }

    /// Whether the fields of an object this many steps into a record are guarded.
    #[inline]
    pub fn guards(&self, depth: usize) -> bool {
        self.guarded_from.is_some_and(|from| depth >= from)
    }
}
