//! The checkers that one thread has needed so far.

use std::sync::Arc;

use gridcheck::{Checker, Error};
use gridcheck_read::{Code, RegionMap};

use super::elements::Elements;
use crate::policy::Policy;

/// Each grid may have a map of its own, so the older checkers are dropped.
const MOST: usize = 16;

/// All that decides a checker's rules, beside the policy.
#[derive(PartialEq)]
pub(crate) struct Key {
    /// The rows and columns.
    pub size: (usize, usize),
    pub is_answer: bool,
    pub map: Option<Arc<RegionMap>>,
    pub elements: Option<Elements>,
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
        self.get_for(Key { size: (order, order), is_answer, map: None, elements: None })
    }

    pub(crate) fn get_for(&mut self, key: Key) -> Result<&Checker, Error> {
        let known = self.built.iter().position(|(other, _)| *other == key);
        if known.is_none() {
            let rules = self.policy.for_grid(key.size, key.map.as_deref(), key.is_answer);
            let checker = Checker::new(match &key.elements {
                Some([rows, columns]) => rules.elements(rows, columns),
                None => rules,
            })?;
            let simd = self.policy.simd.unwrap_or(checker.simd());
            self.built.drain(..usize::from(self.built.len() == MOST));
            self.built.push((key, checker.with_simd(simd)));
        }
        Ok(&self.built[known.unwrap_or(self.built.len() - 1)].1)
    }
}
