//! What reading yields: grids and errors in input order, and what was skipped among them.

use std::sync::Arc;

use fearless_simd::Simd;

use crate::cell::{Alphabet, Cells, Code, Grid, Words};
use crate::grid::clues::Clues;
use crate::grid::fast::Translator;
use crate::grid::regions::RegionMap;
use crate::message::{Message, Skipped};

/// The largest code that a run may hold, and so its largest order.
pub const MAX_RUN_ORDER: usize = u8::MAX as usize;

/// One or more items in a row.
#[derive(Debug)]
pub enum Part {
    /// Square grids of one order, as bytes that the kernels take as they are.
    Run(Run),
    /// Any other grid.
    Pair(Pair),
    Error(Message),
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub order: usize,
    pub count: usize,
    cells: usize,
    givens: Option<usize>,
}

/// A grid, and its puzzle if it has one. Many answers may share a puzzle.
#[derive(Clone, Debug)]
pub struct Pair {
    pub grid: Arc<Grid>,
    pub givens: Option<Arc<Grid>>,
    /// Its own jigsaw regions.
    pub regions: Option<Arc<RegionMap>>,
    /// Its own clues, beside any signs in the grid or its puzzle.
    pub clues: Option<Clues>,
    /// The answer says that its puzzle has no solution, and so has no cells.
    pub claims_no_solution: bool,
}

impl Pair {
    pub fn new(grid: Arc<Grid>, givens: Option<Arc<Grid>>) -> Self {
        Self { grid, givens, regions: None, clues: None, claims_no_solution: false }
    }

    /// For an answer that says that its puzzle has no solution.
    pub(crate) fn of_claim(givens: Option<Arc<Grid>>) -> Self {
        Self { claims_no_solution: true, ..Self::new(Arc::default(), givens) }
    }
}

/// What gets one verdict.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    /// A run of one grid.
    Square(Run),
    Pair(&'a Pair),
    Error(&'a Message),
}

/// A byte buffer whose spare room can be written before it is claimed.
#[derive(Debug, Default)]
struct Arena {
    bytes: Vec<u8>,
    len: usize,
}

impl Arena {
    #[inline]
    fn spare(&mut self, room: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + room {
            self.bytes.resize(self.len + room, 0);
        }
        &mut self.bytes[self.len..self.len + room]
    }
}

/// Reused from chunk to chunk, so that clean records allocate nothing.
#[derive(Debug, Default)]
pub struct Batch {
    pub parts: Vec<Part>,
    /// For each item, its line less `line_base`; 0 where there are no lines.
    pub(crate) lines: Vec<u64>,
    /// Chunks are read side by side, so the lines before one are known only afterwards.
    pub line_base: u64,
    /// The last line of each item that takes up several, by item. A run of squares in rows has none.
    pub(crate) last_lines: Vec<(usize, u64)>,
    /// For each item in turn, its value of each field to group by.
    pub(crate) group_values: Words,
    /// For each item, the value by which it is paired, if the source has such a field.
    pub(crate) keys: Words,
    /// For each record of a long table, its line and its fields. They become grids at the source's end.
    pub(crate) plots: (Vec<u64>, Words),
    /// Of a caller's own values, the items that are errors because of their puzzles.
    pub unreadable_puzzles: Vec<usize>,
    pub skipped: Skipped,
    /// Why the source cannot be read past these items.
    pub failure: Option<Message>,
    cells: Arena,
    givens: Arena,
}

/// Where a fast path writes its grids, before [`Batch::claim`].
pub(crate) struct Room<'a> {
    pub cells: &'a mut [u8],
    pub givens: &'a mut [u8],
    pub lines: &'a mut Vec<u64>,
    pub keys: &'a mut Words,
}

impl Batch {
    pub fn clear(&mut self) {
        self.parts.clear();
        self.lines.clear();
        self.last_lines.clear();
        self.unreadable_puzzles.clear();
        self.group_values.truncate(0);
        self.keys.truncate(0);
        self.plots.0.clear();
        self.plots.1.truncate(0);
        (self.line_base, self.skipped, self.failure, self.cells.len, self.givens.len) =
            Default::default();
    }

    /// Takes over what another batch knows beside its items, for items that stand in for those.
    pub(crate) fn take_all_but_items(&mut self, other: &mut Self) {
        (self.line_base, self.failure) = (other.line_base, other.failure.take());
        self.skipped = std::mem::take(&mut other.skipped);
        std::mem::swap(&mut self.last_lines, &mut other.last_lines);
        std::mem::swap(&mut self.keys, &mut other.keys);
        std::mem::swap(&mut self.group_values, &mut other.group_values);
    }

    /// Makes room for so many squares at once, which is faster than one by one.
    pub fn reserve(&mut self, squares: usize, order: usize, has_givens: bool) {
        self.lines.reserve(squares);
        self.room(if order <= MAX_RUN_ORDER { squares * order * order } else { 0 }, has_givens);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    #[inline]
    pub fn line(&self, item: usize) -> Option<u64> {
        Some(self.lines[item]).filter(|&line| line > 0).map(|line| line + self.line_base)
    }

    /// An item's value of each field that the options group by.
    #[inline]
    pub fn group(&self, item: usize) -> impl Iterator<Item = &str> {
        let fields = self.group_values.len() / self.len();
        (0..fields).map(move |field| self.group_values.get(item * fields + field))
    }

    pub(crate) fn key(&self, item: usize) -> Option<&str> {
        (item < self.keys.len()).then(|| self.keys.get(item))
    }

    /// Notes where the last item ends.
    pub(crate) fn end_item_at(&mut self, line: u64) {
        // The record of a long table is no item.
        self.last_lines.extend(self.len().checked_sub(1).map(|item| (item, line)));
    }

    #[inline]
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.parts.iter().flat_map(|part| (0..part.count()).map(|index| part.item(index)))
    }

    /// The cells of a run's grids, and of their puzzles.
    #[inline]
    pub fn bytes(&self, run: Run) -> (&[u8], Option<&[u8]>) {
        let len = run.count * run.order * run.order;
        let givens = run.givens.map(|start| &self.givens.bytes[start..][..len]);
        (&self.cells.bytes[run.cells..][..len], givens)
    }

    /// An item in the general form, or why it has no grid.
    pub fn pair<'a>(&self, item: Item<'a>) -> Result<Pair, &'a Message> {
        match item {
            Item::Square(run) => {
                let widen = |bytes: &[u8]| {
                    let codes: Vec<Code> = bytes.iter().map(|&byte| byte.into()).collect();
                    Arc::new(Grid::square(Cells::from_codes(codes), run.order))
                };
                let (cells, givens) = self.bytes(run);
                Ok(Pair::new(widen(cells), givens.map(widen)))
            }
            Item::Pair(pair) => Ok(pair.clone()),
            Item::Error(message) => Err(message),
        }
    }

    pub fn push_error(&mut self, line: u64, message: impl Into<Message>) {
        self.lines.push(line);
        self.parts.push(Part::Error(message.into()));
    }

    pub fn push_grid(
        &mut self,
        line: u64,
        grid: Arc<Grid>,
        givens: Option<&Arc<Grid>>,
        alphabet: &Alphabet,
    ) {
        let suits_run = |&order: &usize| {
            // A run has only codes, so a grid that needs more than those stays out of it.
            let is_plain = |grid: &Arc<Grid>| {
                grid.order() == Some(order)
                    && grid.places.is_none()
                    && !alphabet.has_doubtful_zero(&grid.cells, order)
            };
            alphabet.suits_batches() && is_plain(&grid) && givens.is_none_or(is_plain)
        };
        let given_codes = givens.map(|givens| &givens.cells.codes[..]);
        let is_in_run = (grid.order().filter(suits_run))
            .is_some_and(|order| self.push_square(line, order, &grid.cells.codes, given_codes));
        if !is_in_run {
            self.push_pair(line, Pair::new(grid, givens.cloned()));
        }
    }

    /// Adds a copy of the item with this index in another batch, with its keys.
    #[inline]
    pub(crate) fn push_copy(&mut self, line: u64, other: &Self, index: usize, item: Item) {
        match item {
            Item::Square(run) => {
                let (cells, givens) = other.bytes(run);
                let room = self.room(cells.len(), givens.is_some());
                room.cells.copy_from_slice(cells);
                room.givens.copy_from_slice(givens.unwrap_or_default());
                room.lines.push(line);
                self.claim(run.order, 1, givens.is_some());
            }
            Item::Pair(pair) => self.push_pair(line, pair.clone()),
            Item::Error(why) => self.push_error(line, why.clone()),
        }
        if !other.group_values.is_empty() {
            other.group(index).for_each(|key| self.group_values.push(key));
        }
    }

    /// Adds a grid in the general form, even if it would suit a run.
    pub fn push_pair(&mut self, line: u64, pair: Pair) {
        self.lines.push(line);
        self.parts.push(Part::Pair(pair));
    }

    /// Adds a square of codes from an alphabet that suits batches. False if they do not fit bytes.
    #[inline]
    pub fn push_square(
        &mut self,
        line: u64,
        order: usize,
        codes: &[Code],
        givens: Option<&[Code]>,
    ) -> bool {
        if order > MAX_RUN_ORDER {
            return false;
        }
        let room = self.room(codes.len(), givens.is_some());
        let fits =
            narrow(codes, room.cells) && givens.is_none_or(|givens| narrow(givens, room.givens));
        if fits {
            room.lines.push(line);
            self.claim(order, 1, givens.is_some());
        }
        fits
    }

    /// Like [`Self::push_square`] for many squares without puzzles, one for each of the lines.
    pub(crate) fn push_squares(
        &mut self,
        lines: impl Iterator<Item = u64>,
        order: usize,
        codes: &[Code],
    ) -> bool {
        let fits = order <= MAX_RUN_ORDER && narrow(codes, self.cells.spare(codes.len()));
        if fits {
            self.lines.extend(lines);
            self.claim(order, codes.len() / (order * order), false);
        }
        fits
    }

    /// Adds packed grids to the batch, with no lines, up to the first that needs the general path.
    /// There is a puzzle for each, or there are none. Returns how many it took.
    #[inline(always)]
    pub(crate) fn push_packed<S: Simd>(
        &mut self,
        translator: &Translator,
        simd: S,
        order: usize,
        (answers, puzzles): (&[&[u8]], &[&[u8]]),
    ) -> usize {
        let (area, has_givens) = (order * order, !puzzles.is_empty());
        let room = self.room(answers.len() * area, has_givens);
        let mut count = 0;
        for (answer, cells) in answers.iter().zip(room.cells.chunks_exact_mut(area)) {
            if answer.len() != area || !translator.translate(simd, &answer[..area], cells) {
                break;
            }
            if let Some(puzzle) = puzzles.get(count) {
                let givens = &mut room.givens[count * area..][..area];
                if puzzle.len() != area || !translator.translate(simd, &puzzle[..area], givens) {
                    break;
                }
            }
            count += 1;
        }
        room.lines.resize(room.lines.len() + count, 0);
        self.claim(order, count, has_givens);
        count
    }

    #[inline]
    pub(crate) fn room(&mut self, cells: usize, has_givens: bool) -> Room<'_> {
        let givens = self.givens.spare(if has_givens { cells } else { 0 });
        Room {
            cells: self.cells.spare(cells),
            givens,
            lines: &mut self.lines,
            keys: &mut self.group_values,
        }
    }

    /// Adds the first `count` grids that were written to the [`Room`], with their lines.
    #[inline]
    pub(crate) fn claim(&mut self, order: usize, count: usize, has_givens: bool) {
        match self.parts.last_mut() {
            _ if count == 0 => {}
            Some(Part::Run(run)) if (run.order, run.givens.is_some()) == (order, has_givens) => {
                run.count += count;
            }
            _ => {
                let givens = has_givens.then_some(self.givens.len);
                self.parts.push(Part::Run(Run { order, count, cells: self.cells.len, givens }));
            }
        }
        self.cells.len += count * order * order;
        self.givens.len += if has_givens { count * order * order } else { 0 };
    }
}

impl Part {
    #[inline]
    pub fn count(&self) -> usize {
        if let Self::Run(run) = self { run.count } else { 1 }
    }

    #[inline]
    pub fn item(&self, index: usize) -> Item<'_> {
        match self {
            Self::Run(run) => {
                let skip = index * run.order * run.order;
                let givens = run.givens.map(|start| start + skip);
                Item::Square(Run { order: run.order, count: 1, cells: run.cells + skip, givens })
            }
            Self::Pair(pair) => Item::Pair(pair),
            Self::Error(message) => Item::Error(message),
        }
    }
}

impl Item<'_> {
    #[inline]
    pub fn order(self) -> Option<usize> {
        match self {
            Self::Square(run) => Some(run.order),
            Self::Pair(pair) => pair.grid.order(),
            Self::Error(_) => None,
        }
    }
}

/// Copies codes to bytes. False if one is too large.
#[inline]
pub(crate) fn narrow(codes: &[Code], bytes: &mut [u8]) -> bool {
    let mut all = 0;
    for (byte, &code) in bytes.iter_mut().zip(codes) {
        *byte = code as u8;
        all |= code;
    }
    all <= u8::MAX.into()
}
