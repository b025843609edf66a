//! Stacks the rows of a text into grids, whole or damaged.

use std::ops::Range;

use super::rows::{Gap, Row};
use super::square::Square;
use super::{steps, tables};
use crate::cell::missing::Lost;
use crate::cell::{Alphabet, BLANK, Cells, Code, Grid, Mark, WORD, commonest, square_root};
use crate::grid::evidence::{SHORTEST_DAMAGED_GRID, SMALLEST_EVIDENT_ORDER};
use crate::grid::lines::count_up;
use crate::grid::margins::Reading;
use crate::grid::signs;
use crate::grid::split::Tokens;
use crate::limits::{MAX_ORDER, MAX_PACKED_ORDER, MAX_TEXT_CELLS};

/// Is given each grid, with a byte of its first cell and one of its last.
pub type Found<'a> = &'a mut dyn FnMut(Grid, Range<usize>);

pub struct GridBuilder<'a> {
    text: &'a str,
    alphabet: &'a Alphabet,
    order: Option<usize>,
    /// The order of the last whole grid, which says what a full row is where no order is given.
    last_order: Option<usize>,
    /// The rows before the last empty line, while they are too few for a grid.
    bands: Vec<Row>,
    /// The rows since then.
    block: Vec<Row>,
    /// How many cells those have.
    block_cells: usize,
    /// Stands for the block, for as long as that is one whole square with no bands above it.
    square: Option<Square>,
    /// Every grid is a record, so what is doubtful is reported rather than passed over.
    takes_all: bool,
    found: Found<'a>,
}

impl<'a> GridBuilder<'a> {
    pub fn new(
        text: &'a str,
        order: Option<usize>,
        alphabet: &'a Alphabet,
        found: Found<'a>,
    ) -> Self {
        let (last_order, bands, block, block_cells, square, takes_all) = Default::default();
        Self {
            text,
            alphabet,
            order,
            last_order,
            bands,
            block,
            block_cells,
            square,
            takes_all,
            found,
        }
    }

    /// For a text in which every grid is a record, and whose first whole grid has this order.
    pub fn for_all(self, first_order: Option<usize>) -> Self {
        Self { last_order: first_order, takes_all: true, ..self }
    }

    /// The same as to push each of its rows.
    pub fn push_square(&mut self, square: Square, gap: Gap) {
        if gap == Gap::End {
            self.finish();
        }
        let is_alone = self.square.is_none() && self.block.is_empty() && self.bands.is_empty();
        if is_alone && self.last_order.is_none_or(|order| order <= square.order()) {
            self.square = Some(square);
        } else {
            self.push_rows(&square, gap);
        }
    }

    fn push_rows(&mut self, square: &Square, mut gap: Gap) {
        for (index, cells) in square.grid.rows().enumerate() {
            let (place, gap) = (square.place(index..index + 1), std::mem::take(&mut gap));
            self.push(Row { cells, place, gap, ..Row::default() });
        }
    }

    pub fn push(&mut self, row: Row) {
        if let Some(square) = self.square.take_if(|_| row.gap != Gap::End) {
            self.push_rows(&square, Gap::None);
        }
        match row.gap {
            Gap::End => self.finish(),
            Gap::Space => self.end_block(),
            Gap::Frame | Gap::None => {}
        }
        if let Some(grid) = self.flat_grid(&row) {
            self.finish();
            return self.report(grid, row.place);
        }
        let (len, width) = (
            row.cells.codes.len(),
            self.block.last().or(self.bands.last()).map(|row| row.cells.codes.len()),
        );
        let is_short = len < width.or(self.order).unwrap_or(2);
        let is_in_sentence = !row.is_joined && (row.is_after_prose || row.is_before_prose);
        let is_remark = is_in_sentence && is_short && row.is_after_prose && self.order.is_some();
        let is_lone_number = len == 1 && (is_in_sentence || width.is_none());
        if (is_remark || is_lone_number) && !row.is_in_literal {
            return;
        }
        if is_in_sentence && (row.is_after_prose || is_short) {
            self.finish();
        }
        self.hold(row);
    }

    fn hold(&mut self, mut row: Row) {
        // More rows than the limit are as wrong as one too many.
        if self.block.len() > MAX_ORDER || self.block_cells > MAX_TEXT_CELLS {
            return;
        }
        if self.block_cells + row.cells.codes.len() > MAX_TEXT_CELLS {
            row.cells.push(WORD, Lost::Length.text());
        }
        self.block_cells += row.cells.codes.len();
        self.block.push(row);
    }

    /// At an empty line, a block joins the bands above it only if that makes no more than a square.
    fn end_block(&mut self) {
        let width = usual_width(&self.block);
        if !self.block.is_empty()
            && (self.bands.len() + self.block.len() > width || usual_width(&self.bands) != width)
        {
            self.end_grid();
        }
        self.bands.append(&mut self.block);
        self.block_cells = 0;
    }

    pub fn finish(&mut self) {
        if let Some(square) = self.square.take() {
            let place = square.place(0..square.order());
            return self.report(square.grid, place);
        }
        self.end_block();
        self.end_grid();
    }

    fn end_grid(&mut self) {
        let mut rows = std::mem::take(&mut self.bands);
        let width = usual_width(&rows);
        // What stands in a sentence or alone above a whole grid is no part of it.
        let is_stray = |row: &Row| {
            row.is_after_prose && rows.get(1).is_some_and(|next| !next.is_joined)
                || row.cells.codes.len() == 1
        };
        if rows.len() > width
            && rows.first().is_some_and(|first| !first.is_in_literal && is_stray(first))
        {
            rows.remove(0);
        }
        if self.is_grid(&rows) {
            let place = rows[0].place.start..rows[rows.len() - 1].place.end;
            self.report(self.without_margins(rows), place);
        }
    }

    pub fn report(&mut self, mut grid: Grid, place: Range<usize>) {
        let cells =
            self.text.floor_char_boundary(place.start)..self.text.ceil_char_boundary(place.end + 1);
        let drawing = signs::drawing_around(self.text, cells, self.alphabet);
        signs::attach_from_text(drawing, &mut grid, self.alphabet);
        self.last_order = grid.order().or(self.last_order);
        (self.found)(grid, place);
    }

    /// Whether rows are a grid, if only a damaged one. Less than one full row is none.
    fn is_grid(&self, rows: &[Row]) -> bool {
        let widest = rows.iter().map(|row| row.cells.codes.len()).max().unwrap_or(0);
        let is_in_sentence =
            |row: &Row| row.is_before_prose || row.is_after_prose && !is_given_as_answer(row);
        let is_words = |row: &Row| row.cells.words.len() == row.cells.codes.len();
        match (rows, self.order, self.last_order) {
            // Such as `[[a, b], [c, d]]`, which shows a format.
            ([first, ..], ..)
                if first.is_in_literal && !self.alphabet.is_any() && rows.iter().all(is_words) =>
            {
                false
            }
            ([], ..) | ([_], None, None) => false,
            ([_, _, ..], None, _) if self.takes_all && rows.len() == widest => true,
            ([row], Some(order), _) | ([row], _, Some(order)) => {
                widest >= order && !is_in_sentence(row) || widest >= 2 * order && !row.is_packed
            }
            (_, None, None) => widest > 2 || rows.len() == 2 && widest == 2,
            // Smaller squares may be the boxes of the grid, written out to check them.
            (_, Some(order), _) => {
                widest >= order
                    || rows.len() >= widest
                        && widest * widest > order
                        && (widest > 3 || widest + 1 == order)
            }
            (_, _, Some(order)) => {
                widest >= order || rows.len() >= widest && widest * widest > order && widest > 2
            }
        }
    }

    /// The grid in one row, if that is a whole one or a good part of one.
    fn flat_grid(&self, row: &Row) -> Option<Grid> {
        let (cells, len) = (&row.cells, row.cells.codes.len());
        let fits = |order: usize| {
            let symbols = cells.codes.iter().filter(|&&code| usize::from(code) <= order).count();
            8 * symbols >= 7 * len || self.alphabet.fits(cells, order)
        };
        let is_in_sentence = row.is_after_prose || row.is_before_prose;
        // A date or an id has zeros, and is shorter than this. The last blank may be a full stop.
        let is_packed_part = |order: usize| {
            row.is_packed
                && fits(order)
                && (!cells.codes[..len - 1].contains(&BLANK) || len >= 2 * SHORTEST_DAMAGED_GRID)
        };
        let own_order = square_root(len).filter(|&side| {
            side >= SMALLEST_EVIDENT_ORDER
                && (fits(side) || row.is_packed && len > MAX_PACKED_ORDER)
        });
        let above = self.block.last().map(|above| above.cells.codes.len());
        let side = match (self.order, above.filter(|_| is_in_sentence).or(self.last_order)) {
            (Some(order), _) | (None, Some(order))
                if self.takes_all && above.is_none() && is_damaged_record(row, order) =>
            {
                order
            }
            (Some(order), _)
                if len > order + 1
                    && len + order >= order * order
                    && (!is_in_sentence
                        || !row.is_packed
                        || fits(order)
                        || len > MAX_PACKED_ORDER
                        || row.is_announced) =>
            {
                order
            }
            (Some(order), _)
                if len > order + usize::from(!is_in_sentence) && is_packed_part(order) =>
            {
                order
            }
            (Some(_), _) => return None,
            (None, _) if own_order.is_some() && above != Some(len) => own_order?,
            (None, Some(order))
                if len > order + 1
                    && len >= SHORTEST_DAMAGED_GRID
                    && is_packed_part(order)
                    && is_in_sentence =>
            {
                order
            }
            (None, _) if row.is_packed && len > MAX_PACKED_ORDER => len.isqrt(),
            (None, _) => return None,
        };
        let mut widths = vec![side; len / side];
        widths.extend(Some(len % side).filter(|&rest| rest > 0));
        Some(Grid::new(cells.clone(), widths))
    }

    fn without_margins(&self, rows: Vec<Row>) -> Grid {
        let is_literal = rows[0].is_bracketed || rows[0].is_in_literal;
        let reading = if is_literal { Reading::default() } else { self.reading(&rows) };
        let rows = &rows[usize::from(reading.header)..];
        let mut grid = Grid::default();
        for Row { cells, may_end_in_blank, .. } in rows {
            let label = &cells.codes[..usize::from(reading.row_labels)];
            let start = Mark { codes: label.len(), words: usize::from(label == [WORD]) };
            let mut row = Cells::default();
            row.extend(cells, start, cells.mark());
            if *may_end_in_blank && row.codes.len() + 1 == rows.len() {
                row.push_blank();
            }
            grid.push_row(&row);
        }
        grid
    }

    fn reading(&self, rows: &[Row]) -> Reading {
        let (width, top) = (usual_width(rows), &rows[0]);
        let is_plain_square = rows.len() == width
            && top.cells.codes.len() == width
            && !top.starts_empty
            && top.cells.words.is_empty();
        if is_plain_square || rows.len() > MAX_PACKED_ORDER + 1 {
            return Reading::default();
        }
        let texts = Vec::from_iter(rows.iter().map(|row| self.texts(row)));
        // Markdown rules off a header, which may be empty. Other frames part all the rows.
        let is_ruled = rows.len() == width + 1
            && rows[1].gap == Gap::Frame
            && rows[2..].iter().any(|row| row.gap == Gap::None);
        let top_texts = Vec::from_iter(texts[0].iter().map(|text| &**text));
        if is_ruled && (top.cells.blanks() == top.cells.codes.len() || count_up(&top_texts)) {
            return Reading { header: true, ..Reading::default() };
        }
        let (reading, _) = tables::choose(&texts, width, self.order, self.alphabet);
        if reading.title { Reading::default() } else { reading }
    }

    /// How the cells of a row were written, as far as labels go.
    fn texts(&self, row: &Row) -> Tokens<'static> {
        let mut words = row.cells.words.iter();
        let text = |(place, &code): (usize, &Code)| match code {
            WORD => words.next().unwrap_or_default().to_owned().into(),
            BLANK if place == 0 && row.starts_empty => "".into(),
            BLANK if row.cells.gaps.binary_search(&(place as u32)).is_err() => "0".into(),
            _ => self.alphabet.text(code).into(),
        };
        row.cells.codes.iter().enumerate().map(text).collect()
    }
}

/// Whether packed text has a grid's length, whatever it holds, or is a grid's start in a sentence.
fn is_damaged_record(row: &Row, order: usize) -> bool {
    let (codes, area) = (&row.cells.codes, order * order);
    let is_start = || {
        let are_symbols = codes.iter().all(|&code| (1..=order).contains(&code.into()));
        row.is_after_prose && (order + 2..area).contains(&codes.len()) && are_symbols
    };
    row.is_packed
        && order >= SMALLEST_EVIDENT_ORDER
        && (codes.len() == area && row.is_after_prose || is_start())
}

/// "The answer is 4 2 1 3" is cut short, but "the answer has 1, 2, 3, 4" lists the symbols.
fn is_given_as_answer(row: &Row) -> bool {
    row.is_announced
        && !row.cells.codes.iter().map(|&code| usize::from(code)).eq(1..=row.cells.codes.len())
}

fn usual_width(rows: &[Row]) -> usize {
    steps::add(rows.len());
    commonest(rows.iter().map(|row| row.cells.codes.len())).unwrap_or(0)
}
