//! Sets of mutually orthogonal squares: each grid against the earlier ones of its set.

use std::sync::Arc;

use gridcheck_read::{Batch, counted};

use super::case::Case;
use super::checkers::Checkers;
use super::clashes::Earlier;
use super::outcome::Outcome;
use super::verdicts::Verdicts;

/// Sees the batches of one source in order.
#[derive(Default)]
pub struct Sets {
    /// The grids of the current set so far. `None` for one that could not be read.
    current: Vec<Option<Arc<Case>>>,
    /// How many grids came before that set.
    grids_before: u64,
}

impl Sets {
    /// Makes each grid invalid that clashes with an earlier one. Without sets in the policy, does nothing.
    pub fn judge(&mut self, batch: &Batch, verdicts: &mut Verdicts, checkers: &mut Checkers) {
        let Some(size) = checkers.policy.request().orthogonal else { return };
        let alphabet = &checkers.policy.alphabet;
        let case = |item| Some(Case::new(batch.pair(item).ok()?, checkers.policy).into());
        let known = self.current.len();
        let cases: Arc<[_]> = self.current.drain(..).chain(batch.items().map(case)).collect();
        let alone = std::mem::take(verdicts);
        verdicts.reset(batch.len());
        for (item, place) in (known..cases.len()).enumerate() {
            let earlier = Earlier {
                cases: cases.clone(),
                first_number: self.grids_before + 1,
                range: place - place % size..place,
            };
            let clashes = cases[place].as_ref().is_some_and(|case| {
                let checker = case.checker(checkers);
                checker
                    .and_then(|checker| earlier.clashes(case, checker, alphabet).next())
                    .is_some()
            });
            let outcome = match alone.outcome(item).clone() {
                Outcome::Valid(evidence) | Outcome::Invalid(evidence) if clashes => {
                    let mut evidence = evidence.unwrap_or_default();
                    evidence.clashes_with = Some(earlier);
                    Outcome::Invalid(Some(evidence))
                }
                outcome => outcome,
            };
            verdicts.set(item, outcome);
        }
        let finished = cases.len() - cases.len() % size;
        self.grids_before += finished as u64;
        self.current = cases[finished..].into();
    }

    /// Why the source may not end here.
    pub fn shortfall(&self, checkers: &Checkers) -> Option<String> {
        let size = checkers.policy.request().orthogonal.filter(|_| !self.current.is_empty())?;
        Some(format!("the last set has {}, not {size}", counted(self.current.len(), "grid")))
    }
}
