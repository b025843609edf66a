//! Which fields of a record are read, and in which role.

use super::names::Named;
use crate::options::Role;
use crate::record::path::Path;

#[derive(Debug)]
pub struct Selection {
    /// The grid to check. In a long table, the label of one cell.
    pub answer: Path,
    /// The fields that go with each answer, in the order of their roles.
    pub extras: Vec<(Role, Path)>,
    /// The other fields that the sample showed, and what they are named for.
    pub others: Vec<(Named, Path)>,
    /// From this many steps into a record, the fields were chosen by detection and not by the
    /// user. There, another field that holds a grid or an answer is an error.
    pub guarded_from: Option<usize>,
    /// The order of most grids.
    pub usual_order: usize,
    /// Whether text and flat lists must have that order.
    pub is_order_fixed: bool,
}

impl Selection {
    /// For records that are grids themselves.
    pub fn whole_records(usual_order: usize) -> Self {
        Self {
            answer: Path::default(),
            extras: Vec::new(),
            others: Vec::new(),
            guarded_from: Some(0),
            usual_order,
            is_order_fixed: false,
        }
    }

    /// Every path that is read, the answer's first.
    pub fn all_paths(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.answer).chain(self.extras.iter().map(|(_, path)| path))
    }

    /// The paths of the grids: the answer's, then any puzzle's, then any others.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let grids = self.extras.iter().filter(|(role, _)| role.info().noun.is_some());
        std::iter::once(&self.answer).chain(grids.map(|(_, path)| path))
    }

    pub fn paths_of(&self, role: Role) -> impl Iterator<Item = &Path> {
        self.extras.iter().filter(move |(own, _)| *own == role).map(|(_, path)| path)
    }

    pub fn has(&self, role: Role) -> bool {
        self.paths_of(role).next().is_some()
    }

    /// Whether the fields of an object this many steps into a record are guarded.
    #[inline]
    pub fn guards(&self, depth: usize) -> bool {
        self.guarded_from.is_some_and(|from| depth >= from)
    }
}
