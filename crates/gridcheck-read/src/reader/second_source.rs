//! Pairs grids with the puzzles, or the maps of regions, of another source, one by one.

use super::stream::Batches;
use crate::batch::{Batch, Item, Pair};
use crate::cell::Grid;
use crate::grid::clues::Clues;
use crate::grid::regions::RegionMap;
use crate::message::{Message, Skipped, counted, message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Puzzles,
    Maps,
}

pub struct SecondSource<'a> {
    holds: Holds,
    batches: Batches<'a>,
    pub name: String,
    next: Next,
    used: u64,
    failure: Option<Message>,
    pub skipped: Skipped,
    /// Changes places with each batch of answers, so that neither is allocated again.
    paired: Batch,
}

/// Where the next item is in the current batch.
#[derive(Clone, Copy, Default)]
struct Next {
    part: usize,
    in_part: usize,
    item: usize,
}

impl<'a> SecondSource<'a> {
    /// `name` stands for their source in messages.
    pub fn new(holds: Holds, batches: Batches<'a>, name: String) -> Self {
        let (next, used, failure, paired) = Default::default();
        let skipped = batches.plan().preamble.clone();
        Self { holds, batches, name, next, used, failure, skipped, paired }
    }

    /// The map, if the source holds just one. That serves all grids.
    pub fn only_map(mut self) -> Result<Option<RegionMap>, Message> {
        let first = self.take().map(|at| self.item(at).and_then(|map| self.map(at, &map.grid)));
        match (first, self.take(), self.failure) {
            (_, Some(_), _) => Ok(None),
            (Some(map), _, None) => map.map(Some),
            (.., failure) => {
                Err(message![self.name, ": ", failure.unwrap_or("it holds no map".into())])
            }
        }
    }

    /// Gives each grid its item. After the last grids, an item that is left is a failure.
    pub fn pair(&mut self, answers: &mut Batch, is_last: bool) {
        let mut paired = std::mem::take(&mut self.paired);
        paired.clear();
        let (item, owner) =
            if self.holds == Holds::Maps { ("map", "grid") } else { ("puzzle", "answer") };
        for (answer, &line) in answers.items().zip(&answers.lines) {
            match self.take() {
                Some(puzzle) => self.push((answers, answer), puzzle, line, &mut paired),
                None => {
                    let ended = format!("it ends after {}", counted(self.used, item));
                    let why = self.failure.clone().unwrap_or(ended.into());
                    paired.push_error(
                        line,
                        message![format!("{} has no {item} for this {owner}: ", self.name), why],
                    );
                }
            }
        }
        paired.take_all_but_items(answers);
        if is_last && paired.failure.is_none() {
            let answers = counted(self.used, owner);
            paired.failure = match self.take() {
                Some(_) => {
                    Some(format!("{} has more {item}s than the {answers} here", self.name).into())
                }
                None => self.failure.clone().map(|why| message![&*self.name, ": ", why]),
            };
        }
        self.paired = std::mem::replace(answers, paired);
    }

    fn push(&self, (answers, answer): (&Batch, Item), at: Next, line: u64, paired: &mut Batch) {
        let puzzles = self.batches.current();
        match (answer, puzzles.parts[at.part].item(at.in_part)) {
            (Item::Square(answer), Item::Square(puzzle))
                if answer.order == puzzle.order && self.holds == Holds::Puzzles =>
            {
                let room = paired.room(answer.order * answer.order, true);
                room.cells.copy_from_slice(answers.bytes(answer).0);
                room.givens.copy_from_slice(puzzles.bytes(puzzle).0);
                room.lines.push(line);
                paired.claim(answer.order, 1, true);
            }
            (answer, _) => {
                let joined = answers.pair(answer).map_err(Message::clone).and_then(|pair| {
                    let Pair { grid: other, clues, .. } = self.item(at)?;
                    Ok(match self.holds {
                        Holds::Puzzles => {
                            Pair { givens: Some(other), clues: together(pair.clues, clues), ..pair }
                        }
                        Holds::Maps => Pair { regions: Some(self.map(at, &other)?.into()), ..pair },
                    })
                });
                match joined {
                    Ok(pair) => paired.push_pair(line, pair),
                    Err(why) => paired.push_error(line, why),
                }
            }
        }
    }

    fn item(&self, at: Next) -> Result<Pair, Message> {
        let batch = self.batches.current();
        let pair = batch.pair(batch.parts[at.part].item(at.in_part));
        pair.map_err(|why| self.unreadable(at, why.clone()))
    }

    fn map(&self, at: Next, grid: &Grid) -> Result<RegionMap, Message> {
        RegionMap::new(grid).map_err(|why| self.unreadable(at, why.into()))
    }

    fn unreadable(&self, at: Next, why: Message) -> Message {
        let what = if self.holds == Holds::Maps { "the regions" } else { "its puzzle" };
        let line = self.batches.current().line(at.item).map(|line| format!(":{line}"));
        message![format!("{what} cannot be read: {}{}: ", self.name, line.unwrap_or_default()), why]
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

/// The clues of an answer and of its puzzle. Both files may have the same.
fn together(first: Option<Clues>, second: Option<Clues>) -> Option<Clues> {
    match (first, second) {
        (Some(first), Some(second)) if first != second => Some([first, second].concat().into()),
        (first, second) => first.or(second),
    }
}
