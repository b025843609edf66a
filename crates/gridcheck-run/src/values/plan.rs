//! How a batch is read: the order of its grids, what they share, and the pieces that it is cut into.
//!
//! A package tells the plan of each argument in turn: the clues, then the grids, then the regions.

use std::ops::Range;

use gridcheck_read::{Message, RegionMap, SMALLEST_EVIDENT_ORDER, Setting, Value, message};

use super::judge::{Judge, Orders};

/// About so many items show the usual order of a batch, and whether `regions` is a list of maps.
const SAMPLE: usize = 256;
/// A piece that has to be converted takes a few MiB.
const PIECE_CELLS: usize = 1 << 20;
const PIECE_ITEMS: usize = 4096;
const PIECE_REPLIES: usize = 256;
const PIECE_SEARCHES: usize = 128;
/// Searches differ much in length, so each thread should get several pieces of them.
const PIECES_PER_THREAD: usize = 16;

/// The argument that holds the clues of a batch.
pub enum BatchClues<'a> {
    /// One text for all grids.
    Shared(Value<'a>),
    /// A list of this length.
    List(usize),
}

pub struct Plan {
    /// It has the regions and the clues that all grids share.
    pub judge: Judge,
    pub orders: Orders,
    pub has_map_for_each: bool,
    pub has_clues_for_each: bool,
    count: usize,
    has_puzzles: bool,
    /// The grids are the cells of one array, and not items that have to be read one by one.
    is_array: bool,
}

impl Plan {
    /// For `count` grids and any puzzles. With `is_lenient`, answers may differ in order, and none
    /// is a reason to fail.
    pub fn new(
        judge: &Judge,
        count: usize,
        puzzles: Option<usize>,
        is_lenient: bool,
    ) -> Result<Self, Message> {
        if let Some(puzzles) = puzzles.filter(|&puzzles| puzzles != count) {
            let counts = format!("there are {count} grids, but {puzzles} puzzles in ");
            return Err(message![counts, Setting::Givens]);
        }
        Ok(Self {
            judge: judge.clone(),
            orders: Orders { usual: None, is_lenient },
            has_map_for_each: false,
            has_clues_for_each: false,
            count,
            has_puzzles: puzzles.is_some(),
            is_array: false,
        })
    }

    pub fn set_clues(&mut self, clues: BatchClues) -> Result<(), Message> {
        match clues {
            BatchClues::Shared(text) => self.judge = self.judge.with_clues(&text)?,
            BatchClues::List(items) if items == self.count => self.has_clues_for_each = true,
            BatchClues::List(items) => {
                let counts = format!("there are {} grids, but {items} items in clues", self.count);
                return Err(format!("{counts}; clues for all grids are one string").into());
            }
        }
        Ok(())
    }

    /// For one array of squares, with the order of any array of puzzles.
    pub fn set_array(&mut self, order: usize, of_puzzles: Option<usize>) -> Result<(), Message> {
        if let Some(other) = of_puzzles.filter(|&other| other != order) {
            let lead = format!("the grids have order {order}, but ");
            return Err(message![lead, Setting::Givens, format!(" has order {other}")]);
        }
        (self.orders.usual, self.is_array) = (Some(order), true);
        self.judge.expect_order(order)
    }

    /// The distance between the items of a sample. That is of the puzzles if there are any, and
    /// otherwise of the grids.
    pub fn sample_step(&self) -> usize {
        (self.count / SAMPLE).max(1)
    }

    /// For a list of items. The usual order of its [sample](Self::sample_step) is the one that all
    /// strings and flat lists must have, as the lines of a file share one.
    ///
    /// Rules that fit no item at all are a wrong call, unless the items are answers that may be
    /// anything.
    pub fn set_items(&mut self, sample: Vec<Value>) -> Result<(), Message> {
        let has_text = sample.iter().any(|item| matches!(item, Value::String(_)));
        // A prompt has its own rules of reading, so it goes in as the puzzle of an empty answer.
        let are_prompts = self.has_puzzles && self.judge.policy().rules().extract;
        let item = |value| match are_prompts {
            true => (Value::String("".into()), Some(value)),
            false => (value, None),
        };
        let items = Vec::from_iter(sample.into_iter().map(item));
        let sample = self.judge.read_values(&items, Orders::default()).grids();
        let policy = self.judge.policy();
        let orders = Vec::from_iter(sample.iter().map(|grid| grid.as_ref()?.order()));
        let usual = usual_order(orders.iter().flatten().copied());
        self.orders.usual = policy.required_order().or(usual);

        let are_answers = self.orders.is_lenient || policy.rules().extract;
        let may_be_anything = are_answers && !self.has_puzzles;
        let may_be_words =
            has_text && sample.iter().flatten().any(|grid| self.judge.may_be_word(grid));
        let is_order_sure = orders.iter().all(|&order| order == usual) && !may_be_words;
        match usual {
            Some(order) if is_order_sure && !may_be_anything => self.judge.expect_order(order),
            _ => Ok(()),
        }
    }

    /// `regions` is one map for all grids, or else a list with a map for each.
    ///
    /// `whole` is all of it read as one map. If it is a list, `len` is its length and `map_at`
    /// reads one item.
    pub fn set_regions(
        &mut self,
        whole: Result<RegionMap, Message>,
        len: Option<usize>,
        map_at: impl FnMut(usize) -> Option<RegionMap>,
    ) -> Result<(), Message> {
        // The usual order decides. `["aabb"]` also reads as one map of order 1, and the rows of a
        // damaged map may pass for smaller maps.
        let usual = self.orders.usual;
        let fits = |map: &RegionMap| usual.is_none_or(|order| order == map.labels.len());
        let may_be_list = len == Some(self.count) && !whole.as_ref().is_ok_and(fits);
        let mut first_maps = (0..self.count.min(SAMPLE)).filter_map(map_at);
        self.has_map_for_each =
            may_be_list && (self.count == 0 || first_maps.any(|map| fits(&map)));
        if self.has_map_for_each { Ok(()) } else { self.share_map(whole?) }
    }

    /// The indexes of each piece, for so many threads.
    pub fn pieces(&self, threads: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let (count, len) = (self.count, self.piece_len(threads));
        (0..count).step_by(len).map(move |start| start..count.min(start + len))
    }

    fn share_map(&mut self, map: RegionMap) -> Result<(), Message> {
        self.judge = self.judge.with_map(map);
        // No grid of an array could be valid beside a map of another order.
        let order = self.orders.usual.filter(|_| self.is_array);
        order.map_or(Ok(()), |order| self.judge.expect_order(order))
    }

    fn piece_len(&self, threads: usize) -> usize {
        let policy = self.judge.policy();
        let most = if policy.searches() {
            PIECE_SEARCHES.min(self.count / PIECES_PER_THREAD / threads)
        } else if self.is_array {
            usize::MAX
        } else if policy.rules().extract {
            PIECE_REPLIES
        } else {
            PIECE_ITEMS
        };
        let order = self.orders.usual.unwrap_or(1);
        most.min(PIECE_CELLS / order / order).max(1)
    }
}

/// The commonest order. One of 4 or more comes first, since a word such as `fail` has 4 letters
/// by chance, and so passes for a grid of order 2.
pub fn usual_order(orders: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts: Vec<(usize, usize)> = Vec::new();
    for order in orders {
        match counts.iter_mut().find(|(own, _)| *own == order) {
            Some((_, count)) => *count += 1,
            None => counts.push((order, 1)),
        }
    }
    let rank = |&(order, count): &(usize, usize)| (order >= SMALLEST_EVIDENT_ORDER, count, order);
    counts.into_iter().max_by_key(rank).map(|(order, _)| order)
}
