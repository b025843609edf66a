//! Cells as codes, which every reader yields and the library checks.

use std::ops::Range;

use gridcheck::Clue;

use super::number::integer;
use crate::text;

/// [`BLANK`], a symbol's place among the symbols counted from 1, or [`WORD`].
pub type Code = u16;

pub const BLANK: Code = 0;
/// A cell that is no symbol at any order. Its text is kept beside the codes.
pub const WORD: Code = Code::MAX;

/// Many short strings in one allocation.
#[derive(Clone, Debug, Default)]
pub struct Words {
    text: String,
    ends: Vec<usize>,
}

impl Words {
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len());
    }

    /// Adds the bytes of a field, as the parsers would give its text.
    #[inline]
    pub(crate) fn push_field(&mut self, bytes: &[u8]) {
        self.push(text::trim(&text::decode(bytes)));
    }

    pub fn push_displayed(&mut self, word: impl std::fmt::Display) {
        _ = std::fmt::Write::write_fmt(&mut self.text, format_args!("{word}"));
        self.ends.push(self.text.len());
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[self.start(index)..self.ends[index]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            self.text.truncate(self.start(len));
            self.ends.truncate(len);
        }
    }

    #[inline]
    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before])
    }
}

/// Cells in reading order. The k-th [`WORD`] among the codes has the k-th of the words.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub codes: Vec<Code>,
    pub words: Words,
    /// The places of the blanks that were not written as 0. Beside them, a 0 may be a symbol.
    pub gaps: Vec<u32>,
}

/// A position in [`Cells`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub codes: usize,
    pub words: usize,
}

impl Cells {
    /// Cells with no [`WORD`] among them.
    pub fn from_codes(codes: impl Into<Vec<Code>>) -> Self {
        Self { codes: codes.into(), ..Self::default() }
    }

    /// Adds a cell that was written as `text`.
    #[inline]
    pub fn push(&mut self, code: Code, text: &str) {
        match code {
            WORD => self.words.push(text),
            BLANK if integer(text) != Some(0) => self.gaps.push(self.codes.len() as u32),
            _ => {}
        }
        self.codes.push(code);
    }

    /// Adds a cell that has no value.
    #[inline]
    pub fn push_blank(&mut self) {
        self.push(BLANK, "");
    }

    /// Notes that no blank from this place on was written as 0, and counts those blanks.
    pub(crate) fn note_gaps(&mut self, start: usize) -> usize {
        let before = self.gaps.len();
        let blanks = (start..self.codes.len()).filter(|&place| self.codes[place] == BLANK);
        self.gaps.extend(blanks.map(|place| place as u32));
        self.gaps.len() - before
    }

    #[inline]
    fn gaps_in(&self, places: Range<usize>) -> &[u32] {
        let index = |place: usize| self.gaps.partition_point(|&gap| (gap as usize) < place);
        &self.gaps[index(places.start)..index(places.end)]
    }

    /// Whether some blanks at these places were written as 0, and some in another way.
    #[inline]
    pub fn mixes_blanks(&self, places: Range<usize>) -> bool {
        let gaps = self.gaps_in(places.clone()).len();
        gaps > 0 && self.codes[places].iter().filter(|&&code| code == BLANK).count() > gaps
    }

    /// The same cells, in which a 0 is a wrong symbol and no blank.
    pub fn with_zeros_as_words(&self) -> Self {
        let (mut cells, mut words) = (Self::default(), self.words.iter());
        for (place, &code) in self.codes.iter().enumerate() {
            match code {
                WORD => cells.push(WORD, words.next().unwrap_or_default()),
                BLANK if self.gaps_in(place..place + 1).is_empty() => cells.push(WORD, "0"),
                _ => cells.push(code, ""),
            }
        }
        cells
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { codes: self.codes.len(), words: self.words.len() }
    }

    #[inline]
    pub fn truncate(&mut self, mark: Mark) {
        self.codes.truncate(mark.codes);
        self.words.truncate(mark.words);
        while self.gaps.pop_if(|gap| *gap as usize >= mark.codes).is_some() {}
    }

    #[inline]
    pub fn clear(&mut self) {
        self.truncate(Mark::default());
    }

    #[inline]
    pub fn extend(&mut self, other: &Self, start: Mark, end: Mark) {
        let moved = |&gap: &u32| (gap as usize - start.codes + self.codes.len()) as u32;
        self.gaps.extend(other.gaps_in(start.codes..end.codes).iter().map(moved));
        self.codes.extend_from_slice(&other.codes[start.codes..end.codes]);
        for index in start.words..end.words {
            self.words.push(other.words.get(index));
        }
    }

    pub fn blanks(&self) -> usize {
        self.codes.iter().filter(|&&code| code == BLANK).count()
    }

    /// The number of different things in the cells, blanks aside.
    pub fn distinct(&self) -> usize {
        let mut codes: Vec<Code> =
            self.codes.iter().copied().filter(|&code| code != BLANK && code != WORD).collect();
        let mut words: Vec<&str> = self.words.iter().collect();
        codes.sort_unstable();
        codes.dedup();
        words.sort_unstable();
        words.dedup();
        codes.len() + words.len()
    }

    #[inline]
    pub fn append(&mut self, other: &Self) {
        self.extend(other, Mark::default(), other.mark());
    }
}

/// Rows of cells as they were read, square or not.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub cells: Cells,
    pub widths: Vec<usize>,
    pub places: Option<Box<Places>>,
}

/// What the source says of a grid beside its cells, such as what it calls the rows and columns.
#[derive(Clone, Debug, Default)]
pub struct Places {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// The labels that stand beside its rows, and above its columns. Either may be empty.
    pub labels: [Vec<String>; 2],
    /// A column and a row together make a cell's address, such as `B3`.
    pub are_addresses: bool,
    /// The source does not say whether its rows are the grid's rows or its columns.
    pub may_be_transposed: bool,
    /// The row and column of each cell that a long table gives again, and the line where it does.
    pub repeated: Vec<((usize, usize), u64)>,
    /// It is a grid of blanks in a prompt, which is a puzzle only if it has clues.
    pub needs_clues: bool,
    /// The signs of a drawn futoshiki, or the rest of a sentence about one that cannot be placed.
    pub signs: Option<Result<Vec<Clue>, String>>,
}

impl Grid {
    pub fn new(cells: Cells, widths: Vec<usize>) -> Self {
        Self { cells, widths, places: None }
    }

    pub fn square(cells: Cells, order: usize) -> Self {
        Self::new(cells, vec![order; order])
    }

    /// The length of the rows, if all have the same and it is at least 1.
    pub fn width(&self) -> Option<usize> {
        let first = *self.widths.first()?;
        (first > 0 && self.widths.iter().all(|&width| width == first)).then_some(first)
    }

    /// N, if there are N rows of N cells and N is at least 1.
    #[inline]
    pub fn order(&self) -> Option<usize> {
        let rows = self.widths.len();
        (rows > 0 && self.widths.iter().all(|&width| width == rows)).then_some(rows)
    }

    pub fn signs(&self) -> Option<&Result<Vec<Clue>, String>> {
        self.places.as_ref()?.signs.as_ref()
    }

    pub fn push_row(&mut self, row: &Cells) {
        self.cells.append(row);
        self.widths.push(row.codes.len());
    }

    pub fn rows(&self) -> impl Iterator<Item = Cells> {
        let mut start = Mark::default();
        self.widths.iter().map(move |&width| {
            let codes = &self.cells.codes[start.codes..start.codes + width];
            let words = codes.iter().filter(|&&code| code == WORD).count();
            let end = Mark { codes: start.codes + width, words: start.words + words };
            let mut row = Cells::default();
            row.extend(&self.cells, std::mem::replace(&mut start, end), end);
            row
        })
    }
}

/// N, if `count` is N² and N is at least 1.
pub fn square_root(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&root| root > 0 && root * root == count)
}

/// The value that occurs most often; of several, the greatest.
pub fn commonest<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    // Nearly always all are alike, and then none need be held.
    let first = values.next()?;
    let mut alike = 1;
    let Some(other) = values.find(|&value| {
        alike += usize::from(value == first);
        value != first
    }) else {
        return Some(first);
    };
    let mut values = Vec::from_iter(std::iter::repeat_n(first, alike).chain([other]).chain(values));
    values.sort_unstable();
    values.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
