//! `--output json`: for each grid, a line with its source, its position, its keys and its judgement.

use std::cell::Cell;
use std::io::Write;

use gridcheck_read::{Batch, Item, Message};
use gridcheck_run::{
    Case, Checkers, Judged, Judgement, Kind, Outcome, Position, Request, Violation, WriteAhead,
    violations,
};
use serde::{Serialize, Serializer};

use super::console::{Printer, SHOWN};
use super::flags::with_flags;
use super::members::{members, write_members};

/// How much a thread may write ahead of its turn, for one batch.
const MOST_AHEAD: usize = 8 << 20;
/// With `--all`, a larger grid may have too many violations to be held.
const MOST_ORDER_AHEAD: usize = 64;

pub struct JsonLines {
    /// What every line of the current source starts with.
    opening: Vec<u8>,
    /// What the line of a valid grid ends with.
    valid_ending: Vec<u8>,
    /// The names of the keys that verdicts are counted by.
    keys: Vec<String>,
    /// The source, if that is the first of those keys.
    file: Option<String>,
    /// The most violations to list.
    limit: usize,
}

impl JsonLines {
    pub fn new(request: &Request, all: bool) -> Self {
        let mut valid_ending = Vec::new();
        let valid = Judgement::without_grid(&Outcome::Valid(None), Kind::Valid);
        write_ending(valid, std::iter::empty(), 0, &mut valid_ending);
        Self {
            opening: Vec::new(),
            valid_ending,
            keys: request.group_keys().into_iter().map(Into::into).collect(),
            file: request.by_file.then(String::new),
            limit: if all { usize::MAX } else { SHOWN },
        }
    }

    pub fn start_source(&mut self, name: &str) {
        self.opening = [b"{", &*members(&serde_json::json!({ "source": name })), b","].concat();
        self.file.iter_mut().for_each(|file| name.clone_into(file));
    }

    /// The end of the line of a grid that is not valid is the slow part, and needs no line number.
    pub fn write_ahead(&self) -> WriteAhead {
        let limit = self.limit;
        Box::new(move |batch, verdicts, checkers, out| {
            let failures = batch.items().enumerate().filter(|&(index, _)| !verdicts.valid[index]);
            for (index, item) in failures {
                let is_small = item.order().is_some_and(|order| order <= MOST_ORDER_AHEAD);
                if out.len() > MOST_AHEAD || (limit > SHOWN && !is_small) {
                    return;
                }
                explain((batch, item), verdicts.outcome(index), checkers, limit, out);
            }
        })
    }

    pub fn print(&self, judged: Judged, checkers: &mut Checkers, out: &mut Printer) {
        let Judged { batch, verdicts, written_ahead, .. } = judged;
        let mut endings = memchr::memchr_iter(b'\n', written_ahead)
            .scan(0, |start, end| Some(&written_ahead[std::mem::replace(start, end + 1)..=end]));
        for (index, item) in batch.items().enumerate() {
            out.print(&self.opening);
            write_members(&judged.position(index, item), out);
            if !self.keys.is_empty() {
                let values = self.file.as_deref().into_iter().chain(batch.group(index));
                out.print(b",\"by\":{");
                write_members(&Pairs(self.keys.iter().zip(values).collect()), out);
                out.print(b"}");
            }
            match verdicts.outcome(index) {
                Outcome::Valid(None) => out.print(&self.valid_ending),
                outcome => match endings.next() {
                    Some(ending) => out.print(ending),
                    None => explain((batch, item), outcome, checkers, self.limit, out),
                },
            }
        }
    }

    /// The line for a source that cannot be read.
    pub fn print_failure(&self, why: Message, out: &mut Printer) {
        out.print(&self.opening);
        write_members(&Position::default(), out);
        let judgement = Judgement::without_grid(&Outcome::Error(why), Kind::Unreadable);
        write_ending(judgement, std::iter::empty(), 0, out);
    }
}

fn explain(
    (batch, item): (&Batch, Item),
    outcome: &Outcome,
    checkers: &mut Checkers,
    limit: usize,
    out: &mut impl Write,
) {
    let (policy, kind) = (checkers.policy, Kind::of(batch, item, outcome, checkers));
    let Ok(pair) = batch.pair(item) else {
        return write_ending(Judgement::without_grid(outcome, kind), std::iter::empty(), 0, out);
    };
    let case = Case::new(pair, policy);
    let judgement = Judgement::new(outcome, kind, &case, policy);
    write_ending(judgement, violations(&case, outcome, checkers, 1), limit, out);
}

fn write_ending(
    Judgement { verdict, kind, message, solution, .. }: Judgement,
    mut violations: impl Iterator<Item = Violation>,
    limit: usize,
    out: &mut impl Write,
) {
    // One more than is shown tells whether there are more. With `--all`, the rest are never held.
    let first = Vec::from_iter(violations.by_ref().take(SHOWN + 1));
    let truncated = first.len() > limit;
    let mut all = first.into_iter().chain(violations).take(limit).map(Violation::counted_from_one);
    let violations = Streamed(Cell::new(Some(&mut all)));
    let message = message.as_ref().map(with_flags);
    _ = out.write_all(b",");
    write_members(&Judgement { verdict, kind, message, solution, truncated, violations }, out);
    _ = out.write_all(b"}\n");
}

/// A list whose items are made as it is written, which can be done once.
struct Streamed<'a>(Cell<Option<&'a mut dyn Iterator<Item = Violation>>>);

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// An object whose keys keep their order.
struct Pairs<'a>(Vec<(&'a String, &'a str)>);

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().copied())
    }
}
