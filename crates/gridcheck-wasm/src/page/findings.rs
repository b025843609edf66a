//! What the page is told about a source: the report, and its first grids one by one.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridcheck_read::{BLANK, Batch, Grid, Item, Message, Part, asks_about_rules};
use gridcheck_run::{
    Case, Checkers, Judged, Judgement, Kind, Listener, Position, Report, violations,
};
use serde::Serialize;
use tsify::Tsify;

use super::drawing::Drawing;

const MOST_LISTED: usize = 1000;
/// So many grids show what a source looks like.
const SAMPLE: usize = 40;
const MOST_VIOLATIONS: usize = 100;
/// The cells of so many violations are marked, which is all that a drawn grid is likely to have.
const MOST_MARKED: usize = 10_000;

#[derive(Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    /// Why the request cannot be obeyed. Nothing has been read then.
    pub refusal: Option<Message>,
    /// What to do about clues or regions that would go unread. The run ends at it, with no verdict.
    pub question: Option<Message>,
    /// Why a source cannot be read, or not to its end.
    pub failures: Vec<Remark>,
    pub notes: Vec<Remark>,
    pub report: Report,
    /// The first grid, and the first failures.
    pub grids: Vec<Listed>,
    /// Whether any grid, listed or not, is unfinished.
    pub has_blanks: bool,
    /// The first grids are listed whatever their verdicts, and then the run ends.
    #[serde(skip)]
    pub is_sample: bool,
    /// Only these grids are listed, by source and number, and then the run ends.
    #[serde(skip)]
    pub wanted: Option<Vec<(String, u64)>>,
    #[serde(skip)]
    pub source: String,
}

/// A message about one source.
#[derive(Serialize, Tsify)]
pub struct Remark {
    source: String,
    message: Message,
}

/// A grid whose violations count their cells from 0, and their messages from 1.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Listed {
    source: String,
    position: Position,
    #[tsify(type = "Judgement<Message, Violation[]>")]
    judgement: Judgement,
    /// Its rows and its most columns, if it could be read.
    size: Option<(usize, usize)>,
    drawing: Option<Drawing>,
}

impl Findings {
    fn keep_if_question(&mut self, error: &Message) {
        if self.question.is_none() && asks_about_rules(error) {
            self.question = Some(error.clone());
        }
    }
}

impl Listener for Findings {
    fn start_source(&mut self, name: &str) {
        self.source = name.into();
    }

    fn note(&mut self, source: &str, message: Message) {
        self.notes.push(Remark { source: source.into(), message });
    }

    fn batch(&mut self, judged: Judged, checkers: &mut Checkers) {
        self.has_blanks = self.has_blanks || has_blanks(judged.batch);
        for part in &judged.batch.parts {
            if let Part::Error(why) = part {
                self.keep_if_question(why);
            }
        }
        let list = |(index, item)| Listed::new(&self.source, judged, index, item, checkers);
        let items = judged.batch.items().enumerate();
        if let Some(wanted) = &self.wanted {
            let here = wanted.iter().filter(|(source, _)| *source == self.source);
            let numbers = BTreeSet::from_iter(here.map(|&(_, number)| number));
            let is_wanted = |&(index, item): &(usize, Item)| {
                judged.position(index, item).index.is_some_and(|own| numbers.contains(&own))
            };
            return self.grids.extend(items.filter(is_wanted).map(list));
        }
        if self.is_sample {
            let room = SAMPLE.saturating_sub(self.grids.len());
            return self.grids.extend(items.take(room).map(list));
        }
        let is_first_valid =
            judged.items_before == 0 && judged.verdicts.valid.first() == Some(&true);
        let first = items.take(usize::from(is_first_valid));
        let room = MOST_LISTED.saturating_sub(self.grids.len());
        self.grids.extend(first.chain(judged.failures()).take(room).map(list));
    }

    fn failure(&mut self, message: Message) {
        self.keep_if_question(&message);
        self.failures.push(Remark { source: self.source.clone(), message });
    }

    fn is_cut_off(&self) -> bool {
        match &self.wanted {
            Some(wanted) => self.grids.len() >= wanted.len(),
            None if self.is_sample => self.grids.len() >= SAMPLE,
            None => self.question.is_some(),
        }
    }
}

fn has_blanks(batch: &Batch) -> bool {
    batch.parts.iter().any(|part| match part {
        Part::Run(run) => batch.bytes(*run).0.contains(&0),
        Part::Pair(pair) => pair.grid.cells.codes.contains(&BLANK),
        Part::Error(_) => false,
    })
}

/// Calls the rows and columns by the labels along the grid's edges, on the board and in messages.
fn name_by_labels(grid: &mut Arc<Grid>) {
    let size = (grid.widths.len(), grid.width());
    if grid.places.is_none() {
        return;
    }
    let places = Arc::make_mut(grid).places.get_or_insert_default();
    let [rows, columns] = &places.labels;
    if rows.len() == size.0 {
        (places.rows, places.are_addresses) = (rows.clone(), false);
    }
    if Some(columns.len()) == size.1 {
        (places.columns, places.are_addresses) = (columns.clone(), false);
    }
}

impl Listed {
    fn new(
        source: &str,
        judged: Judged,
        index: usize,
        item: Item,
        checkers: &mut Checkers,
    ) -> Self {
        let (position, outcome) = (judged.position(index, item), judged.verdicts.outcome(index));
        let kind = Kind::of(judged.batch, item, outcome, checkers);
        let source = source.to_owned();
        let Ok(mut pair) = judged.batch.pair(item) else {
            let judgement = Judgement::without_grid(outcome, kind);
            return Self { source, position, judgement, size: None, drawing: None };
        };
        name_by_labels(&mut pair.grid);
        let is_claim = pair.claims_no_solution;
        let case = Case::new(pair, checkers.policy);
        let size = case.grid.widths.iter().max().map(|&columns| (case.grid.widths.len(), columns));
        let is_drawn = size.is_some_and(Drawing::fits);
        let most = if is_drawn { MOST_MARKED } else { MOST_VIOLATIONS + 1 };
        let mut found = Vec::from_iter(violations(&case, outcome, checkers, 1).take(most));
        let mut drawing = is_drawn.then(|| Drawing::new(&case, &found, checkers));
        drawing.iter_mut().for_each(|drawing| drawing.is_whole &= !is_claim);
        let truncated = found.len() > MOST_VIOLATIONS;
        found.truncate(MOST_VIOLATIONS);
        if !is_drawn {
            found.iter_mut().for_each(|violation| violation.cells.clear());
        }
        let judgement = Judgement::new(outcome, kind, &case, checkers.policy);
        let judgement = Judgement { truncated, violations: found, ..judgement };
        Self { source, position, judgement, size, drawing }
    }
}
