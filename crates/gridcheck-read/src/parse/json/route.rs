//! Where a value lies in relation to the fields that are read, while it is still being parsed.

use crate::path::{Path, Step};
use crate::plan::Selection;

#[derive(Clone, Copy)]
pub struct Route {
    /// How many steps along its path the value is, if it is on that path.
    answer: Option<usize>,
    puzzle: Option<usize>,
    /// Nothing around the value is needed to check it.
    is_self_contained: bool,
}

impl Route {
    pub fn root(selection: &Selection) -> Self {
        Self {
            answer: Some(0),
            puzzle: selection.puzzle.as_ref().map(|_| 0),
            is_self_contained: true,
        }
    }

    /// The route of the field with this key, or else of an item of a list.
    #[inline]
    pub fn enter(self, key: Option<&str>, selection: &Selection) -> Self {
        let advance = |path: &Path, depth: Option<usize>| match (path.steps.get(depth?), key) {
            (None, _) | (Some(Step::Key(_)), None) => depth,
            (Some(Step::Each), _) | (Some(Step::Item(_)), None) => Some(depth? + 1),
            (Some(Step::Key(own)), Some(key)) if own == key => Some(depth? + 1),
            _ => None,
        };
        let answer = advance(&selection.answer, self.answer);
        let puzzle = selection.puzzle.as_ref().and_then(|path| advance(path, self.puzzle));
        let holds_its_puzzle =
            |path| puzzle == answer && answer <= Some(selection.answer.shared_steps(path));
        // Which item is the last shows only at the end, and so does whether an object is a matrix.
        let is_chosen = match self.next_step(selection) {
            Some(Step::Item(_)) => false,
            step => step.is_some() || key.is_none(),
        };
        let is_self_contained = self.is_self_contained
            && is_chosen
            && answer.is_some()
            && selection.puzzle.as_ref().is_none_or(holds_its_puzzle);
        Self { answer, puzzle, is_self_contained }
    }

    /// How many steps along the paths the value is, if it can be checked as soon as it ends.
    #[inline]
    pub fn streaming_depth(self) -> Option<usize> {
        self.answer.filter(|_| self.is_self_contained)
    }

    pub fn is_unread(self) -> bool {
        self.answer.is_none() && self.puzzle.is_none()
    }

    /// Whether an object here stands for a list.
    pub fn takes_each(self, selection: &Selection) -> bool {
        self.next_step(selection) == Some(&Step::Each)
    }

    /// Whether a path picks among the items of a list here, which are then no cells or rows.
    #[inline]
    pub fn picks_items(self, selection: &Selection) -> bool {
        selection.paths().zip([self.answer, self.puzzle]).any(|(path, depth)| {
            let steps = depth.map_or(&[][..], |depth| &path.steps[depth..]);
            matches!(steps, [Step::Item(_), ..] | [Step::Each, Step::Item(_), ..])
        })
    }

    #[inline]
    fn next_step(self, selection: &Selection) -> Option<&Step> {
        selection.answer.steps.get(self.answer?)
    }
}
