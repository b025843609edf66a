//! The verdict on one grid, and what was learnt on the way to it.

use gridcheck::Solutions;

use crate::clashes::Earlier;

#[derive(Clone, Debug)]
pub enum Outcome {
    Valid(Option<Box<Evidence>>),
    Invalid(Option<Box<Evidence>>),
    Error(String),
}

/// What a look at the grid alone would not show again.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The puzzle's solutions, if it has to have exactly one.
    pub solutions: Option<Solutions>,
    /// The grid cannot be completed, and no entry can be blamed.
    pub is_dead_end: bool,
    /// The row and column of each entry that differs from the puzzle's one solution.
    pub wrong_entries: Vec<(usize, usize)>,
    pub redundant_givens: Vec<(usize, usize)>,
    /// The earlier grids of its set, if it is not orthogonal to them all.
    pub clashes_with: Option<Earlier>,
}

const UNDECIDED: &str = "undecided";

impl Outcome {
    pub(crate) fn undecided(max_steps: u64) -> Self {
        Self::Error(format!(
            "{UNDECIDED} after {max_steps} steps; raise --max-steps to search longer"
        ))
    }

    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::Error(why) if why.starts_with(UNDECIDED))
    }

    pub fn word(&self) -> &'static str {
        match self {
            Self::Valid(_) => "VALID",
            Self::Invalid(_) => "INVALID",
            Self::Error(_) => "ERROR",
        }
    }

    pub fn evidence(&self) -> Option<&Evidence> {
        match self {
            Self::Valid(evidence) | Self::Invalid(evidence) => evidence.as_deref(),
            Self::Error(_) => None,
        }
    }

    pub fn solutions(&self) -> Option<&Solutions> {
        self.evidence()?.solutions.as_ref()
    }

    /// The codes of the puzzle's one solution, if that was found and kept.
    pub fn solution(&self) -> Option<&[i128]> {
        if let Some(Solutions::One(codes)) = self.solutions() { Some(codes) } else { None }
    }
}
