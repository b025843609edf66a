//! Grids whose meaning is not known, so that they can be neither VALID nor INVALID.

use gridcheck_read::missing::Lost;
use gridcheck_read::{Alphabet, Grid, Message, Pair, Setting, WORD, give, message, quote, text};

use crate::policy::Policy;

/// Why a grid, with its puzzle, cannot be judged.
pub fn doubt(pair: &Pair, policy: &Policy) -> Option<Message> {
    let Pair { grid, givens, claims_no_solution, .. } = pair;
    let may_be_transposed =
        |grid: &Grid| grid.places.as_ref().is_some_and(|places| places.may_be_transposed);
    // A puzzle and its answer must be read the same way round, under any rules.
    let has_other_form =
        givens.as_ref().is_some_and(|givens| may_be_transposed(givens) != may_be_transposed(grid));
    if has_other_form
        || may_be_transposed(grid) && policy.tells_rows_from_columns(grid.widths.len())
    {
        return Some(TRANSPOSED.into());
    }
    let about = |name: &str, grid: &Grid| {
        Some(message!["the ", name, " ", of_cells(grid, &policy.alphabet)?])
    };
    let stray_given = || {
        let word =
            givens.as_ref()?.cells.words.iter().next().filter(|_| !policy.alphabet.is_any())?;
        let lead = format!("the puzzle has {} in it, which is no symbol", quote(word));
        Some(message![lead, "; if it is a blank, ", give(Setting::Blank)])
    };
    // A puzzle that was misread has no solution, so it would prove every such claim.
    let flaw_behind_claim = || {
        let puzzle = givens.as_ref().filter(|_| *claims_no_solution)?;
        Some(message!["the puzzle ", puzzle_flaw(puzzle, policy)?])
    };
    // A reply to a puzzle is right or wrong, whatever it says.
    let is_reply_to_puzzle = policy.rules().extract && givens.is_some();
    about("grid", grid)
        .filter(|_| !is_reply_to_puzzle)
        .or_else(|| about("puzzle", givens.as_ref()?))
        .or_else(stray_given)
        .or_else(flaw_behind_claim)
}

/// Why no answer to a puzzle could be right, as the rest of a sentence about it.
pub fn puzzle_flaw(puzzle: &Grid, policy: &Policy) -> Option<Message> {
    let alphabet = &policy.alphabet;
    let order = if policy.rules().rectangle { puzzle.width() } else { puzzle.order() };
    let Some(order) = order else { return Some("is ragged or not square".into()) };
    if let Some(Err(why)) = puzzle.signs() {
        return Some(why.clone().into());
    }
    if alphabet.has_doubtful_zero(&puzzle.cells, order) {
        let lead = "has 0 and another blank; say which 0 is, with ";
        return Some(message![lead, Setting::Symbols, " or ", Setting::Blank]);
    }
    let fits = holds_only_symbols_and_blanks(puzzle, order, alphabet);
    (!fits).then(|| {
        message![
            "has a cell that is neither a symbol nor a blank; if it is a blank, ",
            give(Setting::Blank)
        ]
    })
}

fn holds_only_symbols_and_blanks(puzzle: &Grid, order: usize, alphabet: &Alphabet) -> bool {
    if alphabet.is_fixed() || alphabet.is_any() {
        return alphabet.fits(&puzzle.cells, order);
    }
    // Negative symbols may stop short of 0, which is then a blank with a code past theirs.
    let blank_zero = alphabet.has_blank_zero(order).then(|| alphabet.code("0"));
    puzzle.cells.codes.iter().all(|&code| usize::from(code) <= order || Some(code) == blank_zero)
}

const TRANSPOSED: &str = "an object of objects may hold rows or columns, and here that matters; \
                          write the grid as a list of rows, as pandas does with orient=\"values\"";

/// The rest of a sentence that starts with the grid's name.
fn of_cells(grid: &Grid, alphabet: &Alphabet) -> Option<Message> {
    let width = grid.widths.first().copied().unwrap_or(0);
    if alphabet.has_doubtful_zero(&grid.cells, width) {
        return Some(message![
            format!("has 0, another blank and no {width}; if 0 is a symbol, "),
            give(Setting::Symbols.with("0..")),
            ", and if it is a blank, ",
            give(Setting::Blank.with(0))
        ]);
    }
    let has_list = alphabet.listed_order().is_some();
    grid.cells.words.iter().enumerate().find_map(|(index, word)| {
        if let Some(lost) = Lost::of(word) {
            return Some(
                format!("cannot be read: {} {}", place_of_word(grid, index), lost.why()).into(),
            );
        }
        let is_raw = has_list && word.chars().any(|letter| text::raw_byte(letter).is_some());
        is_raw.then(|| {
            let lead = format!("has {}, which ", quote(word));
            message![lead, Setting::Symbols, " cannot name; save the file as UTF-8"]
        })
    })
}

fn place_of_word(grid: &Grid, index: usize) -> String {
    let places = grid.widths.iter().enumerate();
    let places = places.flat_map(|(row, &width)| (0..width).map(move |column| (row, column)));
    let mut words = places.zip(&grid.cells.codes).filter(|&(_, &code)| code == WORD);
    let (row, column) = words.nth(index).map_or((0, 0), |(place, _)| place);
    match grid.places.as_ref().filter(|places| places.are_addresses) {
        Some(places) => format!("{}{}", places.columns[column], places.rows[row]),
        None => format!("row {}, column {}", row + 1, column + 1),
    }
}
