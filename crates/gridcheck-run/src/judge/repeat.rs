//! The earlier grid that a grid repeats. It prints as the reason that a report gives.

use std::fmt;
use std::sync::Arc;

use gridcheck_read::printable;

#[derive(Clone, Debug)]
pub struct Repeat {
    pub source: Arc<str>,
    /// The number of the earlier grid in its source, from 1.
    pub index: u64,
    pub line: Option<u64>,
    pub likeness: Likeness,
}

#[derive(Clone, Copy, Debug)]
pub enum Likeness {
    Copy,
    /// The cells stand where they stood, with other symbols.
    Renaming,
    Rearrangement,
}

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.likeness {
            Likeness::Copy => "an exact copy",
            Likeness::Renaming => "a renaming",
            Likeness::Rearrangement => "a rearrangement",
        };
        write!(f, "it is {what} of grid {} at {}", self.index, printable(&self.source))?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}
