//! Where a value lies in relation to the fields that are read, while it is still being parsed.

use crate::limits::MAX_GROUP_FIELDS;
use crate::path::{Path, Step};
use crate::plan::Selection;

#[derive(Clone, Copy)]
pub struct Route {
    /// For each path, the answer's first: how many steps along it the value is, if it is on it.
    /// Beside the fields to group by, a long table's record has the most.
    depths: [Option<u32>; 4 + MAX_GROUP_FIELDS],
    /// Nothing around the value is needed to check it.
    is_self_contained: bool,
}

impl Route {
    pub fn root(selection: &Selection) -> Self {
        let paths = selection.all_paths().count();
        Self {
            depths: std::array::from_fn(|index| (index < paths).then_some(0)),
            is_self_contained: true,
        }
    }

    /// The route of the field with this key, or else of an item of a list.
    #[inline]
    pub fn enter(self, key: Option<&str>, selection: &Selection) -> Self {
        let advance = |path: &Path, depth: Option<u32>| match (path.steps.get(depth? as usize), key)
        {
            (None, _) | (Some(Step::Key(_)), None) => depth,
            (Some(Step::Each), _) | (Some(Step::Item(_)), None) => Some(depth? + 1),
            (Some(Step::Key(own)), Some(key)) if own == key => Some(depth? + 1),
            _ => None,
        };
        let mut depths = self.depths;
        selection
            .all_paths()
            .zip(&mut depths)
            .for_each(|(path, depth)| *depth = advance(path, *depth));
        let goes_along = |(path, depth): (&Path, Option<u32>)| {
            depth == depths[0]
                && depth.is_some_and(|depth| depth as usize <= selection.answer.shared_steps(path))
        };
        // Which item is the last shows only at the end, and so does whether an object is a matrix.
        let is_chosen = match self.next_step(selection) {
            Some(Step::Item(_)) => false,
            step => step.is_some() || key.is_none(),
        };
        let is_self_contained = self.is_self_contained
            && is_chosen
            && selection.all_paths().zip(depths).all(goes_along);
        Self { depths, is_self_contained }
    }

    /// How many steps along the paths the value is, if it can be checked as soon as it ends.
    #[inline]
    pub fn streaming_depth(self) -> Option<usize> {
        self.depths[0].filter(|_| self.is_self_contained).map(|depth| depth as usize)
    }

    pub fn is_unread(self) -> bool {
        self.depths.iter().all(Option::is_none)
    }

    /// Whether an object here stands for a list.
    pub fn takes_each(self, selection: &Selection) -> bool {
        self.next_step(selection) == Some(&Step::Each)
    }

    /// Whether a path picks among the items of a list here, which are then no cells or rows.
    #[inline]
    pub fn picks_items(self, selection: &Selection) -> bool {
        selection.all_paths().zip(self.depths).any(|(path, depth)| {
            let steps = depth.map_or(&[][..], |depth| &path.steps[depth as usize..]);
            matches!(steps, [Step::Item(_), ..] | [Step::Each, Step::Item(_), ..])
        })
    }

    #[inline]
    fn next_step(self, selection: &Selection) -> Option<&Step> {
        selection.answer.steps.get(self.depths[0]? as usize)
    }
}
