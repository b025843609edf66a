//! Hands the records of a long list to the selector as they end, so that memory does not grow with it.

use crate::batch::Batch;
use crate::cell::{Code, square_root};
use crate::field::Selector;
use crate::grid::shape;
use crate::json::frame::{Content, Frame};
use crate::json::sink::Sink;
use crate::limits::{MAX_INNER_LIST, MAX_ORDER, ORDER_TOO_LARGE};
use crate::message::Skipped;
use crate::options::Options;
use crate::record::path::Step;
use crate::record::{List, Record, Value, chat};

/// More scalars than this are no rows of one packed grid.
const MOST_PACKED_ROWS: usize = 64;

pub struct ToBatch<'a> {
    pub selector: &'a Selector<'a>,
    pub batch: &'a mut Batch,
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    route: Route,
    /// It is a list, and has shown that its items are records.
    has_records: bool,
}

/// Where a value lies in relation to the fields that are read.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    /// So many steps along every path. Nothing around it is needed to check it.
    Along(usize),
    /// It is needed together with something around it, as a puzzle is with its answer.
    Held,
    Unread,
}

impl Default for Route {
    fn default() -> Self {
        Self::Along(0)
    }
}

impl Sink for ToBatch<'_> {
    type Place = Place;

    fn enter(&self, outer: Place, key: Option<&str>) -> Place {
        let Route::Along(depth) = outer.route else { return Place { has_records: false, ..outer } };
        let routes =
            self.selector.selection.all_paths().map(|path| match (path.steps.get(depth), key) {
                (None | Some(Step::Key(_)), None) => Route::Along(depth),
                (Some(Step::Each), _) => Route::Along(depth + 1),
                (Some(Step::Key(own)), Some(key)) if own == key => Route::Along(depth + 1),
                (Some(Step::Key(_)), Some(_)) => Route::Unread,
                // Which item is the last shows only at the end, and so does whether an object is a matrix.
                _ => Route::Held,
            });
        let route = routes.reduce(|one, other| if one == other { one } else { Route::Held });
        Place { route: route.unwrap_or(Route::Held), has_records: false }
    }

    fn grown(&mut self, open: &mut [Frame<Place>]) -> Result<(), String> {
        let [outer @ .., frame] = open else { return Ok(()) };
        let key = match &mut frame.content {
            Content::List(list) => {
                let place = &mut frame.place;
                // The messages of a chat are one record, unless a path leads on into them.
                let is_at_end =
                    place.route == Route::Along(self.selector.selection.answer.steps.len());
                if self.selector.options.extract && is_at_end && chat::may_become_chat(list) {
                    return Ok(());
                }
                place.has_records =
                    place.has_records || shows_records(list, &self.selector.options);
                if !place.has_records {
                    return within_limits(list, !outer.is_empty());
                }
                if place.route == Route::Unread {
                    self.forget_last(list.items_mut());
                }
                None
            }
            // Only a path that takes each of its values leads on from an empty key.
            Content::Object { .. } => Some(""),
            Content::Call(_) => return Ok(()),
        };
        let Route::Along(depth) = self.enter(frame.place, key).route else { return Ok(()) };
        if key.is_some() && self.selector.selection.answer.steps[depth - 1] != Step::Each {
            return Ok(());
        }
        // Lists further out now turn out to hold records too, and their earlier items come first.
        for list in outer.iter_mut().filter(|_| !frame.has_streamed) {
            if let (Content::List(_), Route::Along(depth)) =
                (&list.content, self.enter(list.place, None).route)
            {
                self.hand_on(list, depth);
            }
        }
        self.hand_on(frame, depth);
        Ok(())
    }

    fn record(&mut self, record: Record<'static>) {
        self.selector.select(&record, 0, self.batch);
    }

    #[inline]
    fn square(&mut self, line: u64, numbers: &[Code], order: usize) -> bool {
        let Selector { selection, options, .. } = self.selector;
        let is_bare = selection.answer.steps.is_empty() && selection.extras.is_empty();
        match options.alphabet.offset() {
            _ if !is_bare || options.order.is_some_and(|asked| asked != order) => false,
            Some(0) => self.batch.push_square(line, order, numbers, None),
            Some(offset) => {
                let codes = Vec::from_iter(numbers.iter().map(|number| number + offset));
                self.batch.push_square(line, order, &codes, None)
            }
            None => false,
        }
    }

    fn skipped(&mut self) -> &mut Skipped {
        &mut self.batch.skipped
    }
}

impl ToBatch<'_> {
    /// How many steps along the paths the items of a list lie, if they can be checked alone.
    pub fn depth_of_items(&self, list: Place) -> Option<usize> {
        if let Route::Along(depth) = self.enter(list, None).route { Some(depth) } else { None }
    }

    /// Selects from the items so far, which lie `depth` steps along the paths.
    fn hand_on(&mut self, frame: &mut Frame<Place>, depth: usize) {
        let mut select = |record: Record| self.selector.select(&record, depth, self.batch);
        match &mut frame.content {
            Content::List(list) => list.items_mut().drain(..).for_each(select),
            Content::Object { fields, .. } => {
                fields.drain(..).for_each(|field| select(field.record))
            }
            Content::Call(_) => {}
        }
        (frame.has_streamed, frame.place.has_records) = (true, true);
    }

    /// Of a list that is not read, all that matters is whether something in it should be.
    fn forget_last(&self, items: &mut Vec<Record>) {
        let [.., earlier, last] = &items[..] else { return };
        let would_fail = |item: &Record| self.selector.guard.would_fail(&item.value);
        let is_alike =
            std::mem::discriminant(&earlier.value) == std::mem::discriminant(&last.value);
        if items.len() > 2 && would_fail(earlier) || is_alike && !would_fail(last) {
            items.pop();
        }
    }
}

/// Whether a list that is still growing is sure to hold records.
fn shows_records(list: &List, options: &Options) -> bool {
    let most_rows = match list.rows_of_numbers() {
        Some(rows) => rows.widths[0].max(3),
        None if list.scalars().is_some() => MOST_PACKED_ROWS,
        None => match list.items() {
            [.., last] if shape::is_record(&last.value, options) => return true,
            [Record { value: Value::List(first), .. }, ..] => first.len().max(3),
            _ => 3,
        },
    };
    // The question takes time in step with the list, so it is asked ever more rarely.
    list.len().saturating_sub(most_rows).is_power_of_two() && shape::has_records(list, options)
}

fn within_limits(list: &List, may_be_row: bool) -> Result<(), String> {
    let is_too_wide = |&width: &usize| width > MAX_ORDER && square_root(width).is_none();
    let last_width = list.rows_of_numbers().and_then(|rows| rows.widths.last());
    let is_past_limit = match list.scalars() {
        Some(_) => may_be_row && list.len() > MAX_INNER_LIST,
        None => list.len() > MAX_ORDER || last_width.is_some_and(is_too_wide),
    };
    if is_past_limit { Err(ORDER_TOO_LARGE.into()) } else { Ok(()) }
}
