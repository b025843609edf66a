//! What holds no grid to check and is no error. All of it is counted, so none is skipped in silence.

use std::collections::BTreeSet;

use super::quote::titles;
use super::{Message, Setting, counted, message, quote_line};
use crate::text;

/// How many fields are named.
const NAMED_FIELDS: usize = 100;

/// Why a line is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The user said so.
    Asked,
    Title,
    Header,
    /// A count or a size.
    Number,
    /// The name of a variable that a value is assigned to.
    Name,
    /// A line without a grid, in a text whose grids are all checked. It may report a failure.
    Failure,
    Text,
    Comment,
    Fence,
    Frame,
    /// Nothing but separators.
    Padding,
    Empty,
}

/// For each [`Reason`] in turn, its noun and how many of its lines are quoted.
const NOUNS: [(&str, usize); 12] = [
    ("leading line", 1),
    ("title", 3),
    ("header", 3),
    ("lone number", 3),
    ("variable name", 1),
    ("reported failure", 3),
    ("other line", 3),
    ("comment", 1),
    ("code fence", 1),
    ("frame line", 1),
    ("padding line", 1),
    ("empty line", 1),
];

#[derive(Clone, Debug, Default)]
struct Tally {
    count: u64,
    /// The first lines, by number and quoted.
    examples: Vec<(u64, String)>,
}

/// Its size does not grow with the number of lines.
#[derive(Clone, Debug, Default)]
pub struct Skipped {
    lines: [Tally; NOUNS.len()],
    /// Fields that are not checked, and that the sample did not show.
    fields: BTreeSet<String>,
    /// Grids in a text that are not its answer.
    pub other_grids: u64,
}

impl Skipped {
    /// Notes `count` lines in a row, of which the first is number `line` and holds `bytes`.
    #[inline]
    pub(crate) fn add(&mut self, reason: Reason, line: u64, count: u64, bytes: &[u8]) {
        let tally = &mut self.lines[reason as usize];
        tally.count += count;
        if tally.examples.len() < NOUNS[reason as usize].1 {
            tally.examples.push((line, example(bytes)));
        }
    }

    pub(crate) fn add_field(&mut self, name: &str) {
        if !self.fields.contains(name) {
            self.fields.insert(name.into());
            // Which names are kept must not depend on where the chunks end.
            if self.fields.len() > NAMED_FIELDS {
                self.fields.pop_last();
            }
        }
    }

    /// Adds what a later part of the source skipped, whose line numbers lack `line_base`.
    pub fn append(&mut self, later: &Self, line_base: u64) {
        for ((tally, later), (_, quoted)) in self.lines.iter_mut().zip(&later.lines).zip(NOUNS) {
            tally.count += later.count;
            let examples = later.examples.iter().take(quoted - tally.examples.len());
            tally.examples.extend(examples.map(|(line, text)| (line + line_base, text.clone())));
        }
        self.other_grids += later.other_grids;
        later.fields.iter().for_each(|name| self.add_field(name));
    }

    pub(crate) fn line_count(&self) -> u64 {
        self.lines.iter().map(|tally| tally.count).sum()
    }

    /// Such as `1 title (line 1 "Easy"), 12 empty lines (line 11, …)`.
    pub fn describe(&self) -> Option<String> {
        let tallies = self.lines.iter().zip(NOUNS).filter(|(tally, _)| tally.count > 0);
        let lines = tallies.map(|(Tally { count, examples }, (noun, _))| {
            let mut shown: Vec<String> =
                examples.iter().map(|(line, text)| format!("line {line}{text}")).collect();
            shown.extend((*count > shown.len() as u64).then(|| "…".into()));
            format!("{} ({})", counted(*count, noun), shown.join(", "))
        });
        let fields = (!self.fields.is_empty()).then(|| {
            format!("fields that appear late ({})", titles(self.fields.iter().map(|name| &**name)))
        });
        let grids = (self.other_grids > 0).then(|| counted(self.other_grids, "earlier grid"));
        Some(lines.chain(fields).chain(grids).collect::<Vec<_>>().join(", "))
            .filter(|all| !all.is_empty())
    }
}

/// The failure when a number that was skipped as the count of the records is not that.
pub(crate) fn wrong_count(promised: u64, records: u64) -> Message {
    let records = counted(records, "record");
    message![
        format!("the number {promised} at the top is not the count of the {records} under it"),
        "; if it is no count, ",
        Setting::Skip,
        " passes over it"
    ]
}

#[cold]
fn example(bytes: &[u8]) -> String {
    let line = text::decode(&bytes[..text::line_at(bytes, 0).0]);
    match text::trim(&line) {
        "" => String::new(),
        line => format!(" {}", quote_line(line)),
    }
}
