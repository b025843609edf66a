//! Ranks the labels of one grid and its puzzle, for `--symbols any`.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;

use gridcheck_read::missing::is_error_value;
use gridcheck_read::number::canonical;
use gridcheck_read::{BLANK, Cells, Code, WORD};

/// Makes the `order` commonest labels the symbols, and returns them by rank. Any others
/// become words, and so does a spreadsheet's error value.
pub fn rank(order: usize, grids: &mut [&mut Cells]) -> Vec<String> {
    // Each label, in order of first appearance, with its count.
    let mut labels: Vec<(String, usize)> = Vec::new();
    let mut letters = [None; 128];
    let mut words: HashMap<Cow<str>, usize> = HashMap::new();
    let mut indexes: Vec<Vec<u32>> = Vec::new();
    for cells in grids.iter() {
        let mut texts = cells.words.iter();
        let index_of = |&code: &Code| {
            let mut add = |label: String| {
                labels.push((label, 0));
                labels.len() - 1
            };
            let index = match code {
                BLANK => return u32::MAX,
                WORD => {
                    let text = texts.next().unwrap_or_default();
                    *words.entry(canonical(text)).or_insert_with(|| add(text.into()))
                }
                letter => *letters[usize::from(letter) % 128]
                    .get_or_insert_with(|| add(char::from(letter as u8).into())),
            };
            labels[index].1 += 1;
            index as u32
        };
        indexes.push(cells.codes.iter().map(index_of).collect());
    }
    let is_label = |&index: &usize| !is_error_value(&labels[index].0);
    let mut symbols: Vec<usize> = (0..labels.len()).filter(is_label).collect();
    symbols.sort_by_key(|&index| Reverse(labels[index].1));
    symbols.truncate(order);
    symbols.sort_unstable();
    let mut codes = vec![WORD; labels.len()];
    symbols.iter().zip(1..).for_each(|(&index, code)| codes[index] = code);
    for (cells, indexes) in grids.iter_mut().zip(indexes) {
        cells.clear();
        for index in indexes {
            match labels.get(index as usize) {
                Some((label, _)) => cells.push(codes[index as usize], label),
                None => cells.codes.push(BLANK),
            }
        }
    }
    symbols.into_iter().map(|index| std::mem::take(&mut labels[index].0)).collect()
}

/// Ranks labels of one ASCII character in place, in each grid together with its puzzle.
///
/// Labels past the N-th get a code past N. That is enough for a verdict, though not for a report.
pub fn rank_letters(order: usize, cells: &mut [u8], givens: &mut [u8]) {
    let mut puzzles = givens.chunks_mut(order * order);
    for grid in cells.chunks_mut(order * order) {
        let (mut ranks, mut count) = ([0; 256], 0);
        for code in grid.iter_mut().chain(puzzles.next().unwrap_or_default()) {
            let rank = &mut ranks[usize::from(*code)];
            if *rank == 0 && *code != 0 {
                count += 1;
                *rank = count;
            }
            *code = *rank;
        }
    }
}
