//! `quotient 2 r1c1 r1c2`: one cell is exactly twice the other.
//!
//! It is read as a multiplication, so 0 is twice 0, and -4 is twice -2.

use crate::clue::definition::{Clue, Kind};
use crate::clue::values::{Values, Verdict};
use crate::search::{Model, set};

pub(super) const KIND: Kind =
    Kind { name: "quotient", numbers: 1..=1, cells: 2..=2, judge, constrain };

fn judge(clue: &Clue, values: Values) -> Verdict {
    let is_multiple = |of: i128, value| of.checked_mul(clue.number()) == Some(value);
    match values.neighbours().map(|(one, other)| (one.value, other.value)).next() {
        Some((one, other)) if !is_multiple(one, other) && !is_multiple(other, one) => {
            Err(format!("the cells are {one} and {other}"))
        }
        Some(_) | None => Ok(()),
    }
}

fn constrain(clue: &Clue, cells: Vec<usize>, model: &mut Model) {
    let symbols = model.symbols();
    let mut partners = vec![0; model.order()];
    for rank in set::ranks(symbols.all()) {
        let multiple = symbols.only(symbols.value(rank).saturating_mul(clue.number()));
        partners[rank] |= multiple;
        set::ranks(multiple).for_each(|other| partners[other] |= 1 << rank);
    }
    model.pair(cells[0], cells[1], move |ranks| {
        set::ranks(ranks).fold(0, |union, rank| union | partners[rank])
    });
}
