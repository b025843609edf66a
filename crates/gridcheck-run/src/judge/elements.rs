//! Which element each row and column of a table stands for, where its labels are its symbols.

use gridcheck_read::{Alphabet, Grid};

/// For the rows and for the columns, the rank from 0 of the symbol that each stands for.
pub type Elements = [Vec<usize>; 2];

/// `None` where the labels are no symbols. An edge without such labels goes in the other's order.
pub fn elements(grid: &Grid, alphabet: &Alphabet) -> Result<Option<Elements>, String> {
    let Some((places, order)) = grid.places.as_ref().zip(grid.order()) else { return Ok(None) };
    let [rows, columns] = &places.labels;
    let (rows, columns) = (ranks(rows, order, alphabet)?, ranks(columns, order, alphabet)?);
    Ok(rows.clone().or(columns.clone()).zip(columns.or(rows)).map(Into::into))
}

fn ranks(
    labels: &[String],
    order: usize,
    alphabet: &Alphabet,
) -> Result<Option<Vec<usize>>, String> {
    let rank = |label: &String| {
        usize::from(alphabet.code(label)).checked_sub(1).filter(|&rank| rank < order)
    };
    let ranks = Vec::from_iter(labels.iter().filter_map(rank));
    let mut sorted = ranks.clone();
    sorted.sort_unstable();
    let counts_from = |first: usize| {
        labels.iter().zip(first..).all(|(label, number)| *label == number.to_string())
    };
    if labels.len() == order && sorted.into_iter().eq(0..order) {
        Ok(Some(ranks))
    } else if ranks.is_empty() || counts_from(0) || counts_from(1) {
        Ok(None)
    } else {
        Err("the labels along an edge of the table name some of its symbols, but not each once"
            .into())
    }
}
