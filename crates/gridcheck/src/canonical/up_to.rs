//! Which disguises count as the same grid.

use std::fmt;

/// What may differ between two grids that count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UpTo {
    /// Nothing but the values that stand for blanks.
    Exact = 0,
    /// The names of the symbols.
    Symbols = 1,
    /// As [`Symmetry`](Self::Symmetry), but rows stay rows.
    Isotopy = 2,
    /// The names of the symbols, and any move of cells that turns units into units.
    #[default]
    Symmetry = 3,
    /// As [`Symmetry`](Self::Symmetry), and the roles of rows, columns and symbols. It is only
    /// for grids whose units are their rows and columns.
    Paratopy = 4,
}

impl UpTo {
    /// Every level, from the strictest. Each prints as its name, such as `isotopy`.
    pub const ALL: &[Self] =
        &[Self::Exact, Self::Symbols, Self::Isotopy, Self::Symmetry, Self::Paratopy];

    pub(super) fn moves_cells(self) -> bool {
        !matches!(self, Self::Exact | Self::Symbols)
    }
}

impl fmt::Display for UpTo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exact => "exact",
            Self::Symbols => "symbols",
            Self::Isotopy => "isotopy",
            Self::Symmetry => "symmetry",
            Self::Paratopy => "paratopy",
        })
    }
}
