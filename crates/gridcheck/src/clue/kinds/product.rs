//! `product 24 r1c1 r1c2 r2c1`: the cells multiply to 24.

use crate::Number;
use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::number::BASE;
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Board, DeadEnd, Model, Outcome, Symbols, set};

pub(super) const KIND: Kind = Kind {
    name: "product",
    numbers: 1..=1,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::AutomatonInAnyOrder,
    automaton,
    constrain,
};

/// The most open cells whose fillings are tried.
const MAX_OPEN: usize = 8;
/// The most candidates that one pruning tries.
const MAX_TRIES: usize = 2000;

fn judge(clue: &Clue, values: Values) -> Verdict {
    match values.full().map(Number::product) {
        None => Ok(()),
        Some(Some(product)) if product == clue.numbers[0] => Ok(()),
        Some(Some(product)) => Err(format!("the cells multiply to {product}")),
        Some(None) => Err(format!("the cells multiply to over {} digits", Clue::MAX_DIGITS)),
    }
}

/// The state is the size of what the cells to come must multiply to, in limbs, and then its sign.
fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    if clue.number() == 0 {
        return Automaton::new([0], |[has_zero], cell| {
            *has_zero |= i128::from(cell.value == 0);
            cell.left > 0 || *has_zero == 1
        });
    }
    let start = [clue.numbers[0].limbs(), vec![clue.number().signum()]].concat();
    Automaton::with_list(start, move |rest, cell| {
        let sign = rest.pop().unwrap_or(0) * cell.value.signum();
        if sign == 0 || !divide_limbs(rest, cell.value.abs()) {
            return false;
        }
        let most = symbols.largest_size().saturating_pow(cell.left as u32);
        let size = rest
            .iter()
            .fold(0i128, |size, &limb| size.saturating_mul(BASE as i128).saturating_add(limb));
        rest.push(sign);
        size <= most && (cell.left > 0 || sign == 1)
    })
}

/// Long division, which says whether it came out even.
fn divide_limbs(limbs: &mut [i128], divisor: i128) -> bool {
    let mut remainder = 0;
    for limb in limbs {
        let wide = remainder * BASE as i128 + *limb;
        (*limb, remainder) = (wide / divisor, wide % divisor);
    }
    remainder == 0
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    let symbols = model.symbols();
    model.teach(clue);
    match i64::try_from(clue.number()) {
        Ok(0) => model.add(&cells.clone(), move |board| match symbols.only(0) {
            0 => Err(DeadEnd),
            zero => board.require(&cells, zero),
        }),
        Ok(target) => {
            let divides = |&rank: &usize| divide(target.into(), symbols.value(rank)).is_some();
            let divisors = set::ranks(symbols.all()).filter(divides);
            model.allow(&cells, divisors.fold(0, |set, rank| set | 1 << rank));
            model.add(&cells.clone(), move |board| prune(&cells, target, symbols, board));
        }
        Err(_) => model.judge_last_cell(clue),
    }
}

/// The quotient, if it is a whole number.
fn divide(product: i128, factor: i128) -> Option<i128> {
    // Dividing 32 bits is several times quicker, and is all that usual puzzles need.
    if let (Ok(product), Ok(factor @ 1..)) = (u32::try_from(product), u32::try_from(factor)) {
        return product.is_multiple_of(factor).then(|| (product / factor).into());
    }
    (product.checked_rem(factor)? == 0).then(|| product / factor)
}

/// Keeps the candidates that take part in some filling of the open cells, if those are few.
fn prune(cells: &[usize], target: i64, symbols: Symbols, board: &mut Board) -> Outcome {
    let (mut rest, mut open, mut count) = (i128::from(target), [0; MAX_OPEN], 0);
    for &cell in cells {
        if set::is_single(board.get(cell)) {
            rest = divide(rest, symbols.value(set::lowest(board.get(cell)))).ok_or(DeadEnd)?;
        } else {
            if let Some(slot) = open.get_mut(count) {
                *slot = cell;
            }
            count += 1;
        }
    }
    let Some(open) = open.get(..count) else { return Ok(()) };
    if open.is_empty() {
        return if rest == 1 { Ok(()) } else { Err(DeadEnd) };
    }
    let (chosen, used) = ([0; MAX_OPEN], [0; MAX_OPEN]);
    let mut walk = Walk { board, symbols, open, chosen, used, always: u64::MAX, tries: 0 };
    walk.fill(0, rest);
    let Walk { used, always, tries, .. } = walk;
    board.charge(tries);
    if tries > MAX_TRIES {
        return Ok(());
    }
    open.iter().zip(used).try_for_each(|(&cell, used)| board.keep(cell, used))?;
    board.settle();
    board.require(open, always)
}

/// A walk through the fillings of the open cells.
struct Walk<'a> {
    board: &'a Board<'a>,
    symbols: Symbols,
    open: &'a [usize],
    chosen: [u64; MAX_OPEN],
    /// What each cell holds in some filling.
    used: [u64; MAX_OPEN],
    /// The symbols that every filling has.
    always: u64,
    tries: usize,
}

impl Walk<'_> {
    /// Fills the cells from `index` on, in each way that multiplies to `rest`.
    fn fill(&mut self, index: usize, rest: i128) {
        let cell = self.open[index];
        let seen = (0..index).filter(|&earlier| self.board.are_peers(cell, self.open[earlier]));
        let free = seen.fold(self.board.get(cell), |free, earlier| free & !self.chosen[earlier]);
        if index + 1 == self.open.len() {
            self.chosen[index] = free & self.symbols.only(rest);
            if self.chosen[index] != 0 {
                self.record();
            }
            return;
        }
        for rank in set::ranks(free) {
            self.tries += 1;
            if self.tries > MAX_TRIES {
                return;
            }
            if let Some(rest) = divide(rest, self.symbols.value(rank)) {
                self.chosen[index] = 1 << rank;
                self.fill(index + 1, rest);
            }
        }
    }

    fn record(&mut self) {
        self.used.iter_mut().zip(self.chosen).for_each(|(used, chosen)| *used |= chosen);
        self.always &= self.chosen.iter().fold(0, |union, chosen| union | chosen);
    }
}
