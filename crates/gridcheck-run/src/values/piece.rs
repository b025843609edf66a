//! A piece of a batch that has been read, and what can be asked of it.

use std::sync::Arc;

use gridcheck_read::clues::{self, Clues};
use gridcheck_read::{
    BLANK, Batch, Choice, Grid, Message, Pair, RegionMap, Setting, Value, message,
};

use super::diagnosis::{Diagnosis, diagnose};
use super::scores::{expect_known_order, scores};
use super::searches;
use crate::judge::{
    Case, Checkers, Kind, Outcome, Sets, SymbolRows, Verdicts, Violation, judge_item, violations,
};
use crate::policy::Policy;
use crate::repeats::{Asking, Keys};

/// Is asked now and then during searches. Once it returns false, the answer means nothing.
pub type GoOn<'a> = &'a mut dyn FnMut() -> bool;

pub struct Piece {
    batch: Batch,
    policy: Arc<Policy>,
    has_puzzles: bool,
}

pub fn region_map(value: &Value) -> Result<RegionMap, Message> {
    RegionMap::of_value(value).map_err(|why| message!["regions ", why])
}

pub(super) fn clue_set(value: &Value) -> Result<Clues, Message> {
    clues::of_value(value).map_err(|why| message![Setting::Clues, " ", why])
}

impl Piece {
    pub(super) fn new(batch: Batch, policy: Arc<Policy>, has_puzzles: bool) -> Self {
        Self { batch, policy, has_puzzles }
    }

    /// Each item's puzzle, or else its grid. `None` for one that could not be read.
    pub(super) fn grids(&self) -> Vec<Option<Arc<Grid>>> {
        let grid = |pair: Pair| pair.givens.unwrap_or(pair.grid);
        self.batch.items().map(|item| self.batch.pair(item).ok().map(grid)).collect()
    }

    /// The same items, each with its own map of regions. A malformed map spoils only its item.
    pub fn with_maps(&self, maps: &[Value]) -> Self {
        self.with_each(maps, region_map, |pair, map| Pair { regions: Some(map.into()), ..pair })
    }

    /// The same items, each with its own clues. A malformed clue spoils only its item.
    pub fn with_clues(&self, sets: &[Value]) -> Self {
        self.with_each(sets, clue_set, |pair, set| Pair { clues: Some(set), ..pair })
    }

    /// Adds a part of its puzzle to each item.
    fn with_each<T>(
        &self,
        parts: &[Value],
        read: fn(&Value) -> Result<T, Message>,
        add: fn(Pair, T) -> Pair,
    ) -> Self {
        let mut batch = Batch::default();
        batch.unreadable_puzzles.clone_from(&self.batch.unreadable_puzzles);
        for (item, part) in self.batch.items().zip(parts) {
            match (self.batch.pair(item), read(part)) {
                (Ok(pair), Ok(part)) => batch.push_pair(0, add(pair, part)),
                (Err(why), Ok(_)) => batch.push_error(0, why.clone()),
                (_, Err(why)) => {
                    batch.unreadable_puzzles.push(batch.len());
                    batch.push_error(0, why);
                }
            }
        }
        Self { batch, policy: self.policy.clone(), ..*self }
    }

    /// For each item: 1 if it is valid, -1 if its search was undecided, and otherwise 0.
    pub fn tallies(&self, go_on: GoOn) -> Vec<i8> {
        let verdicts = self.verdicts(&mut Checkers::new(&self.policy), go_on);
        if !self.policy.searches() {
            return verdicts.valid.iter().map(|&valid| valid.into()).collect();
        }
        let tally = |index| match verdicts.outcome(index) {
            Outcome::Valid(_) => 1,
            Outcome::Undecided(_) => -1,
            Outcome::Invalid(_) | Outcome::Error(_) => 0,
        };
        (0..verdicts.valid.len()).map(tally).collect()
    }

    /// For each puzzle, its solutions up to the limit, or -1 if undecided, or -2 if it cannot be read.
    pub fn counts(&self, limit: u64, go_on: GoOn) -> Vec<i64> {
        searches::counts(&self.batch, limit, &mut Checkers::new(&self.policy), go_on)
    }

    /// With an `order` of 0, there are no masks.
    pub fn diagnose(&self, order: usize, go_on: GoOn) -> Diagnosis {
        let mut checkers = Checkers::new(&self.policy);
        let verdicts = self.verdicts(&mut checkers, go_on);
        diagnose(&self.batch, &verdicts, order, &mut checkers)
    }

    /// Fails if a puzzle cannot be read. `first` is the index of the first item in the whole batch.
    pub fn scores(&self, first: usize, go_on: GoOn) -> Result<Vec<f64>, Message> {
        if !self.has_puzzles {
            expect_known_order(&self.policy)?;
        }
        let mut checkers = Checkers::new(&self.policy);
        let verdicts = self.verdicts(&mut checkers, go_on);
        scores(&self.batch, first, &verdicts, &mut checkers, go_on)
    }

    /// Each item's key. Fails for one that has none, and names it by its index in the whole batch.
    pub fn keys(&self, (name, first): (&str, usize), go_on: GoOn) -> Result<Keys, Message> {
        let (mut keys, mut checkers) = (Keys::default(), Checkers::new(&self.policy));
        let mut asking = Asking { with_exact: false, base: 0, go_on };
        for item in self.batch.items().enumerate() {
            keys.add(&self.batch, item, &mut checkers, &mut asking);
            if keys.ends_in_failure() || !(asking.go_on)() {
                break;
            }
        }
        match keys.first_failure() {
            Some((index, why)) => Err(message![format!("{name}[{}]: ", first + index), why]),
            None => Ok(keys),
        }
    }

    /// The first item's violations, counted from 0. Fails if its search is undecided.
    ///
    /// A malformed item has one violation, whose message names any setting as `word` does.
    pub fn explain(
        &self,
        limit: usize,
        word: fn(&Choice) -> String,
        go_on: GoOn,
    ) -> Result<Vec<Violation>, Message> {
        let mut checkers = Checkers::new(&self.policy);
        match (self.first_outcome(&mut checkers, go_on)?, self.first_case()) {
            (Outcome::Error(why), _) | (_, Err(why)) => {
                Ok(vec![Violation::new(Kind::Shape, Vec::new(), why.worded(word))])
            }
            (outcome, Ok(case)) => {
                Ok(violations(&case, &outcome, &mut checkers, 0).take(limit).collect())
            }
        }
    }

    /// The first puzzle's solutions, up to the limit. Fails if it cannot be read, or is undecided.
    pub fn solutions(&self, limit: usize, go_on: GoOn) -> Result<Vec<SymbolRows>, Message> {
        searches::solutions(&self.batch, limit, &mut Checkers::new(&self.policy), go_on)
    }

    /// The first item's cells as they are written, row by row, with `None` for a blank.
    pub fn rows(&self) -> Option<Vec<Vec<Option<String>>>> {
        let case = self.first_case().ok().filter(|case| !case.grid.widths.is_empty())?;
        let text = |index: usize| case.cell_text(index, false, &self.policy.alphabet);
        let codes = case.grid.cells.codes.iter().enumerate();
        let mut cells = codes.map(|(index, &code)| (code != BLANK).then(|| text(index)));
        Some(case.grid.widths.iter().map(|&width| cells.by_ref().take(width).collect()).collect())
    }

    fn verdicts(&self, checkers: &mut Checkers, go_on: GoOn) -> Verdicts {
        let (batch, mut verdicts) = (&self.batch, Verdicts::default());
        if !self.policy.searches() {
            verdicts.check(batch, checkers);
            Sets::default().judge(batch, &mut verdicts, checkers);
            return verdicts;
        }
        verdicts.reset(batch.len());
        for (index, item) in batch.items().enumerate() {
            verdicts.set(index, judge_item(batch, item, checkers, &mut *go_on));
            if !go_on() {
                break;
            }
        }
        verdicts
    }

    fn first_case(&self) -> Result<Case, Message> {
        let item = self.batch.items().next().ok_or("there is no grid")?;
        Ok(Case::new(self.batch.pair(item).map_err(Message::clone)?, &self.policy))
    }

    fn first_outcome(&self, checkers: &mut Checkers, go_on: GoOn) -> Result<Outcome, Message> {
        match self.verdicts(checkers, go_on).outcome(0) {
            outcome @ Outcome::Undecided(_) => Err(outcome.error().unwrap_or_default()),
            outcome => Ok(outcome.clone()),
        }
    }
}
