//! The first grids of an input under one reading: their shapes and cells, and no verdict.

use gridcheck_read::{Choice, Item, Message, Setting};

use super::reading::Reading;
use crate::driver::{Job, Listener, Origin, Sources, Tuning};
use crate::judge::{Case, Checkers};
use crate::looks::{self, Look};
use crate::report::Judged;

/// So many grids show what an input looks like.
const GRIDS: usize = 40;
/// A reading that finds few grids in so many records is the wrong one.
const FEW_RECORDS: usize = 200;
/// A log may start with many empty replies, and a file may be sorted by size.
const MANY_RECORDS: usize = 10_000;
/// A sample ends with a block, so a small one saves work.
const BLOCK_BYTES: usize = 16 << 10;
const MOST_CELLS: usize = 1 << 22;

/// The input that samples are taken from.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub origins: &'a [&'a dyn Origin],
    /// The whole input, if it is a text in memory.
    pub text: Option<&'a str>,
}

impl Sampler<'_> {
    pub fn take(self, reading: &Reading) -> Sample {
        let request = &reading.request;
        let is_log = request.rules.extract && request.field.is_some();
        self.take_up_to(GRIDS, if is_log { MANY_RECORDS } else { FEW_RECORDS }, reading)
    }

    /// A short sample of what these fields hold, alone or inside text.
    pub fn probe(self, fields: &[(Setting, &str)]) -> Sample {
        let reading = Reading::of(fields.iter().map(|&(setting, name)| setting.with(name)));
        self.take_up_to(GRIDS, FEW_RECORDS, &reading.with(Setting::Extract))
    }

    /// Whether any record of the whole input has a grid in this field, alone or inside text.
    pub fn has_any_grid(self, field: &str) -> bool {
        let reading = Reading::of([Setting::Field.with(field), Setting::Extract.into()]);
        self.take_up_to(GRIDS, usize::MAX, &reading).well_shaped > 0
    }

    /// The sizes of far more grids than a sample has.
    pub fn sizes(self, reading: &Reading) -> Vec<(usize, usize)> {
        self.take_up_to(MANY_RECORDS, MANY_RECORDS, reading).sizes
    }

    fn take_up_to(self, most_grids: usize, most_records: usize, reading: &Reading) -> Sample {
        let sample = Sample::empty(reading);
        let mut taker = Taker { sample, most_grids, most_records, grids: 0, cells: 0 };
        let sources = Sources { grids: self.origins.into(), ..Sources::default() };
        // Only a table's header is wanted of its labels, and keeping them is slow.
        let keeps_labels = reading.request.rules.rectangle;
        let tuning = Tuning { keeps_labels, block_size: Some(BLOCK_BYTES), ..Tuning::default() };
        match Job::new(reading.for_sample(), sources, tuning) {
            Ok(job) => {
                let report = job.run(&mut taker, &());
                report.hints.iter().for_each(|hint| taker.hear(hint));
            }
            Err(why) => taker.failure(why),
        }
        Sample { is_complete: !taker.is_cut_off(), ..taker.sample }
    }
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub reading: Reading,
    pub records: usize,
    /// The rows and columns of each grid. An answer has the size of its puzzle.
    pub sizes: Vec<(usize, usize)>,
    /// The first grids, if they are small enough to look at.
    pub looks: Vec<Look>,
    /// How many grids have the shape that was asked for.
    pub well_shaped: usize,
    /// How many records have a puzzle, whether or not they have a grid.
    pub puzzles: usize,
    /// Whether any record has clues in the field that is named for them.
    pub has_own_clues: bool,
    /// The line of each record that is no grid, where it has one.
    pub unread: Vec<Option<u64>>,
    /// The first values of the field that the reading counts by.
    pub values: Vec<String>,
    /// Whether it reaches the end of the input.
    pub is_complete: bool,
    /// Why a source could not be read.
    stops: Vec<Message>,
    /// The choices that hints and errors ask for.
    advice: Vec<Choice>,
}

impl Sample {
    fn empty(reading: &Reading) -> Self {
        Self {
            reading: reading.clone(),
            records: 0,
            sizes: Vec::new(),
            looks: Vec::new(),
            well_shaped: 0,
            puzzles: 0,
            has_own_clues: false,
            unread: Vec::new(),
            values: Vec::new(),
            is_complete: false,
            stops: Vec::new(),
            advice: Vec::new(),
        }
    }

    /// Whether grids far outnumber the records that are none.
    pub fn reads_well(&self) -> bool {
        self.well_shaped > 2 * self.unread.len()
    }

    /// Whether every record is a grid of the right shape.
    pub fn is_clean(&self) -> bool {
        self.well_shaped == self.records && self.unread.is_empty()
    }

    /// Whether at least half of the grids that were looked at pass the test.
    pub fn mostly(&self, test: impl Fn(&Look) -> bool) -> bool {
        let passing = self.looks.iter().filter(|look| test(look)).count();
        passing > 0 && 2 * passing >= self.looks.len()
    }

    /// The choice of this setting that the command would print as a hint.
    pub fn advised(&self, setting: Setting) -> Option<&Choice> {
        self.advice.iter().find(|choice| choice.setting == setting)
    }

    pub fn advises(&self, choice: Choice) -> bool {
        self.advice.contains(&choice)
    }

    /// Whether the reader cannot tell which field holds the grid.
    pub fn needs_field(&self) -> bool {
        self.stops.iter().flat_map(Message::named).any(|own| own.setting == Setting::Field)
    }

    /// The reader's own question, where the input could be grids of either of two orders.
    pub fn question_of_order(&self) -> Option<Message> {
        let is_order = |own: &&Choice| own.setting == Setting::Order && own.value.is_some();
        self.stops.iter().find(|stop| stop.named().filter(is_order).count() > 1).cloned()
    }
}

/// Fills a sample, and then ends the run.
struct Taker {
    sample: Sample,
    most_grids: usize,
    most_records: usize,
    grids: usize,
    cells: usize,
}

impl Taker {
    fn hear(&mut self, message: &Message) {
        for choice in message.advice() {
            if self.sample.advised(choice.setting).is_none() {
                self.sample.advice.push(choice.clone());
            }
        }
    }

    fn add(&mut self, judged: Judged, index: usize, item: Item, checkers: &Checkers) {
        let (batch, policy) = (judged.batch, checkers.policy);
        self.sample.records += 1;
        if self.sample.records <= GRIDS {
            self.sample.values.extend(batch.group(index).take(1).map(String::from));
            self.hear(&judged.verdicts.outcome(index).error().unwrap_or_default());
        }
        let Ok(pair) = batch.pair(item) else { return self.sample.unread.push(batch.line(index)) };
        self.sample.has_own_clues |= pair.clues.as_ref().is_some_and(|own| !own.is_empty());
        let case = Case::new(pair, policy);
        self.sample.puzzles += usize::from(case.givens.is_some());
        let widths = &case.puzzle().widths;
        self.sample.sizes.extend(widths.iter().max().map(|&columns| (widths.len(), columns)));
        if case.grid.widths.is_empty() {
            return self.sample.unread.push(batch.line(index));
        }
        let has_shape = match policy.rules().rectangle {
            true => case.grid.widths.len() > 1,
            false => case.grid.order().is_some(),
        };
        self.sample.well_shaped += usize::from(has_shape);
        self.grids += 1;
        self.cells += case.grid.cells.codes.len();
        if self.grids <= GRIDS && self.cells <= looks::MOST_CELLS {
            self.sample.looks.push(Look::new(&case, policy));
        }
    }
}

impl Listener for Taker {
    fn start_source(&mut self, _: &str) {}

    fn note(&mut self, _: &str, _: Message) {}

    fn batch(&mut self, judged: Judged, checkers: &mut Checkers) {
        for (index, item) in judged.batch.items().enumerate() {
            if self.is_cut_off() {
                break;
            }
            self.add(judged, index, item, checkers);
        }
    }

    fn failure(&mut self, why: Message) {
        self.hear(&why);
        self.sample.unread.push(None);
        self.sample.stops.push(why);
    }

    fn is_cut_off(&self) -> bool {
        let has_enough = self.grids >= self.most_grids;
        has_enough || self.sample.records >= self.most_records || self.cells >= MOST_CELLS
    }
}
