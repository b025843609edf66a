//! Finds the grids in a text: the answer, all of them, or whether there is one.

use std::ops::Range;

use super::grids::Grids;
use super::lines::{self, Path};
use super::region::Framing;
use super::{prose, region};
use crate::cell::{Alphabet, Grid};
use crate::grid::evidence::SMALLEST_EVIDENT_ORDER;
use crate::grid::line::vocabulary::Vocabulary;
use crate::text::LINE_SEPARATOR;

/// The last grid where the answer should be, whole or not. It has no rows if there is none.
pub fn answer(reply: &str, framing: Framing, order: Option<usize>, alphabet: &Alphabet) -> Grid {
    last_grid(&region::final_words(reply, framing, alphabet), order, alphabet).unwrap_or_default()
}

/// Reads the text part by part from its end, since a long reply nearly always ends in its grid.
fn last_grid(mut text: &str, order: Option<usize>, alphabet: &Alphabet) -> Option<Grid> {
    // Earlier grids tell an order that is not given.
    let has_parts = order.is_some();
    let mut last = None;
    while last.is_none() && !text.is_empty() {
        let start = if has_parts { last_part(text, Vocabulary { alphabet, order }) } else { 0 };
        each_grid(&text[start..], order, alphabet, |grid| last = Some(grid));
        text = &text[..start];
    }
    last
}

/// Where the last part starts. No grid, list or table goes on past an empty line and then prose.
fn last_part(text: &str, vocabulary: Vocabulary) -> usize {
    let starts = memchr::memrchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
    let mut paragraphs = starts.filter(|&start| text[..start].ends_with("\n\n"));
    paragraphs.find(|&start| prose::line(&text[start..], vocabulary).is_some()).unwrap_or(0)
}

/// Every grid in a text, whole or not, with where its first line starts and where its last one does.
pub fn all(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
    mut found: impl FnMut(Grid, Range<usize>),
) {
    // A first grid that is cut to one row is known only by the order of the later ones.
    let mut first_order = None;
    each_grid(text, order, alphabet, |grid| first_order = first_order.or(grid.order()));
    let vocabulary = Vocabulary { alphabet, order };
    lines::read(
        text,
        vocabulary,
        Grids::new(vocabulary, &mut found).for_all(first_order),
        Path::Fast,
    );
}

/// What a whole text holds, thinking included.
pub struct Survey {
    pub grids: u64,
    pub words: usize,
}

pub fn survey(text: &str, order: Option<usize>, alphabet: &Alphabet) -> Survey {
    let mut grids = 0;
    let (vocabulary, count) = (Vocabulary { alphabet, order }, &mut |_, _| grids += 1);
    let words = lines::read(text, vocabulary, Grids::new(vocabulary, count), Path::General);
    Survey { grids, words }
}

/// Whether a whole grid stands anywhere in the text, among grids of about this order.
pub fn holds_grid(text: &str, order: usize, alphabet: &Alphabet) -> bool {
    // Ids and dates have no rows, and reading each as free text would take long.
    let has_rows = text.contains(['\n', '\r', ']', '}', ')', ';', '/', '\\', LINE_SEPARATOR]);
    let small = Some(order).filter(|&order| order < SMALLEST_EVIDENT_ORDER);
    let digits = text.as_bytes().split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    let is_packed = || digits.map(<[u8]>::len).max() >= Some(SMALLEST_EVIDENT_ORDER.pow(2));
    let mut has_grid = false;
    if has_rows || small.is_some() || text.contains(' ') && is_packed() {
        each_grid(text, small, alphabet, |grid| {
            // A score such as 12/21 has the shape of a grid of order 2.
            let side = grid.order().filter(|&side| side > 2 || side == order);
            has_grid |= side.is_some() && grid.cells.blanks() < grid.cells.codes.len();
        });
    }
    has_grid
}

/// Whether text that is no grid itself has a whole one in it, beside words.
pub fn holds_grid_among_text(text: &str, alphabet: &Alphabet) -> bool {
    let mut has_square = false;
    let words = each_grid(text, None, alphabet, |grid| {
        has_square |= grid.order().is_some_and(|order| alphabet.fits(&grid.cells, order))
    });
    has_square && (words > 0 || region::has_tags(text))
}

/// Whether the text has one grid, and that is whole.
pub fn holds_one_grid(text: &str, alphabet: &Alphabet) -> bool {
    let mut are_whole = Vec::new();
    each_grid(text, None, alphabet, |grid| {
        are_whole.push(grid.order().is_some_and(|order| alphabet.fits(&grid.cells, order)))
    });
    are_whole == [true]
}

/// Returns 0 unless there are words around the grids.
pub(super) fn each_grid(
    text: &str,
    order: Option<usize>,
    alphabet: &Alphabet,
    mut found: impl FnMut(Grid),
) -> usize {
    let (vocabulary, found) = (Vocabulary { alphabet, order }, &mut |grid, _| found(grid));
    lines::read(text, vocabulary, Grids::new(vocabulary, found), Path::Fast)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARES: [&str; 4] = [
        "1 2 3 4\n2 1 4 3\n3 4 1 2\n4 3 2 1",
        "1 _ 0 4 \r\n. 1 4 3  \r\n3 4 1 9\r\n4 3 2 _",
        "1 2 3 4 5\n2 3 4 5 1\n3 4 5 1 2\n4 5 1 2 3\n5 1 2 3 4",
        "1 2 3 4\n2 1 4 3",
    ];
    const PIECES: &str = "\n|\n|\n|\n\n| | |,|.|:|[|]|(|```|1|1 2|1-4|x|X|_|-|=|>|^|\\n|é|a|Row|row 1|first|\
                          The|answer|is|None|NA|nan|no|each|4x4|rows.|4.|12|!|it's|Top-left|undefined|\nIt has|\n\nSo then\n|\n\nSo then\n|)|[[|,1,2,3|\n## So|\n- Each|\n2) In|A|I|\nIt is 4 3 2 1|\nnorth,|abcdefghijklmnop|2134123443211243";

    #[test]
    fn prose_squares_and_parts_read_as_on_the_general_path() {
        let (mut rng, pieces) = (fastrand::Rng::with_seed(9), Vec::from_iter(PIECES.split('|')));
        let alphabet = |symbols: &str, blank: &[String]| Alphabet::new(symbols.parse().ok(), blank);
        let blanks = ["each".into(), "-".into()];
        let alphabets = [
            alphabet("1..", &[]),
            alphabet("0..", &[]),
            alphabet("1..", &blanks),
            alphabet("any", &[]),
        ];
        let mut squares = 0;
        for round in 0..20_000 {
            let mut text = String::new();
            for _ in 0..rng.usize(1..14) {
                match rng.usize(..6) {
                    0 => {
                        text +=
                            &format!("\n{}{}", SQUARES[rng.usize(..4)], ["\n", ""][rng.usize(..2)])
                    }
                    1..4 => text += &format!(" {}", pieces[rng.usize(..pieces.len())]),
                    _ => text += pieces[rng.usize(..pieces.len())],
                }
            }
            let (order, alphabet) =
                ([None, None, Some(4)][round % 3], &alphabets[(round % 7).saturating_sub(3)]);
            let read = |path| {
                let mut grids = Vec::new();
                let found = &mut |grid: Grid, place| {
                    grids.push((grid.order(), format!("{grid:?} {place:?}")))
                };
                let vocabulary = Vocabulary { alphabet, order };
                let words = lines::read(&text, vocabulary, Grids::new(vocabulary, found), path);
                (words > 0, grids)
            };
            let general = read(Path::General);
            assert_eq!(read(Path::Fast), general, "{text:?}");
            let last = last_grid(&text, order, alphabet).map(|grid| format!("{grid:?} "));
            match (last, general.1.last()) {
                (Some(last), Some((_, read))) => assert!(read.starts_with(&last), "{text:?}"),
                (last, read) => assert_eq!((last, read), (None, None), "{text:?}"),
            }
            squares += general.1.iter().filter(|(order, _)| order.is_some()).count();
        }
        assert!(squares > 5000, "{squares}");
    }
}
