//! `sandwich 12 r1c1-r1c9`: the lowest and the highest symbol each occur once, and the cells
//! between those two add up to 12.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Model, Symbols};

pub(super) const KIND: Kind = Kind {
    name: "sandwich",
    numbers: 1..=1,
    cells: 2..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Automaton,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let Some(full) = values.full() else { return Ok(()) };
    let place_of = |symbol: i128| {
        let mut places = full.clone().enumerate().filter(|&(_, value)| value == symbol);
        match (places.next(), places.next()) {
            (Some((place, _)), None) => Ok(place),
            (Some(_), Some(_)) => Err(format!("{symbol} repeats")),
            (None, _) => Err(format!("{symbol} is missing")),
        }
    };
    let (low, high) = (values.symbols.first, values.symbols.last());
    let (one, other) = (place_of(low)?, place_of(high)?);
    let total = values.slice(one.min(other) + 1..one.max(other)).total();
    if total.can_be(clue.number()) {
        return Ok(());
    }
    Err(format!("the cells between {low} and {high} add up to {total}"))
}

fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    Automaton::new([0, 0, clue.number()], move |[lows, highs, rest], cell| {
        if cell.value == symbols.first {
            *lows += 1;
        } else if cell.value == symbols.last() {
            *highs += 1;
        } else if *lows + *highs == 1 {
            *rest -= cell.value;
        }
        let is_overfull = *rest < 0 && symbols.first >= 0;
        match (*lows, *highs) {
            (1, 1) => *rest == 0,
            (0 | 1, 0 | 1) => cell.left > 0 && !is_overfull,
            _ => false,
        }
    })
}

fn constrain<'a>(clue: &'a Clue, _: Vec<usize>, model: &mut Model<'a>) {
    model.follow(clue);
}
