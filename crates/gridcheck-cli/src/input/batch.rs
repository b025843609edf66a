//! What the readers yield: records in input order, and the lines that they passed over.

use gridcheck_common::{Alphabet, Case, Cells, Code, Grid};

use super::passed::Passed;

/// The largest code that a plain grid may hold, and so its largest order.
pub const MAX_PLAIN: usize = u8::MAX as usize;

/// One or more records in a row.
#[derive(Debug)]
pub enum Part {
    /// Square grids of one order, as bytes that the kernels take as they are.
    Plain(Run),
    /// Any other grid.
    Case(Box<Case>),
    Error(String),
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub order: usize,
    pub count: usize,
    cells: usize,
    givens: Option<usize>,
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
    /// For each record, its line less `line_base`; 0 where there are no lines.
    pub lines: Vec<u64>,
    pub line_base: u64,
    pub passed: Vec<(u64, Passed)>,
    /// Why the source cannot be read past these records.
    pub failure: Option<String>,
    cells: Arena,
    givens: Arena,
}

/// Where a reader writes plain grids, before [`Batch::claim`].
pub struct Room<'a> {
    pub cells: &'a mut [u8],
    pub givens: &'a mut [u8],
    pub lines: &'a mut Vec<u64>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.parts.clear();
        self.lines.clear();
        self.passed.clear();
        (self.line_base, self.failure, self.cells.len, self.givens.len) = (0, None, 0, 0);
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn line(&self, record: usize) -> Option<u64> {
        Some(self.lines[record]).filter(|&line| line > 0).map(|line| line + self.line_base)
    }

    pub fn push_error(&mut self, line: u64, message: impl Into<String>) {
        self.lines.push(line);
        self.parts.push(Part::Error(message.into()));
    }

    /// Adds a grid. The arguments are left in any state, so that their memory can be used again.
    pub fn push_grid(
        &mut self,
        line: u64,
        grid: &mut Grid,
        givens: Option<&mut Grid>,
        alphabet: &Alphabet,
    ) {
        let givens_fit =
            |&order: &usize| givens.as_ref().is_none_or(|givens| givens.order() == Some(order));
        if let Some(order) = grid.order().filter(givens_fit).filter(|_| alphabet.suits_batches())
            && self.push_plain(
                line,
                order,
                &grid.cells.codes,
                givens.as_ref().map(|givens| &givens.cells.codes[..]),
            )
        {
            return;
        }
        let case = Case::new(std::mem::take(grid), givens.map(std::mem::take), alphabet);
        self.lines.push(line);
        self.parts.push(Part::Case(Box::new(case)));
    }

    /// Adds a square of codes from an alphabet that suits batches. False if they do not fit bytes.
    #[inline]
    pub fn push_plain(
        &mut self,
        line: u64,
        order: usize,
        codes: &[Code],
        givens: Option<&[Code]>,
    ) -> bool {
        if order > MAX_PLAIN {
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

    #[inline]
    pub fn room(&mut self, cells: usize, has_givens: bool) -> Room<'_> {
        let givens = self.givens.spare(if has_givens { cells } else { 0 });
        Room { cells: self.cells.spare(cells), givens, lines: &mut self.lines }
    }

    /// Adds the first `count` grids that were written to the [`Room`], with their lines.
    #[inline]
    pub fn claim(&mut self, order: usize, count: usize, has_givens: bool) {
        match self.parts.last_mut() {
            _ if count == 0 => {}
            Some(Part::Plain(run)) if (run.order, run.givens.is_some()) == (order, has_givens) => {
                run.count += count;
            }
            _ => {
                let givens = has_givens.then_some(self.givens.len);
                self.parts.push(Part::Plain(Run { order, count, cells: self.cells.len, givens }));
            }
        }
        self.cells.len += count * order * order;
        self.givens.len += if has_givens { count * order * order } else { 0 };
    }

    /// The cells of a run's grids, and of their puzzles.
    pub fn bytes(&self, run: Run) -> (&[u8], Option<&[u8]>) {
        let len = run.count * run.order * run.order;
        let givens = run.givens.map(|start| &self.givens.bytes[start..][..len]);
        (&self.cells.bytes[run.cells..][..len], givens)
    }

    /// A run of one grid, in the general form.
    pub fn case(&self, run: Run, alphabet: &Alphabet) -> Case {
        let (cells, givens) = self.bytes(run);
        Case::new(widen(cells, run.order), givens.map(|givens| widen(givens, run.order)), alphabet)
    }

    /// Each record, with a run of one for a plain grid.
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        self.parts.iter().flat_map(|part| (0..part.len()).map(|index| part.record(index)))
    }
}

#[derive(Clone, Copy)]
pub enum Record<'a> {
    Plain(Run),
    Case(&'a Case),
    Error(&'a str),
}

impl Part {
    pub fn len(&self) -> usize {
        if let Self::Plain(run) = self { run.count } else { 1 }
    }

    #[inline]
    pub fn record(&self, index: usize) -> Record<'_> {
        match self {
            Self::Plain(run) => {
                let skip = index * run.order * run.order;
                let givens = run.givens.map(|start| start + skip);
                Record::Plain(Run { order: run.order, count: 1, cells: run.cells + skip, givens })
            }
            Self::Case(case) => Record::Case(case),
            Self::Error(message) => Record::Error(message),
        }
    }
}

impl Record<'_> {
    pub fn order(self) -> Option<usize> {
        match self {
            Self::Plain(run) => Some(run.order),
            Self::Case(case) => case.grid.order(),
            Self::Error(_) => None,
        }
    }
}

/// Copies codes to bytes. False if one is too large to be plain.
#[inline]
fn narrow(codes: &[Code], bytes: &mut [u8]) -> bool {
    let mut all = 0;
    for (byte, &code) in bytes.iter_mut().zip(codes) {
        *byte = code as u8;
        all |= code;
    }
    all <= u8::MAX.into()
}

pub fn widen(bytes: &[u8], order: usize) -> Grid {
    let codes = bytes.iter().map(|&byte| byte.into()).collect();
    Grid::square(Cells { codes, ..Cells::default() }, order)
}
