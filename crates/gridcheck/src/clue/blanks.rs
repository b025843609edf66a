//! The one rule for blanks: a clue is broken if no symbols in its blanks could satisfy it.

use std::collections::BTreeMap;

use super::definition::{Blanks, Clue, Form};
use crate::search::{Budget, Condition, Spent, Symbols, can_accept};

impl Clue {
    /// What the cells came to, if that breaks the clue. `values` has `None` for a blank.
    pub(crate) fn fault(
        &self,
        values: &[Option<i128>],
        symbols: Symbols,
        budget: &mut Budget,
    ) -> Result<Option<String>, Spent> {
        if let Err(finding) = self.judge(values, symbols) {
            return Ok(Some(finding));
        }
        if !values.contains(&None) || self.can_be_filled(values, symbols, budget)? {
            return Ok(None);
        }
        Ok(Some("no symbols in its blanks can satisfy it".into()))
    }

    /// Whether some symbols in the blanks satisfy a clue in which its judge has found no fault.
    fn can_be_filled(
        &self,
        values: &[Option<i128>],
        symbols: Symbols,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        let blanks = match self.form {
            Form::Plain(kind) => kind.blanks,
            Form::Not(_) => Blanks::Automaton,
            Form::Or(_) => return self.can_fill_a_part(values, symbols, budget),
        };
        if blanks == Blanks::Judge {
            return Ok(true);
        }
        for (cells, automaton) in self.automata(symbols) {
            let mut values = self.values_in(&cells, values);
            if blanks == Blanks::AutomatonInAnyOrder {
                values.sort_by_key(Option::is_none);
            }
            if can_accept(&automaton, &values, symbols, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// One part of an `or` is enough, so the parts need not agree on the blanks that they share.
    fn can_fill_a_part(
        &self,
        values: &[Option<i128>],
        symbols: Symbols,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        let mut otherwise = Ok(false);
        for (part, own) in self.parts_with(values) {
            match part.fault(own, symbols, budget) {
                Ok(None) => return Ok(true),
                Ok(Some(_)) => {}
                // A later part may hold without a search.
                Err(Spent) => otherwise = Err(Spent),
            }
        }
        otherwise
    }

    /// The values of `cells`, which are the clue's own without repeats.
    fn values_in(&self, cells: &[(usize, usize)], values: &[Option<i128>]) -> Vec<Option<i128>> {
        if cells.len() == values.len() {
            return values.to_vec();
        }
        let by_cell = BTreeMap::from_iter(self.cells.iter().zip(values));
        cells.iter().map(|cell| *by_cell[cell]).collect()
    }
}
