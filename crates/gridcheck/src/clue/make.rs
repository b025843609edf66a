//! The public ways to make clues.

use std::str::FromStr;

use super::definition::{Clue, Form};
use super::error::{ClueError, ClueErrorKind};
use super::limits::Tally;
use super::{kinds, parse};

impl Clue {
    /// The name of every kind of clue, with `not` and `or` last.
    pub const KINDS: &[&str] = &kinds::NAMES;

    /// The clues of a text. Line ends and `;` separate them, and `#` starts a comment.
    ///
    /// ```
    /// let clues = gridcheck::Clue::parse_all("# top row\nless r1c1 r1c2; sum 5 r1c2 r1c3\n")?;
    /// assert_eq!(clues.len(), 2);
    /// # Ok::<(), gridcheck::ClueError>(())
    /// ```
    pub fn parse_all(text: &str) -> Result<Vec<Self>, ClueError> {
        Self::parse_list([text])
    }

    /// The clues of several texts, each read as by [`parse_all`](Self::parse_all). The limits
    /// apply to all of them together.
    pub fn parse_list(
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Self>, ClueError> {
        let (mut clues, mut tally) = (Vec::new(), Tally::default());
        for text in texts {
            for line in parse::split(text.as_ref()) {
                let clue = parse::clue(line).and_then(|clue| tally.add(&clue).map(|()| clue));
                clues.push(clue.map_err(|kind| ClueError::new(kind, line))?);
            }
        }
        Ok(clues)
    }

    /// The clue that one cell is less than another, as a futoshiki's sign says. Each is a row and
    /// a column from 0. It fails where its text would, such as for the same cell twice.
    ///
    /// ```
    /// assert_eq!(gridcheck::Clue::less((0, 1), (0, 0))?.to_string(), "less r1c2 r1c1");
    /// # Ok::<(), gridcheck::ClueError>(())
    /// ```
    pub fn less(low: (usize, usize), high: (usize, usize)) -> Result<Self, ClueError> {
        let clue = Self::new(Form::Plain(&kinds::less::KIND), vec![low, high]);
        let refuse = |kind| Err(ClueError::new(kind, &clue.to_string()));
        if low == high {
            return refuse(ClueErrorKind::RepeatedCell { cell: low });
        }
        if [low.0, low.1, high.0, high.1].iter().any(|&index| index >= u32::MAX as usize) {
            return refuse(ClueErrorKind::BadCell);
        }
        Ok(clue)
    }
}

impl FromStr for Clue {
    type Err = ClueError;

    fn from_str(text: &str) -> Result<Self, ClueError> {
        let mut lines = parse::split(text);
        match (lines.next(), lines.next()) {
            (Some(line), None) => parse::clue(line).map_err(|kind| ClueError::new(kind, line)),
            (None, _) | (_, Some(_)) => Err(ClueError::new(ClueErrorKind::NotOne, text)),
        }
    }
}
