//! Pairs answers with the puzzles of another source, one by one.

use crate::batch::{Batch, Item};
use crate::cell::Alphabet;
use crate::quote::counted;
use crate::skipped::Skipped;
use crate::stream::Batches;

pub struct Puzzles<'a> {
    batches: Batches<'a>,
    name: String,
    alphabet: &'a Alphabet,
    next: Next,
    used: u64,
    failure: Option<String>,
    pub skipped: Skipped,
    /// Changes places with each batch of answers, so that neither is allocated again.
    paired: Batch,
}

/// Where the next puzzle is in the current batch.
#[derive(Clone, Copy, Default)]
struct Next {
    part: usize,
    in_part: usize,
    item: usize,
}

impl<'a> Puzzles<'a> {
    /// `name` stands for their source in messages.
    pub fn new(batches: Batches<'a>, name: String, alphabet: &'a Alphabet) -> Self {
        let (next, used, failure, skipped, paired) = Default::default();
        Self { batches, name, alphabet, next, used, failure, skipped, paired }
    }

    /// Gives each answer its puzzle. After the last answers, a puzzle that is left is a failure.
    pub fn pair(&mut self, answers: &mut Batch, is_last: bool) {
        let mut paired = std::mem::take(&mut self.paired);
        paired.clear();
        for (answer, &line) in answers.items().zip(&answers.lines) {
            match self.take() {
                Some(puzzle) => self.push((answers, answer), puzzle, line, &mut paired),
                None => {
                    let ended = format!("it ends after {}", counted(self.used, "puzzle"));
                    let why = self.failure.as_ref().unwrap_or(&ended);
                    paired.push_error(
                        line,
                        format!("{} has no puzzle for this answer: {why}", self.name),
                    );
                }
            }
        }
        paired.take_all_but_items(answers);
        if is_last && paired.failure.is_none() {
            let answers = counted(self.used, "answer");
            paired.failure = match self.take() {
                Some(_) => Some(format!("{} has more puzzles than the {answers} here", self.name)),
                None => self.failure.as_ref().map(|why| format!("{}: {why}", self.name)),
            };
        }
        self.paired = std::mem::replace(answers, paired);
    }

    fn push(&self, (answers, answer): (&Batch, Item), at: Next, line: u64, paired: &mut Batch) {
        let puzzles = self.batches.current();
        match (answer, puzzles.parts[at.part].item(at.in_part)) {
            (Item::Square(answer), Item::Square(puzzle)) if answer.order == puzzle.order => {
                let room = paired.room(answer.order * answer.order, true);
                room.cells.copy_from_slice(answers.bytes(answer).0);
                room.givens.copy_from_slice(puzzles.bytes(puzzle).0);
                room.lines.push(line);
                paired.claim(answer.order, 1, true);
            }
            (answer, puzzle) => match (answers.pair(answer), puzzles.pair(puzzle)) {
                (Ok(answer), Ok(puzzle)) => {
                    paired.push_grid(line, answer.grid, Some(&puzzle.grid), self.alphabet)
                }
                (Err(why), _) => paired.push_error(line, why),
                (_, Err(why)) => {
                    let place =
                        puzzles.line(at.item).map(|line| format!(":{line}")).unwrap_or_default();
                    paired.push_error(
                        line,
                        format!("its puzzle cannot be read: {}{place}: {why}", self.name),
                    );
                }
            },
        }
    }

    fn take(&mut self) -> Option<Next> {
        while self.next.item == self.batches.current().len() {
            self.next = Next::default();
            self.batches.advance().then_some(())?;
            let batch = self.batches.current();
            self.skipped.append(&batch.skipped, batch.line_base);
            self.failure = batch.failure.clone();
        }
        let at @ Next { part, in_part, item } = self.next;
        self.next = match in_part + 1 == self.batches.current().parts[part].count() {
            true => Next { part: part + 1, in_part: 0, item: item + 1 },
            false => Next { part, in_part: in_part + 1, item: item + 1 },
        };
        self.used += 1;
        Some(at)
    }
}
