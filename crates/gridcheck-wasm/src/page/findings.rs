//! What the page is told about a source: the report, and its first grids one by one.

use gridcheck_read::{Item, Message};
use gridcheck_run::{
    Case, Checkers, Judged, Judgement, Kind, Listener, Position, Report, violations,
};
use serde::Serialize;
use tsify::Tsify;

use super::drawing::Drawing;

const MOST_LISTED: usize = 1000;
const MOST_VIOLATIONS: usize = 100;
/// The cells of so many violations are marked, which is all that a drawn grid is likely to have.
const MOST_MARKED: usize = 10_000;

#[derive(Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Findings {
    /// Why the request cannot be obeyed. Nothing has been read then.
    pub refusal: Option<Message>,
    /// Why the source cannot be read, or not to its end.
    pub failure: Option<Message>,
    pub notes: Vec<Message>,
    pub report: Report,
    /// The first grid, and the first failures.
    pub grids: Vec<Listed>,
}

/// A grid whose violations count their cells from 0, and their messages from 1.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Listed {
    position: Position,
    #[tsify(type = "Judgement<Message, Violation[]>")]
    judgement: Judgement,
    /// Its rows and its most columns, if it could be read.
    size: Option<(usize, usize)>,
    drawing: Option<Drawing>,
}

impl Listener for Findings {
    fn start_source(&mut self, _: &str) {}

    fn note(&mut self, _: &str, note: Message) {
        self.notes.push(note);
    }

    fn batch(&mut self, judged: Judged, checkers: &mut Checkers) {
        let is_first_valid =
            judged.items_before == 0 && judged.verdicts.valid.first() == Some(&true);
        let first = judged.batch.items().enumerate().take(usize::from(is_first_valid));
        let room = MOST_LISTED.saturating_sub(self.grids.len());
        for (index, item) in first.chain(judged.failures()).take(room) {
            self.grids.push(Listed::new(judged, index, item, checkers));
        }
    }

    fn failure(&mut self, why: Message) {
        self.failure = Some(why);
    }
}

impl Listed {
    fn new(judged: Judged, index: usize, item: Item, checkers: &mut Checkers) -> Self {
        let (position, outcome) = (judged.position(index, item), judged.verdicts.outcome(index));
        let kind = Kind::of(judged.batch, item, outcome, checkers);
        let Ok(pair) = judged.batch.pair(item) else {
            let judgement = Judgement::without_grid(outcome, kind);
            return Self { position, judgement, size: None, drawing: None };
        };
        let case = Case::new(pair, checkers.policy);
        let size = case.grid.widths.iter().max().map(|&columns| (case.grid.widths.len(), columns));
        let is_drawn = size.is_some_and(Drawing::fits);
        let most = if is_drawn { MOST_MARKED } else { MOST_VIOLATIONS + 1 };
        let mut found = Vec::from_iter(violations(&case, outcome, checkers, 1).take(most));
        let drawing = is_drawn.then(|| Drawing::new(&case, &found, checkers));
        let truncated = found.len() > MOST_VIOLATIONS;
        found.truncate(MOST_VIOLATIONS);
        if !is_drawn {
            found.iter_mut().for_each(|violation| violation.cells.clear());
        }
        let judgement = Judgement::new(outcome, kind, &case, checkers.policy);
        let judgement = Judgement { truncated, violations: found, ..judgement };
        Self { position, judgement, size, drawing }
    }
}
