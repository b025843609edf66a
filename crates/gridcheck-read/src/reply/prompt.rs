//! Which of the grids in a prompt is its puzzle.
//!
//! A prompt may also show a worked example, and a sample of the answer's format:
//!
//! ```text
//! Example: 3400213042100042    a puzzle whose givens a later full grid keeps
//! Answer: 3421213442131342
//! Solve 0203100200303020       the puzzle
//! Write it as 1234...          under half the cells of the largest grid
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::find::each_grid;
use super::tags::closed_answers;
use crate::cell::{Alphabet, BLANK, Grid, WORD};
use crate::grid::evidence::SMALLEST_EVIDENT_ORDER;
use crate::grid::line::vocabulary::{PLACEHOLDERS, Vocabulary};
use crate::message::{Message, Setting, give, message, quote};

/// Each puzzle is compared with each later grid.
const MOST_GRIDS: usize = 1024;

pub const NO_PUZZLE: &str = "holds no puzzle: no grid in it has both a blank and a given";
const DAMAGED: &str = "holds a puzzle that is cut short, ragged or of another order";

fn only_examples() -> Message {
    message![
        "holds a worked example, but no other puzzle that can be read; if it has other blanks, ",
        give(Setting::Blank)
    ]
}

/// The puzzle in the parts of a prompt. The error completes a sentence about the prompt.
///
/// `attempts` are the assistant's messages in a chat. A grid from those solves no example, even
/// where another message quotes it.
pub fn puzzle(
    parts: &[&str],
    attempts: &[&str],
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<Grid, Message> {
    let pieces = pieces(parts, order, alphabet);
    let mut shown = shown_grids(&pieces, order, alphabet)?;
    // Most prompts hold one grid, and then there is nothing to choose from.
    if let ([only], [_]) = (&shown[..], parts)
        && only.may_be_puzzle(alphabet)
    {
        return if_whole(shown.swap_remove(0).grid, order, alphabet);
    }
    let texts_from = |part: usize| {
        Vec::from_iter(
            pieces
                .iter()
                .filter(|piece| piece.part >= part && !piece.is_answer)
                .map(|piece| piece.text),
        )
    };
    if !shown.iter().any(|own| own.may_be_puzzle(alphabet)) {
        return blank_puzzle(shown, &texts_from(0), order, alphabet);
    }
    let attempts = grids_in(attempts, order, alphabet);
    let chosen = choose(&shown, &attempts, parts, alphabet)?;
    let Shown { grid: puzzle, part, .. } = &shown[chosen];
    // In a chat, the puzzle of an earlier turn may be an example that the assistant has solved.
    if hides_grid(&texts_from(part + 1), puzzle, alphabet) {
        return Err(only_examples());
    }
    // A futoshiki may be repeated as a list, which has no room for its signs.
    let is_drawing =
        |own: &Shown| own.grid.signs().is_some() && own.grid.cells.codes == puzzle.cells.codes;
    let drawn = shown[..=chosen].iter().rposition(is_drawing);
    if_whole(shown.swap_remove(drawn.unwrap_or(chosen)).grid, order, alphabet)
}

/// The index of the last puzzle that is neither a worked example nor a sample of the format.
fn choose(
    shown: &[Shown],
    attempts: &[Grid],
    texts: &[&str],
    alphabet: &Alphabet,
) -> Result<usize, Message> {
    let is_attempt = |grid: &Grid| attempts.iter().any(|own| own.cells.codes == grid.cells.codes);
    let may_solve = Vec::from_iter(shown.iter().map(|own| !is_attempt(&own.grid)));
    let is_example = |index: usize| {
        let mut later = (index + 1..shown.len()).filter(|&later| may_solve[later]);
        later.any(|later| solves(&shown[later].grid, &shown[index].grid, alphabet))
    };
    let size = |own: &Shown| own.grid.cells.codes.len();
    let largest = shown.iter().filter(|own| !own.is_answer).map(size).max().unwrap_or(0);
    let mut puzzles = (0..shown.len()).filter(|&index| {
        shown[index].may_be_puzzle(alphabet) && 2 * size(&shown[index]) >= largest
    });
    let first = puzzles.clone().next().ok_or(DAMAGED)?;
    match puzzles.rfind(|&index| !is_example(index)) {
        Some(index) => Ok(index),
        // A prompt may show the solution of its one puzzle.
        None if is_alone(&shown[first].grid, texts, alphabet) => Ok(first),
        None => Err(only_examples()),
    }
}

/// A whole grid of blanks, as a killer starts. Without clues it is only a form for the answer,
/// so it is marked as needing them.
fn blank_puzzle(
    shown: Vec<Shown>,
    texts: &[&str],
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<Grid, Message> {
    let mut grids =
        Vec::from_iter(shown.into_iter().filter(|own| !own.is_answer).map(|own| own.grid));
    let side = order.or(grids.last().and_then(Grid::order));
    let is_blank = |grid: &Grid| grid.cells.blanks() == grid.cells.codes.len();
    let are_blank =
        side.is_some() && grids.iter().all(|grid| is_blank(grid) && grid.order() == side);
    let mut grid =
        grids.pop().filter(|grid| are_blank && is_alone(grid, texts, alphabet)).ok_or(NO_PUZZLE)?;
    grid.places.get_or_insert_default().needs_clues = true;
    Ok(grid)
}

/// A stretch of one part of the prompt.
struct Piece<'t> {
    text: &'t str,
    part: usize,
    /// It is a grid and nothing else, in a closed pair of answer tags.
    is_answer: bool,
}

/// A grid, and what is known of the piece that it is in.
struct Shown {
    grid: Grid,
    part: usize,
    is_answer: bool,
}

impl Shown {
    fn may_be_puzzle(&self, alphabet: &Alphabet) -> bool {
        !self.is_answer && is_puzzle(&self.grid, alphabet)
    }
}

fn pieces<'t>(parts: &[&'t str], order: Option<usize>, alphabet: &Alphabet) -> Vec<Piece<'t>> {
    let has_no_words = |text: &str| {
        let other_words = each_grid(text, order, alphabet, |_| ());
        other_words == 0 && !text.trim().is_empty()
    };
    let mut pieces = Vec::new();
    for (part, text) in parts.iter().enumerate() {
        let mut start = 0;
        for answer in
            closed_answers(text).into_iter().filter(|answer| has_no_words(&text[answer.clone()]))
        {
            pieces.push(Piece { text: &text[start..answer.start], part, is_answer: false });
            start = answer.end;
            pieces.push(Piece { text: &text[answer], part, is_answer: true });
        }
        pieces.push(Piece { text: &text[start..], part, is_answer: false });
    }
    pieces
}

fn shown_grids(
    pieces: &[Piece],
    order: Option<usize>,
    alphabet: &Alphabet,
) -> Result<Vec<Shown>, String> {
    let mut shown = Vec::new();
    for &Piece { text, part, is_answer } in pieces {
        each_grid(text, order, alphabet, |grid| {
            shown.extend((shown.len() <= MOST_GRIDS).then_some(Shown { grid, part, is_answer }))
        });
    }
    match shown.len() {
        ..=MOST_GRIDS => Ok(shown),
        _ => Err(format!("holds more grids than the limit of {MOST_GRIDS} for a prompt")),
    }
}

/// At most one more than the limit.
fn grids_in(parts: &[&str], order: Option<usize>, alphabet: &Alphabet) -> Vec<Grid> {
    let mut grids = Vec::new();
    for part in parts {
        each_grid(part, order, alphabet, |grid| {
            grids.extend((grids.len() <= MOST_GRIDS).then_some(grid))
        });
    }
    grids
}

/// What is neither a symbol nor a blank may be a blank that was not declared.
fn is_open(code: u16, alphabet: &Alphabet) -> bool {
    code == BLANK || code == WORD && !alphabet.is_any()
}

/// A futoshiki may have signs and no givens.
fn has_given(grid: &Grid, alphabet: &Alphabet) -> bool {
    grid.signs().is_some() || grid.cells.codes.iter().any(|&code| !is_open(code, alphabet))
}

fn is_puzzle(grid: &Grid, alphabet: &Alphabet) -> bool {
    has_given(grid, alphabet) && grid.cells.codes.iter().any(|&code| is_open(code, alphabet))
}

/// Whether a grid is full and keeps every given of the puzzle. It need not be valid.
fn solves(grid: &Grid, puzzle: &Grid, alphabet: &Alphabet) -> bool {
    let mut pairs = grid.cells.codes.iter().zip(&puzzle.cells.codes);
    grid.widths == puzzle.widths
        && pairs.all(|(&cell, &given)| {
            !is_open(cell, alphabet) && (cell == given || is_open(given, alphabet))
        })
}

/// Whether nothing else in the prompt looks like a puzzle. If the real one were missed, copying
/// the example's solution would be right, so this also looks for puzzles that do not read as grids.
fn is_alone(puzzle: &Grid, parts: &[&str], alphabet: &Alphabet) -> bool {
    let (order, area) = (Some(puzzle.widths.len()), puzzle.cells.codes.len());
    let is_other = |grid: &Grid| {
        let is_damaged = is_large(grid, area, alphabet) && grid.order().is_none();
        is_damaged || is_puzzle(grid, alphabet) && grid.cells.codes != puzzle.cells.codes
    };
    if [None, order].into_iter().any(|order| grids_in(parts, order, alphabet).iter().any(is_other))
    {
        return false;
    }
    // At a small order, any number would pass for half a grid.
    let is_evident = puzzle.widths.len() >= SMALLEST_EVIDENT_ORDER;
    let vocabulary = Vocabulary { alphabet, order };
    let is_cut_short = |word: &str| {
        is_evident && (area / 2..area).contains(&word.len()) && vocabulary.are_cells(word)
    };
    let mut words =
        parts.iter().flat_map(|part| part.split(|letter| !vocabulary.is_word_part(letter)));
    !words.any(is_cut_short) && !hides_grid(parts, puzzle, alphabet)
}

fn is_large(grid: &Grid, area: usize, alphabet: &Alphabet) -> bool {
    has_given(grid, alphabet) && 2 * grid.cells.codes.len() >= area
}

/// Whether one more grid of about this size shows once some sign is taken for a blank.
/// With blanks that were not declared, a puzzle such as `X2X3…` reads as a word.
fn hides_grid(parts: &[&str], puzzle: &Grid, alphabet: &Alphabet) -> bool {
    let (order, area) = (Some(puzzle.widths.len()), puzzle.cells.codes.len());
    let count = |alphabet: &Alphabet| {
        let grids = grids_in(parts, order, alphabet);
        grids.iter().filter(|grid| is_large(grid, area, alphabet)).count()
    };
    let known = count(alphabet);
    possible_blanks(parts).any(|sign| count(&alphabet.with_blank(sign)) > known)
}

/// The few letters and signs that most often stand right after a digit.
fn possible_blanks(parts: &[&str]) -> impl Iterator<Item = char> {
    const MOST_SIGNS: usize = 8;
    let may_be_blank = |sign: &char| {
        let is_usual = PLACEHOLDERS.contains(sign) || *sign == '*';
        is_usual || !sign.is_ascii_punctuation() && !sign.is_numeric() && !sign.is_whitespace()
    };
    let mut counts = BTreeMap::<char, usize>::new();
    for rest in
        parts.iter().flat_map(|part| part.split(|letter: char| letter.is_ascii_digit()).skip(1))
    {
        let sign = rest.trim_start_matches(' ').chars().next().filter(may_be_blank);
        sign.into_iter().for_each(|sign| *counts.entry(sign).or_default() += 1);
    }
    let mut signs = Vec::from_iter(counts);
    signs.sort_by_key(|&(_, count)| Reverse(count));
    signs.into_iter().take(MOST_SIGNS).map(|(sign, _)| sign)
}

fn if_whole(grid: Grid, order: Option<usize>, alphabet: &Alphabet) -> Result<Grid, Message> {
    let side = grid.order().filter(|&side| order.is_none_or(|order| order == side));
    if alphabet.fits(&grid.cells, side.ok_or(DAMAGED)?) {
        return Ok(grid);
    }
    Err(match grid.cells.words.iter().next() {
        Some(word) => {
            message![
                format!("holds a puzzle with {} in it; if that is a blank, ", quote(word)),
                give(Setting::Blank)
            ]
        }
        None => "holds a puzzle with a given that is no symbol".into(),
    })
}
