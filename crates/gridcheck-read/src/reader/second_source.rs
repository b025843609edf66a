//! Pairs grids with the puzzles, or the maps of regions, of another source: in order, or by a key.

use super::items::{Items, Place};
use super::keyed::Keyed;
use super::stream::Batches;
use crate::batch::{Batch, Item, Pair};
use crate::grid::clues::Clues;
use crate::grid::regions::RegionMap;
use crate::message::{Message, Setting, Skipped, counted, give, message, quote};

/// The field by which the providers of models match a batch's results with its requests.
pub const BATCH_ID: &str = "custom_id";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Puzzles,
    Maps,
}

pub struct SecondSource<'a> {
    holds: Holds,
    items: Items<'a>,
    /// All its items, if they are paired by a key.
    keyed: Option<Keyed>,
    pub name: String,
    /// Changes places with each batch of answers, so that neither is allocated again.
    paired: Batch,
}

impl<'a> SecondSource<'a> {
    /// `name` stands for the source in messages.
    pub fn new(holds: Holds, batches: Batches<'a>, name: String) -> Self {
        Self { holds, items: Items::new(batches), keyed: None, name, paired: Batch::default() }
    }

    /// Reads the whole source, to pair its items by their keys.
    pub fn by_key(mut self) -> Result<Self, Message> {
        let keyed = Keyed::read(&mut self.items).map_err(|why| message![&*self.name, ": ", why])?;
        Ok(Self { keyed: Some(keyed), ..self })
    }

    pub fn skipped(&self) -> &Skipped {
        &self.items.skipped
    }

    /// The map, if the source holds just one. That serves all grids.
    pub fn only_map(mut self) -> Result<Option<RegionMap>, Message> {
        let first = self.items.take().map(|at| self.map(at));
        match (first, self.items.take(), self.items.failure) {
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
        for (index, (answer, &line)) in answers.items().zip(&answers.lines).enumerate() {
            match self.find(answers.key(index)) {
                Ok(at) => self.push((answers, answer), at, line, &mut paired),
                Err(why) => paired.push_error(line, why),
            }
        }
        paired.take_all_but_items(answers);
        if is_last && paired.failure.is_none() {
            paired.failure = self.last_failure();
        }
        self.paired = std::mem::replace(answers, paired);
    }

    /// What an item is called, and what its owner is.
    fn nouns(&self) -> (&'static str, &'static str) {
        if self.holds == Holds::Maps { ("map", "grid") } else { ("puzzle", "answer") }
    }

    /// The item for the next grid, which may have a key.
    #[inline]
    fn find(&mut self, key: Option<&str>) -> Result<Place, Message> {
        if let Some(keyed) = &self.keyed {
            return keyed
                .find(key.unwrap_or_default())
                .map_err(|why| message![&*self.name, " ", why]);
        }
        let Some(at) = self.items.take() else {
            let (item, owner) = self.nouns();
            let ended = format!("it ends after {}", counted(self.items.taken, item));
            let why = self.items.failure.clone().unwrap_or(ended.into());
            return Err(message![format!("{} has no {item} for this {owner}: ", self.name), why]);
        };
        // The results of a batch come in any order.
        match key.zip(self.items.batch().key(at.index)).filter(|(own, other)| own != other) {
            Some((own, other)) => Err(message![
                format!(
                    "its {BATCH_ID} is {}, but that of the puzzle in its place is {}; ",
                    quote(own),
                    quote(other)
                ),
                give(Setting::Key.with(BATCH_ID))
            ]),
            None => Ok(at),
        }
    }

    fn last_failure(&mut self) -> Option<Message> {
        let (item, owner) = self.nouns();
        let owners = counted(self.items.taken, owner);
        let failure = match &self.keyed {
            Some(keyed) => &keyed.failure,
            None if self.items.take().is_some() => {
                return Some(
                    format!("{} has more {item}s than the {owners} here", self.name).into(),
                );
            }
            None => &self.items.failure,
        };
        failure.clone().map(|why| message![&*self.name, ": ", why])
    }

    /// The batch that a place is in.
    #[inline]
    fn batch(&self) -> &Batch {
        self.keyed.as_ref().map_or(self.items.batch(), |keyed| &keyed.puzzles)
    }

    fn push(&self, (answers, answer): (&Batch, Item), at: Place, line: u64, paired: &mut Batch) {
        match (answer, at.item(self.batch())) {
            (Item::Square(answer), Item::Square(puzzle))
                if answer.order == puzzle.order && self.holds == Holds::Puzzles =>
            {
                let room = paired.room(answer.order * answer.order, true);
                room.cells.copy_from_slice(answers.bytes(answer).0);
                room.givens.copy_from_slice(self.batch().bytes(puzzle).0);
                room.lines.push(line);
                paired.claim(answer.order, 1, true);
            }
            _ => match answers
                .pair(answer)
                .map_err(Message::clone)
                .and_then(|pair| self.joined(pair, at))
            {
                Ok(pair) => paired.push_pair(line, pair),
                Err(why) => paired.push_error(line, why),
            },
        }
    }

    fn joined(&self, pair: Pair, at: Place) -> Result<Pair, Message> {
        if self.holds == Holds::Maps {
            return Ok(Pair { regions: Some(self.map(at)?.into()), ..pair });
        }
        let Pair { grid, clues, .. } = self.item(at)?;
        Ok(Pair { givens: Some(grid), clues: together(pair.clues, clues), ..pair })
    }

    fn item(&self, at: Place) -> Result<Pair, Message> {
        self.batch().pair(at.item(self.batch())).map_err(|why| self.unreadable(at, why.clone()))
    }

    fn map(&self, at: Place) -> Result<RegionMap, Message> {
        RegionMap::new(&self.item(at)?.grid).map_err(|why| self.unreadable(at, why.into()))
    }

    fn unreadable(&self, at: Place, why: Message) -> Message {
        let what = if self.holds == Holds::Maps { "the regions" } else { "its puzzle" };
        let line = self.batch().line(at.index).map(|line| format!(":{line}"));
        message![format!("{what} cannot be read: {}{}: ", self.name, line.unwrap_or_default()), why]
    }
}

/// The clues of an answer and of its puzzle. Both files may have the same.
fn together(first: Option<Clues>, second: Option<Clues>) -> Option<Clues> {
    match (first, second) {
        (Some(first), Some(second)) if first != second => Some([first, second].concat().into()),
        (first, second) => first.or(second),
    }
}
