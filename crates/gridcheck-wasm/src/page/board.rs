//! A grid that stands on the page as cells, so that there is no text to read.

use std::sync::Arc;

use gridcheck_read::text::trim;
use gridcheck_read::{Alphabet, Batch, Cells, Grid, Pair, Places};
use serde::Deserialize;
use tsify::Tsify;

/// A blank is empty text.
#[derive(Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Board {
    cells: Vec<Vec<String>>,
    /// The givens, once they are locked.
    puzzle: Option<Vec<Vec<String>>>,
    /// The labels beside the rows and above the columns. Either may be empty.
    labels: [Vec<String>; 2],
}

impl Board {
    pub fn into_batch(self, alphabet: &Alphabet) -> Batch {
        let places = Some(Places { labels: self.labels, ..Places::default() }.into());
        let answer = Arc::new(Grid { places, ..grid(&self.cells, alphabet) });
        let puzzle = self.puzzle.map(|rows| Arc::new(grid(&rows, alphabet)));
        let mut batch = Batch::default();
        batch.push_pair(0, Pair::new(answer, puzzle));
        batch
    }
}

fn grid(rows: &[Vec<String>], alphabet: &Alphabet) -> Grid {
    let mut cells = Cells::default();
    rows.iter().flatten().for_each(|text| alphabet.push_string(trim(text), &mut cells));
    Grid::new(cells, rows.iter().map(Vec::len).collect())
}
