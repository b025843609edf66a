//! Stacks the rows of a text into grids, whole or damaged.

use super::rows::{Gap, Row};
use crate::cell::{Alphabet, BLANK, Cells, Grid, Mark, commonest, square_root};
use crate::evidence::grids::{SHORTEST_DAMAGED_GRID, SMALLEST_EVIDENT_ORDER};
use crate::limits::{MAX_ORDER, MAX_PACKED_ORDER};

pub struct GridBuilder<'a, F> {
    alphabet: &'a Alphabet,
    order: Option<usize>,
    /// The order of the last whole grid, which says what a full row is where no order is given.
    last_order: Option<usize>,
    /// The rows before the last empty line, while they are too few for a grid.
    bands: Vec<Row>,
    /// The rows since then.
    block: Vec<Row>,
    found: F,
}

impl<'a, F: FnMut(Grid)> GridBuilder<'a, F> {
    pub fn new(order: Option<usize>, alphabet: &'a Alphabet, found: F) -> Self {
        Self { alphabet, order, last_order: None, bands: Vec::new(), block: Vec::new(), found }
    }

    pub fn push(&mut self, row: Row) {
        match row.gap {
            Gap::End => self.finish(),
            Gap::Space => self.end_block(),
            Gap::Frame | Gap::None => {}
        }
        if let Some(grid) = self.flat_grid(&row) {
            self.finish();
            return self.report(grid);
        }
        let (len, width) = (
            row.cells.codes.len(),
            self.block.last().or(self.bands.last()).map(|row| row.cells.codes.len()),
        );
        let is_short = len < width.or(self.order).unwrap_or(2);
        let is_in_sentence = !row.is_joined && (row.is_after_prose || row.is_before_prose);
        if is_in_sentence && is_short && row.is_after_prose && self.order.is_some()
            || len == 1 && (is_in_sentence || width.is_none())
        {
            return;
        }
        if is_in_sentence && (row.is_after_prose || is_short) {
            self.finish();
        }
        // More rows than the limit are as wrong as one too many.
        if self.block.len() <= MAX_ORDER {
            self.block.push(row);
        }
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
    }

    pub fn finish(&mut self) {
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
        if rows.len() > width && rows.first().is_some_and(is_stray) {
            rows.remove(0);
        }
        if self.is_grid(&rows) {
            let grid = self.without_labels(rows);
            self.report(grid);
        }
    }

    fn report(&mut self, grid: Grid) {
        self.last_order = grid.order().or(self.last_order);
        (self.found)(grid);
    }

    /// Whether rows are a grid, if only a damaged one. Less than one full row is none.
    fn is_grid(&self, rows: &[Row]) -> bool {
        let widest = rows.iter().map(|row| row.cells.codes.len()).max().unwrap_or(0);
        let is_in_sentence =
            |row: &Row| row.is_before_prose || row.is_after_prose && !row.is_announced;
        match (rows, self.order, self.last_order) {
            ([], ..) | ([_], None, None) => false,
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

    /// Drops a header and row labels that count, and the empty header of a Markdown table.
    fn without_labels(&self, rows: Vec<Row>) -> Grid {
        let counts = |texts: &mut dyn Iterator<Item = u16>| {
            let codes: Vec<u16> = texts.collect();
            codes.len() > 1
                && (0..2).any(|first| {
                    codes
                        .iter()
                        .zip(first..)
                        .all(|(&code, number)| code == self.alphabet.code(&u32::to_string(&number)))
                })
        };
        let width = usual_width(&rows);
        let top = &rows[0].cells;
        let has_labels_from = |start: usize| {
            let down = &mut rows[start..].iter().map(|row| row.cells.codes[0]);
            rows.len() - start + 1 == width && counts(down)
        };
        let corner = usize::from(top.codes.len() == width && top.codes[0] == BLANK);
        let has_both = top.codes.len() - corner + 1 == width
            && counts(&mut top.codes[corner..].iter().copied())
            && has_labels_from(1);
        let has_only_header = rows.len() == width + 1
            && (rows[1].gap == Gap::Frame && rows[2..].iter().any(|row| row.gap == Gap::None))
            && (top.blanks() == top.codes.len() || counts(&mut top.codes.iter().copied()));
        let has_labels = has_both || self.order == Some(rows.len()) && has_labels_from(0);

        let (mut grid, height) =
            (Grid::default(), rows.len() - usize::from(has_both || has_only_header));
        for Row { cells, may_end_in_blank, .. } in &rows[rows.len() - height..] {
            let mut row = Cells::default();
            row.extend(cells, Mark { codes: usize::from(has_labels), words: 0 }, cells.mark());
            if *may_end_in_blank && row.codes.len() + 1 == height {
                row.codes.push(BLANK);
            }
            grid.push_row(&row);
        }
        grid
    }
}

fn usual_width(rows: &[Row]) -> usize {
    commonest(rows.iter().map(|row| row.cells.codes.len())).unwrap_or(0)
}
