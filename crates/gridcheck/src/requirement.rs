//! Further rules, by name.

use std::fmt;

use crate::Unit;

/// A rule for [`Rules::require`](crate::Rules::require).
///
/// The first five name more cells that may not repeat, and work with blanks and searches.
/// The others are properties of a full grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Requirement {
    /// Windoku: at order k², the squares of k×k that lie one cell from the edge and from each
    /// other. Implies boxes.
    Windows,
    /// The cells at the same place in every box. Implies boxes.
    Disjoint,
    /// All 2N diagonals, wrapping round.
    Pandiagonal,
    /// Two cells a chess knight's move apart.
    AntiKnight,
    /// Two cells that touch at a corner.
    AntiKing,
    /// The first row and the first column are the symbols in order.
    Reduced,
    /// The k-th cell of the main diagonal is the k-th symbol.
    Idempotent,
    /// The square is a group's table, where row k and column k stand for the k-th symbol.
    Group,
    /// The square equals its transpose.
    Symmetric,
    /// In the rows, each symbol directly follows each other symbol equally often: a Williams design.
    Balanced,
}

impl Requirement {
    /// Every requirement. Each prints as its name, such as `anti-knight`.
    pub const ALL: &[Self] = &[
        Self::Windows,
        Self::Disjoint,
        Self::Pandiagonal,
        Self::AntiKnight,
        Self::AntiKing,
        Self::Reduced,
        Self::Idempotent,
        Self::Group,
        Self::Symmetric,
        Self::Balanced,
    ];

    /// The kind of unit that it adds, or `None` if it is a property of a full grid.
    pub fn unit(self) -> Option<Unit> {
        Some(match self {
            Self::Windows => Unit::Window,
            Self::Disjoint => Unit::Disjoint,
            Self::Pandiagonal => Unit::BrokenDiagonal,
            Self::AntiKnight => Unit::Knight,
            Self::AntiKing => Unit::King,
            Self::Reduced | Self::Idempotent | Self::Group | Self::Symmetric | Self::Balanced => {
                return None;
            }
        })
    }

    /// Whether it brings Sudoku's boxes with it.
    pub fn implies_boxes(self) -> bool {
        matches!(self, Self::Windows | Self::Disjoint)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Windows => "windows",
            Self::Disjoint => "disjoint",
            Self::Pandiagonal => "pandiagonal",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::Reduced => "reduced",
            Self::Idempotent => "idempotent",
            Self::Group => "group",
            Self::Symmetric => "symmetric",
            Self::Balanced => "balanced",
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
