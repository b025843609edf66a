//! Pairs answers with the puzzles of another file, record by record.

use gridcheck_common::{Alphabet, Grid, counted};

use super::batch::{Batch, Record, widen};
use super::feed::{Assembly, Feed, Parcel};
use super::passed::PassedOver;

pub struct Puzzles<'a> {
    feed: Feed<'a>,
    name: String,
    alphabet: &'a Alphabet,
    assembly: Assembly<'a>,
    parcel: Parcel,
    /// The part, the place in it, and the record, of the next puzzle in the batch.
    next: (usize, usize, usize),
    used: u64,
    failure: Option<String>,
    pub passed: PassedOver,
    paired: Batch,
}

impl<'a> Puzzles<'a> {
    pub fn new(
        feed: Feed<'a>,
        assembly: Assembly<'a>,
        name: String,
        alphabet: &'a Alphabet,
    ) -> Self {
        let (parcel, paired, next, passed) = Default::default();
        Self {
            feed,
            name,
            alphabet,
            assembly,
            parcel,
            next,
            used: 0,
            failure: None,
            passed,
            paired,
        }
    }

    /// Gives each answer its puzzle. After the last answers, a puzzle that is left is a failure.
    pub fn pair(&mut self, answers: &mut Batch, is_last: bool) {
        let mut paired = std::mem::take(&mut self.paired);
        paired.clear();
        for (answer, &line) in answers.records().zip(&answers.lines) {
            if !self.has_next() {
                let ended = format!("it ends after {}", counted(self.used, "puzzle"));
                let why = self.failure.as_ref().unwrap_or(&ended);
                paired.push_error(
                    line,
                    format!("{} has no puzzle for this answer: {why}", self.name),
                );
                continue;
            }
            let (part, place, record) = self.next;
            let part_ends = place + 1 == self.parcel.batch.parts[part].len();
            self.next =
                if part_ends { (part + 1, 0, record + 1) } else { (part, place + 1, record + 1) };
            self.used += 1;
            match (answer, self.parcel.batch.parts[part].record(place)) {
                (Record::Error(message), _) => paired.push_error(line, message),
                (_, Record::Error(message)) => {
                    let at = self
                        .parcel
                        .batch
                        .line(record)
                        .map(|line| format!(":{line}"))
                        .unwrap_or_default();
                    paired.push_error(
                        line,
                        format!("its puzzle cannot be read: {}{at}: {message}", self.name),
                    );
                }
                (Record::Plain(answer), Record::Plain(puzzle)) if answer.order == puzzle.order => {
                    let room = paired.room(answer.order * answer.order, true);
                    room.cells.copy_from_slice(answers.bytes(answer).0);
                    room.givens.copy_from_slice(self.parcel.batch.bytes(puzzle).0);
                    room.lines.push(line);
                    paired.claim(answer.order, 1, true);
                }
                (answer, puzzle) => {
                    let mut puzzle = self.as_read(&self.parcel.batch, puzzle);
                    paired.push_grid(
                        line,
                        &mut self.as_read(answers, answer),
                        Some(&mut puzzle),
                        self.alphabet,
                    );
                }
            }
        }
        (paired.line_base, paired.failure) = (answers.line_base, answers.failure.take());
        std::mem::swap(&mut paired.passed, &mut answers.passed);
        if is_last && paired.failure.is_none() {
            let answers = counted(self.used, "answer");
            paired.failure = match self.has_next() {
                true => Some(format!("{} has more puzzles than the {answers} here", self.name)),
                false => self.failure.as_ref().map(|why| format!("{}: {why}", self.name)),
            };
        }
        self.paired = std::mem::replace(answers, paired);
    }

    fn has_next(&mut self) -> bool {
        while self.next.0 == self.parcel.batch.parts.len() {
            self.next = (0, 0, 0);
            if self.assembly.has_ended || self.feed.fill(&mut self.parcel).is_none() {
                self.parcel.batch.clear();
                return false;
            }
            self.assembly.add(&mut self.parcel);
            self.passed.add(&self.parcel.batch.passed, self.parcel.batch.line_base);
            self.failure = self.parcel.batch.failure.take().or(self.failure.take());
        }
        true
    }

    fn as_read(&self, batch: &Batch, record: Record) -> Grid {
        match record {
            Record::Plain(run) => widen(batch.bytes(run).0, run.order),
            Record::Case(case) => case.as_read(self.alphabet),
            Record::Error(_) => Grid::default(),
        }
    }
}
