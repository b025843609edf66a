//! Counts the work of `batsat` in steps, and stops it at the end of its turn.
//!
//! The library has no hook that sees its own counters. But it shows a *theory* its assignments
//! before each guess, and tells its *callbacks* of each clause. So the meter is one of each.

use std::cell::Cell;
use std::rc::Rc;

use batsat::{Callbacks, ClauseKind, Lit, Theory, TheoryArg};

use crate::search::budget::{Budget, Spent};

// These weights were fitted to the times of hard puzzles, so that a step takes about as long here
// as in the other searches.
const STEPS_PER_CONFLICT: u64 = 300;
const STEPS_PER_LEARNT_LITERAL: u64 = 8;
const STEPS_PER_ASSIGNMENT: u64 = 6;
/// Each conflict is also taken to visit a share of all that has been learnt.
const KEPT_LITERALS_PER_STEP: u64 = 160;

/// What the two halves of the meter share.
#[derive(Default)]
pub(super) struct Counts {
    pub must_stop: Cell<bool>,
    /// The literals of all the learnt clauses that are still kept.
    learnt: Cell<u64>,
    /// The work on conflicts that has yet to be taken from the budget.
    steps: Cell<u64>,
}

pub(super) struct ClauseMeter(pub Rc<Counts>);

impl Callbacks for ClauseMeter {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.0.learnt.update(|learnt| learnt + clause.len() as u64);
            let new = STEPS_PER_CONFLICT
                + STEPS_PER_LEARNT_LITERAL * clause.len() as u64
                + self.0.learnt.get() / KEPT_LITERALS_PER_STEP;
            self.0.steps.update(|steps| steps + new);
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.0.learnt.update(|learnt| learnt.saturating_sub(clause.len() as u64));
    }

    fn stop(&self) -> bool {
        self.0.must_stop.get()
    }
}

pub(super) struct AssignmentMeter<'a, 'b> {
    counts: &'a Counts,
    budget: &'a mut Budget<'b>,
    until: u64,
    /// How many assignments have been counted, now and before each open guess.
    counted: usize,
    before_guesses: Vec<usize>,
    pub outcome: Result<(), Spent>,
}

impl<'a, 'b> AssignmentMeter<'a, 'b> {
    pub fn new(counts: &'a Counts, budget: &'a mut Budget<'b>, until: u64) -> Self {
        counts.must_stop.set(false);
        let before_guesses = Vec::new();
        Self { counts, budget, until, counted: 0, before_guesses, outcome: Ok(()) }
    }
}

impl Theory for AssignmentMeter<'_, '_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let assigned = solver.model().len();
        let new = assigned.saturating_sub(self.counted) as u64;
        self.counted = assigned;
        let steps = 1 + new * STEPS_PER_ASSIGNMENT;
        if self.budget.spend(steps + self.counts.steps.take()).is_err() {
            self.outcome = Err(Spent);
        }
        self.counts.must_stop.set(self.outcome.is_err() || self.budget.used >= self.until);
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        self.before_guesses.push(self.counted);
    }

    fn pop_levels(&mut self, levels: usize) {
        let kept = self.before_guesses.len() - levels;
        self.counted = self.before_guesses[kept];
        self.before_guesses.truncate(kept);
    }

    fn n_levels(&self) -> usize {
        self.before_guesses.len()
    }

    /// The meter assigns nothing, so it is never asked.
    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        &[]
    }
}
