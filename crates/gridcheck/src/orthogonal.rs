//! Whether two squares, laid on top of each other, show every pair of symbols once.

use crate::spec::Spec;
use crate::{Cell, Rule, Violation};

/// The first cell whose pair is no pair of symbols, or repeats an earlier one.
///
/// `rows` gives a row of each square, and both must have the order of `spec`.
pub(crate) fn violation<'a, T: Cell>(
    spec: &Spec,
    rows: impl Fn(usize) -> [&'a [T]; 2],
) -> Option<Violation> {
    let order = spec.order();
    let pairs = |row: usize| rows(row)[0].iter().zip(rows(row)[1]);
    let mut seen = vec![0u64; (order * order).div_ceil(64)];
    for row in 0..order {
        for (column, pair @ (&first, &second)) in pairs(row).enumerate() {
            let (Some(a), Some(b)) = (spec.rank(first), spec.rank(second)) else {
                let symbol = if spec.rank(first).is_none() { first } else { second }.value();
                return Some(Violation {
                    symbol,
                    ..Violation::new(Rule::Symbol, vec![(row, column)])
                });
            };
            let (word, bit) = (&mut seen[(a * order + b) / 64], 1 << ((a * order + b) % 64));
            if *word & bit != 0 {
                let earlier = |row| Some((row, pairs(row).position(|other| other == pair)?));
                let places = (0..order).find_map(earlier).into_iter().chain([(row, column)]);
                let violation = Violation::new(Rule::Orthogonal, places.collect());
                return Some(Violation { symbol: first.value(), ..violation });
            }
            *word |= bit;
        }
    }
    None
}
