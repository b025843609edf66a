//! The checkers that one thread has needed so far.

use std::sync::Arc;

use gridcheck::{Checker, Error};
use gridcheck_read::{Code, RegionMap};

use crate::policy::Policy;

/// Each grid may have a map of its own, so the older checkers are dropped.
const MOST: usize = 16;

/// All that decides a checker's rules, beside the policy.
#[derive(PartialEq)]
struct Key {
    size: (usize, usize),
    is_answer: bool,
    map: Option<Arc<RegionMap>>,
}

/// Stands for [`Checker::is_valid`].
pub type IsValid<'a> = &'a (dyn Fn(&Checker, &[Code]) -> bool + Sync);

pub struct Checkers<'a> {
    pub policy: &'a Policy,
    /// A caller that has threads may spread one large grid over them.
    pub is_valid: IsValid<'a>,
    built: Vec<(Key, Checker)>,
}

impl<'a> Checkers<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, is_valid: &Checker::is_valid, built: Vec::new() }
    }

    /// For a square that has no map of its own.
    pub fn get(&mut self, order: usize, is_answer: bool) -> Result<&Checker, Error> {
        self.get_for((order, order), None, is_answer)
    }

    /// For a grid of so many rows and columns.
    pub(crate) fn get_for(
        &mut self,
        size: (usize, usize),
        map: Option<&Arc<RegionMap>>,
        is_answer: bool,
    ) -> Result<&Checker, Error> {
        let key = Key { size, is_answer, map: map.cloned() };
        let known = self.built.iter().position(|(other, _)| *other == key);
        if known.is_none() {
            let checker = Checker::new(self.policy.rules_for(size, key.map.as_deref(), is_answer))?;
            let simd = self.policy.simd.unwrap_or(checker.simd());
            self.built.drain(..usize::from(self.built.len() == MOST));
            self.built.push((key, checker.with_simd(simd)));
        }
        Ok(&self.built[known.unwrap_or(self.built.len() - 1)].1)
    }
}
