//! The verdict on one grid, and what was learnt on the way to it.

use gridcheck::Solutions;
use gridcheck_read::{Message, Setting, message};
use serde::Serialize;

use super::clashes::Earlier;
use super::repeat::Repeat;

#[derive(Clone, Debug)]
pub enum Outcome {
    Valid(Option<Box<Evidence>>),
    Invalid(Option<Box<Evidence>>),
    /// A search has spent its budget of so many steps.
    Undecided(u64),
    Error(Message),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Valid,
    Invalid,
    Error,
}

/// What a look at the grid alone would not show again.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The puzzle's solutions, if it has to have exactly one.
    pub solutions: Option<Solutions>,
    /// A solution of a puzzle that the answer says has none.
    pub refutation: Option<Vec<i128>>,
    /// A way to complete a grid that has to have one.
    pub completion: Option<Vec<i128>>,
    /// The grid cannot be completed, and no entry can be blamed.
    pub is_dead_end: bool,
    /// The row and column of each entry that differs from the puzzle's one solution.
    pub wrong_entries: Vec<(usize, usize)>,
    pub redundant_givens: Vec<(usize, usize)>,
    /// The earlier grids of its set, if it is not orthogonal to them all.
    pub clashes_with: Option<Earlier>,
    /// The grid breaks no other rule, but is the same as this one.
    pub repeat: Option<Repeat>,
}

impl From<Repeat> for Outcome {
    fn from(repeat: Repeat) -> Self {
        Self::Invalid(Some(Box::new(Evidence { repeat: Some(repeat), ..Evidence::default() })))
    }
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Valid(_) => Verdict::Valid,
            Self::Invalid(_) => Verdict::Invalid,
            Self::Undecided(_) | Self::Error(_) => Verdict::Error,
        }
    }

    /// The cause of an ERROR.
    pub fn error(&self) -> Option<Message> {
        match self {
            Self::Valid(_) | Self::Invalid(_) => None,
            Self::Undecided(steps) => {
                let lead = format!("undecided after {steps} steps; raise ");
                Some(message![lead, Setting::MaxSteps, " to search longer"])
            }
            Self::Error(message) => Some(message.clone()),
        }
    }

    pub fn evidence(&self) -> Option<&Evidence> {
        match self {
            Self::Valid(evidence) | Self::Invalid(evidence) => evidence.as_deref(),
            Self::Undecided(_) | Self::Error(_) => None,
        }
    }

    pub(crate) fn repeat(&self) -> Option<&Repeat> {
        self.evidence()?.repeat.as_ref()
    }

    pub fn solutions(&self) -> Option<&Solutions> {
        self.evidence()?.solutions.as_ref()
    }

    /// The codes of the puzzle's one solution or of a completion, if that was kept, or of one that
    /// refutes a claim.
    pub fn solution(&self) -> Option<&[i128]> {
        match self.solutions() {
            Some(Solutions::One(codes)) => Some(codes),
            _ => self
                .evidence()
                .and_then(|own| own.completion.as_deref().or(own.refutation.as_deref())),
        }
    }
}
