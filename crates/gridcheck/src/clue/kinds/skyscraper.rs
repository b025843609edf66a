//! `skyscraper 3 r1c1-r1c5`: exactly 3 cells are greater than all before them.
//!
//! A height of 0 or less is an empty lot, and is not seen.

use crate::clue::definition::{Blanks, Clue, Kind, Layout};
use crate::clue::values::{Values, Verdict};
use crate::search::{Automaton, Board, Model, Outcome, Symbols, set};

pub(super) const KIND: Kind = Kind {
    name: "skyscraper",
    numbers: 1..=1,
    cells: 1..=Clue::MAX_CELLS,
    layout: Layout::List,
    judge,
    blanks: Blanks::Automaton,
    automaton,
    constrain,
};

fn judge(clue: &Clue, values: Values) -> Verdict {
    let Some(values) = values.full() else { return Ok(()) };
    let (mut seen, mut tallest) = (0, 0);
    for height in values {
        seen += i128::from(height > tallest);
        tallest = tallest.max(height);
    }
    match seen {
        _ if seen == clue.number() => Ok(()),
        1 => Err("1 is seen".into()),
        _ => Err(format!("{seen} are seen")),
    }
}

fn automaton(clue: &Clue, symbols: Symbols) -> Automaton {
    Automaton::new([clue.number(), 0], move |[unseen, tallest], cell| {
        *unseen -= i128::from(cell.value > *tallest);
        *tallest = cell.value.max(*tallest);
        let taller = (symbols.last() - *tallest).max(0);
        (0..=taller.min(cell.left as i128)).contains(unseen)
    })
}

fn constrain<'a>(clue: &'a Clue, cells: Vec<usize>, model: &mut Model<'a>) {
    // The quick pruner below takes the first cell to be seen, so it knows no empty lots.
    if model.symbols().first <= 0 {
        return model.follow(clue);
    }
    model.teach(clue);
    let most = cells.len().min(model.order());
    let Some(seen) = usize::try_from(clue.number()).ok().filter(|seen| (1..=most).contains(seen))
    else {
        return model.contradict();
    };
    let is_unit = cells.len() == model.order() && model.are_distinct(&cells);
    let line = Line { cells: cells.clone(), seen, is_unit };
    model.add(&cells, move |board| board.with_scratch(|board, table| line.prune(board, table)));
}

struct Line {
    cells: Vec<usize>,
    seen: usize,
    /// Whether the line holds each symbol exactly once.
    is_unit: bool,
}

impl Line {
    /// Row `i` of the table is for the cells up to `i`. Its column `k` has the heights that the
    /// tallest of them can have, if `k` of them are seen.
    fn prune(&self, board: &mut Board, table: &mut Vec<u64>) -> Outcome {
        table.clear();
        table.resize(self.cells.len() * (self.seen + 1), 0);
        board.charge(table.len() / 2);
        self.walk_forward(board, table);
        self.walk_back(board, table)
    }

    /// Fills the table with what can be reached from the first cell.
    fn walk_forward(&self, board: &Board, table: &mut [u64]) {
        let width = self.seen + 1;
        table[1] = board.get(self.cells[0]);
        for (index, &cell) in self.cells.iter().enumerate().skip(1) {
            let (before, row) = table[(index - 1) * width..].split_at_mut(width);
            let heights = board.get(cell);
            let (hiding, possible) = (self.hiding(heights), self.tallest_by(index, board));
            for count in 1..width {
                let rising = heights & set::above_lowest(before[count - 1]);
                row[count] = (before[count] & hiding | rising) & possible;
            }
        }
    }

    /// Cuts the table down to what leads to the right count, and the cells with it.
    fn walk_back(&self, board: &mut Board, table: &mut [u64]) -> Outcome {
        let width = self.seen + 1;
        table[(self.cells.len() - 1) * width..][..self.seen].fill(0);
        for (index, &cell) in self.cells.iter().enumerate().skip(1).rev() {
            let (before, row) = table[(index - 1) * width..].split_at_mut(width);
            let heights = board.get(cell);
            let (mut rising, mut hiding, mut below_next) = (0, 0, 0);
            for count in (1..width).rev() {
                let stays = row[count] & before[count] & self.hiding(heights);
                let rises = row[count] & heights & set::above_lowest(before[count - 1]);
                before[count] = stays | before[count] & below_next;
                below_next = set::below_highest(rises);
                (rising, hiding) = (rising | rises, hiding | stays);
            }
            let ties = if self.is_unit { 0 } else { hiding };
            board.keep(cell, rising | set::below_highest(hiding) | ties)?;
        }
        board.keep(self.cells[0], table[1])
    }

    /// The heights that can hide a cell with these candidates.
    fn hiding(&self, heights: u64) -> u64 {
        set::above_lowest(heights) | if self.is_unit { 0 } else { heights }
    }

    /// The heights that the tallest cell up to `index` can have. In a unit, it tops `index`
    /// others, and is no lower than any symbol that has no place further on.
    fn tallest_by(&self, index: usize, board: &Board) -> u64 {
        if !self.is_unit {
            return u64::MAX;
        }
        let placed = set::first(self.cells.len()) & !board.union(&self.cells[index + 1..]);
        u64::MAX << index & !set::below_highest(placed)
    }
}
