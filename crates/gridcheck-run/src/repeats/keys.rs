//! What is compared of each grid of a batch: its puzzle if it has one, with its regions and clues.

use gridcheck::{Canonizer, Cell, Checker, Clue, Error, UpTo};
use gridcheck_read::number::canonical;
use gridcheck_read::{Batch, Item, Message, Pair, Setting, give, message, printable, quote};

use crate::judge::{Case, Checkers, Outcome, puzzle_flaw};
use crate::policy::Policy;

/// Where an item's key starts in the bytes, and where each of its three [`Forms`] ends.
type Bounds = [usize; 4];

/// The keys of some items of a batch, in order.
#[derive(Default)]
pub struct Keys {
    bytes: Vec<u8>,
    /// Each item's index, with its bounds or else with the ERROR that it is.
    entries: Vec<(usize, Result<Bounds, Box<Outcome>>)>,
}

/// One grid, as it is compared and as it was written.
#[derive(Clone, Copy)]
pub(crate) struct Forms<'a> {
    /// Equal exactly for grids that count as the same.
    pub key: &'a [u8],
    /// The exact key, which tells how a repeat came about. Empty where `key` is that already.
    pub exact: &'a [u8],
    /// The text of each symbol, where symbols are any labels and their codes do not tell.
    pub labels: &'a [u8],
}

/// What is asked for each grid, beside what the policy says.
pub(crate) struct Asking<'a> {
    pub with_exact: bool,
    /// The number that messages give to the first row.
    pub base: usize,
    pub go_on: &'a mut dyn FnMut() -> bool,
}

impl Keys {
    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.entries.clear();
    }

    /// Adds these items, with all that a report says of a repeat.
    pub(crate) fn add_all<'b>(
        &mut self,
        batch: &Batch,
        items: impl Iterator<Item = (usize, Item<'b>)>,
        checkers: &mut Checkers,
    ) {
        let with_exact = checkers.policy.up_to() != UpTo::Exact;
        let mut asking = Asking { with_exact, base: 1, go_on: &mut || true };
        items.for_each(|(index, item)| self.add(batch, (index, item), checkers, &mut asking));
    }

    pub(crate) fn add(
        &mut self,
        batch: &Batch,
        (index, item): (usize, Item),
        checkers: &mut Checkers,
        asking: &mut Asking,
    ) {
        let bounds = match self.add_square(batch, item, checkers, asking) {
            Some(bounds) => bounds,
            None => match batch.pair(item) {
                Ok(pair) => self.add_pair(pair, checkers, asking),
                Err(why) => Err(Outcome::Error(why.clone())),
            },
        };
        self.entries.push((index, bounds.map_err(Box::new)));
    }

    /// Takes over the keys of later items.
    pub(crate) fn append(&mut self, later: Self) {
        let start = self.bytes.len();
        let shift = |bounds: Bounds| bounds.map(|bound| start + bound);
        self.entries.extend(later.entries.into_iter().map(|(at, bounds)| (at, bounds.map(shift))));
        self.bytes.extend(later.bytes);
    }

    /// Each item's index, with its forms or with the ERROR that it is.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, Result<Forms<'_>, &Outcome>)> {
        let forms = |&[a, b, c, d]: &Bounds| Forms {
            key: &self.bytes[a..b],
            exact: &self.bytes[b..c],
            labels: &self.bytes[c..d],
        };
        let entries = self.entries.iter();
        entries
            .map(move |(index, bounds)| (*index, bounds.as_ref().map(forms).map_err(Box::as_ref)))
    }

    /// The keys of the items that have one.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.entries().filter_map(|(_, forms)| Some(forms.ok()?.key))
    }

    pub(crate) fn ends_in_failure(&self) -> bool {
        self.entries.last().is_some_and(|(_, bounds)| bounds.is_err())
    }

    /// The first item that has no key, and the reason.
    pub(crate) fn first_failure(&self) -> Option<(usize, Message)> {
        self.entries().find_map(|(index, forms)| Some((index, forms.err()?.error()?)))
    }

    /// The fast path, for a square of plain codes. It leaves a flaw to [`Self::add_pair`] to word.
    fn add_square(
        &mut self,
        batch: &Batch,
        item: Item,
        checkers: &mut Checkers,
        asking: &mut Asking,
    ) -> Option<Result<Bounds, Outcome>> {
        let (Item::Square(run), policy) = (item, checkers.policy) else { return None };
        let has_order = policy.required_order().is_none_or(|order| order == run.order);
        if !has_order || !policy.alphabet.is_fixed() {
            return None;
        }
        let (checker, (cells, givens)) = (checkers.get(run.order, false).ok()?, batch.bytes(run));
        match self.write((checker, &policy.clues), givens.unwrap_or(cells), &[], policy, asking) {
            Ok(bounds) => Some(Ok(bounds)),
            Err(Error::Undecided) => Some(Err(Outcome::Undecided(policy.max_steps()))),
            Err(_) => None,
        }
    }

    fn add_pair(
        &mut self,
        pair: Pair,
        checkers: &mut Checkers,
        asking: &mut Asking,
    ) -> Result<Bounds, Outcome> {
        let policy = checkers.policy;
        let case = Case::of_puzzle(pair, policy);
        let size = size(&case, policy).map_err(Outcome::Error)?;
        let (codes, base) = (&case.grid.cells.codes, asking.base);
        let written = checkers.get_for(case.key(size)).and_then(|checker| {
            self.write((checker, &case.clues), codes, &labels(&case, policy), policy, asking)
        });
        written.map_err(|error| failure(error, &case, policy, base))
    }

    fn write<T: Cell>(
        &mut self,
        (checker, clues): (&Checker, &[Clue]),
        cells: &[T],
        labels: &[u8],
        policy: &Policy,
        asking: &mut Asking,
    ) -> Result<Bounds, Error> {
        let Asking { with_exact, go_on, .. } = asking;
        let mut append = |up_to, out: &mut Vec<u8>| {
            let canonizer = Canonizer::new(checker, up_to)?.with_clues(clues)?;
            canonizer.max_steps(policy.max_steps()).append_key(cells, out, &mut **go_on)
        };
        let (out, up_to) = (&mut self.bytes, policy.up_to());
        let start = out.len();
        append(up_to, out)?;
        if up_to == UpTo::Exact {
            out.extend_from_slice(labels);
        }
        let key_end = out.len();
        if !*with_exact {
            return Ok([start, key_end, key_end, key_end]);
        }
        append(UpTo::Exact, out)?;
        let exact_end = out.len();
        out.extend_from_slice(labels);
        Ok([start, key_end, exact_end, out.len()])
    }
}

/// The rows and columns of a grid, or why it is no square that could be compared.
fn size(case: &Case, policy: &Policy) -> Result<(usize, usize), Message> {
    if let Some(why) = &case.doubt {
        return Err(why.clone());
    }
    if !case.repeated_cells().is_empty() {
        return Err("a cell of the grid is given twice".into());
    }
    case.allowed_size(policy).ok_or_else(|| match (case.grid.order(), policy.required_order()) {
        _ if case.grid.widths.is_empty() => "there is no grid".into(),
        (Some(order), Some(required)) => {
            format!("the grid has order {order}, not {required}").into()
        }
        _ => message!["the grid ", puzzle_flaw(&case.grid, policy).unwrap_or_default()],
    })
}

/// Any labels get their codes as they first appear, so `AB BA` and `XY YX` differ only in this.
fn labels(case: &Case, policy: &Policy) -> Vec<u8> {
    /// UTF-8 never has this byte.
    const END: u8 = 0xff;
    let codes = case.grid.cells.codes.iter().copied();
    let symbols = codes.filter(|&code| usize::from(code) <= case.grid.widths.len());
    let count = if policy.alphabet.is_any() { symbols.max().unwrap_or(0) } else { 0 };
    let mut labels = Vec::new();
    for code in 1..=count {
        labels.extend(canonical(&case.symbol_text(code, &policy.alphabet)).bytes().chain([END]));
    }
    labels
}

fn failure(error: Error, case: &Case, policy: &Policy, base: usize) -> Outcome {
    Outcome::Error(match error {
        Error::Undecided => return Outcome::Undecided(policy.max_steps()),
        Error::KeyOrder { .. } => {
            let remedy = give(Setting::UpTo.with(UpTo::Symbols));
            message![error.to_string(), "; to find only copies and renamings, ", remedy]
        }
        Error::StrayCell { row, column, .. } => {
            let text =
                case.cell_text(row * case.grid.widths.len() + column, false, &policy.alphabet);
            let (row, column) = (case.row_name(row, base), case.column_name(column, base));
            let place = format!("row {}, column {}", printable(&row), printable(&column));
            format!("{place} holds {}, which is neither a symbol nor a blank", quote(&text)).into()
        }
        error => error.into(),
    })
}
