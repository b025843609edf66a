//! `quotient 2 r1c1 r1c2 r2c1`: one cell is 2 times the product of the others.
//!
//! It is read as a multiplication, so 0 is twice 0, and -4 is twice -2.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols, set};

pub(super) const KIND: Kind = Kind {
    name: "quotient",
    numbers: 1..=1,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::AutomatonInAnyOrder,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let Some(mut full) = values.full() else { return Ok(()) };
    let (mut head, mut product) = (full.next().unwrap_or(0), clue.number());
    full.for_each(|value| take(&mut head, &mut product, value));
    match (values.len(), values.neighbours().next()) {
        _ if head == product => Ok(()),
        (2, Some((one, other))) => Err(format!("the cells are {} and {}", one.value, other.value)),
        _ => Err(format!("no cell is {} times the product of the others", clue.numbers[0])),
    }
}

/// Counts one more cell. The `head` is the only cell that can be the one: a 0 if there is any,
/// and otherwise the furthest from 0. Each other cell goes into the `product`.
fn take(head: &mut i128, product: &mut i128, value: i128) {
    let is_new_head = value == 0 || (*head != 0 && value.abs() > head.abs());
    let factor = if is_new_head { std::mem::replace(head, value) } else { value };
    *product = product.saturating_mul(factor);
}

fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    // Products past every symbol are all alike, so they share a state.
    let too_large = symbols.largest_size() + 1;
    Automaton::new([0, clue.number()], move |[head, product], cell| {
        match cell.index {
            0 => *head = cell.value,
            _ => take(head, product, cell.value),
        }
        *product = (*product).clamp(-too_large, too_large);
        cell.left > 0 || head == product
    })
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    let [one, other] = cells[..] else { return model.follow(clue) };
    model.teach(clue);
    let symbols = model.symbols();
    let mut partners = vec![0; model.order()];
    for rank in set::ranks(symbols.all()) {
        let multiple = symbols.only(symbols.value(rank).saturating_mul(clue.number()));
        partners[rank] |= multiple;
        set::ranks(multiple).for_each(|other| partners[other] |= 1 << rank);
    }
    model.pair(one, other, move |ranks| {
        set::ranks(ranks).fold(0, |union, rank| union | partners[rank])
    });
}
