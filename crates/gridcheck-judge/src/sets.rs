//! Sets of mutually orthogonal squares: each grid against the earlier ones of its set.

use gridcheck::Rule;
use gridcheck_read::{Batch, counted};

use crate::case::Case;
use crate::checkers::Checkers;
use crate::outcome::{Clash, Outcome};
use crate::verdicts::Verdicts;

/// Sees the batches of one source in order.
#[derive(Default)]
pub struct Sets {
    /// The grids of the current set so far. `None` for one that could not be read.
    earlier: Vec<Option<Case>>,
    grids: u64,
}

impl Sets {
    /// Makes each grid invalid that clashes with an earlier one. Without sets in the policy, does nothing.
    pub fn judge(&mut self, batch: &Batch, verdicts: &mut Verdicts, checkers: &mut Checkers) {
        let Some(size) = checkers.policy.orthogonal else { return };
        let alone = std::mem::take(verdicts);
        verdicts.reset(batch.len());
        for (index, item) in batch.items().enumerate() {
            let case = batch.pair(item).ok().map(|pair| Case::new(pair, checkers.policy));
            let clashes =
                case.as_ref().map(|case| self.clashes(case, checkers)).unwrap_or_default();
            verdicts.set(
                index,
                match alone.outcome(index).clone() {
                    Outcome::Valid(evidence) | Outcome::Invalid(evidence)
                        if !clashes.is_empty() =>
                    {
                        let mut evidence = evidence.unwrap_or_default();
                        evidence.clashes = clashes;
                        Outcome::Invalid(Some(evidence))
                    }
                    outcome => outcome,
                },
            );
            self.grids += 1;
            self.earlier.push(case);
            if self.earlier.len() == size {
                self.earlier.clear();
            }
        }
    }

    /// Why the source may not end here.
    pub fn shortfall(&self, checkers: &Checkers) -> Option<String> {
        let size = checkers.policy.orthogonal.filter(|_| !self.earlier.is_empty())?;
        Some(format!("the last set has {}, not {size}", counted(self.earlier.len(), "grid")))
    }

    fn clashes(&self, case: &Case, checkers: &mut Checkers) -> Vec<Clash> {
        let alphabet = &checkers.policy.alphabet;
        let Some(checker) = case.checker(checkers) else { return Vec::new() };
        let (order, codes) = (checker.order(), &case.grid.cells.codes);
        // A cell that is no symbol has made this grid invalid already, and is in no pair.
        if !codes.iter().all(|&code| (1..=order).contains(&code.into())) {
            return Vec::new();
        }
        let clash = |(earlier, other): (&Option<Case>, u64)| {
            let Some(earlier) = earlier.as_ref().filter(|case| case.grid.order() == Some(order))
            else {
                return Some(Clash { other, pair: None });
            };
            let violation = checker.orthogonal_violation(&earlier.grid.cells.codes, codes)?;
            let pair = (violation.rule() == Rule::Orthogonal).then(|| {
                let (row, column) = violation.cells()[0];
                (
                    violation.cells().to_vec(),
                    earlier.cell_text(row * order + column, false, alphabet),
                )
            });
            Some(Clash { other, pair })
        };
        let first = self.grids + 1 - self.earlier.len() as u64;
        self.earlier.iter().zip(first..).filter_map(clash).collect()
    }
}
