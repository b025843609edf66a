//! Whether text, or a row of cells, holds a grid, whole or damaged.

use super::text::{Form, TextGrid, is_rounded_grid, is_separator, text_grid};
use crate::cell::missing::Lost;
use crate::cell::number::{has_zero_decimals, is_number};
use crate::cell::{Alphabet, BLANK, Cells, WORD, square_root};
use crate::limits::MAX_PACKED_ORDER;
use crate::message::{Message, Setting, counted, message};
use crate::options::{Format, Options};

/// Lines of 4 or 9 cells are far more often rows than grids, and words such as `fail` are neither.
pub const SMALLEST_EVIDENT_ORDER: usize = 4;
/// No shorter run of symbols is taken for what is left of a grid.
pub const SHORTEST_DAMAGED_GRID: usize = 12;
/// The order to compare fields with, where no grid shows one.
pub const DEFAULT_ORDER: usize = 9;

/// The order of a whole grid with this many cells on one line or in one flat list, if it can be one.
pub fn flat_order(cells: usize, options: &Options) -> Option<usize> {
    let order = square_root(cells)
        .filter(|_| !options.rectangle || options.format == Some(Format::Lines))?;
    let is_asked =
        options.format == Some(Format::Lines) || options.order == Some(order) && order > 1;
    (is_asked || order >= SMALLEST_EVIDENT_ORDER && options.order != Some(cells)).then_some(order)
}

pub fn is_flat_grid(cells: &Cells, options: &Options) -> bool {
    flat_order(cells.codes.len(), options)
        .is_some_and(|order| options.order == Some(order) || options.alphabet.fits(cells, order))
}

/// The refusal for exactly N² lines of N² cells.
pub fn either_reading(order: usize) -> Message {
    let area = order * order;
    message![
        format!("these {} of {area} cells", counted(area, "line")),
        format!(" could be {area} grids of order {order} or one of order {area}; say which with "),
        Setting::Order.with(order),
        " or ",
        Setting::Order.with(area)
    ]
}

/// Whether its symbols say that this is a grid, not a row or a word of the same length.
pub fn is_convincing(found: &TextGrid, alphabet: &Alphabet) -> bool {
    let (cells, order) = (&found.grid.cells, found.order());
    // Too long for a packed row, and too few symbols for anything else.
    let is_long = || {
        found.form == Form::Word
            && cells.codes.len() > MAX_PACKED_ORDER
            && cells.distinct() <= order + 2
    };
    alphabet.fits(cells, order) || is_long()
}

/// Whether text of square length is meant as a grid, right or wrong. "fail" has that length by chance.
pub fn is_meant_as_grid(found: &TextGrid, text: &str, options: &Options) -> bool {
    let (order, alphabet) = (found.order(), options.alphabet);
    if order < SMALLEST_EVIDENT_ORDER {
        return is_convincing(found, alphabet) && (order > 1 || options.order == Some(1));
    }
    alphabet.is_numeric() && found.grid.cells.words.is_empty()
        || is_convincing(found, alphabet)
        || text_holds_grid(text, order, alphabet)
}

/// The order of the whole grid in a text, judged by the text alone. A small order must be `asked` for.
pub fn text_order(text: &str, asked: Option<usize>, alphabet: &Alphabet) -> Option<usize> {
    let smallest = asked.unwrap_or(usize::MAX).min(SMALLEST_EVIDENT_ORDER);
    if text.len() < smallest * smallest || has_zero_decimals(text) || is_prose(text, alphabet) {
        return None;
    }
    let found = text_grid(text, None, alphabet).ok()?;
    let is_large_enough = found.order() >= SMALLEST_EVIDENT_ORDER || Some(found.order()) == asked;
    (is_large_enough && is_convincing(&found, alphabet)).then(|| found.order())
}

/// A quick test that settles most replies. Of a grid's lines, only the header ends in a word.
fn is_prose(text: &str, alphabet: &Alphabet) -> bool {
    let ends_in_word = |line: &&str| {
        let last =
            line.trim_end_matches([' ', '.', ':', ',']).rsplit(' ').next().unwrap_or_default();
        last.len() > 1
            && last.bytes().all(|byte| byte.is_ascii_lowercase())
            && alphabet.code(last) == WORD
    };
    alphabet.is_numeric()
        && text.lines().filter(|line| line.contains(' ')).filter(ends_in_word).nth(1).is_some()
}

/// Whether text holds a whole grid of any order, or what is left of one of this order.
#[inline]
pub fn text_holds_grid(text: &str, order: usize, alphabet: &Alphabet) -> bool {
    if is_too_short_for_grid(text.as_bytes()) {
        return false;
    }
    Lost::of(text).is_some()
        || is_rounded_grid(text, order)
        || has_grid_trace(text, order, alphabet)
}

/// A quick test that settles most ids, counts and timings. `#DIGITS!` may have been a grid.
#[inline(always)]
pub fn is_too_short_for_grid(bytes: &[u8]) -> bool {
    let may_be_rounded = || matches!(bytes, [b'0'..=b'9', b'.' | b',' | b'E', _, _, ..]);
    bytes.len() < SHORTEST_DAMAGED_GRID && !may_be_rounded() && !bytes.ends_with(b"!")
}

/// As [`text_holds_grid`], but for a grid that a spreadsheet has rounded.
pub fn has_grid_trace(text: &str, order: usize, alphabet: &Alphabet) -> bool {
    if text.chars().nth(SHORTEST_DAMAGED_GRID - 1).is_none() {
        return false;
    }
    let has_trace = match is_number(text) && text.contains('.') {
        true => ends_in_solution(text, order, alphabet),
        false => {
            has_symbol_run(text, order, SHORTEST_DAMAGED_GRID.max(order * order / 2), alphabet)
        }
    };
    has_trace || text_order(text, None, alphabet).is_some()
}

/// Whether a decimal fraction has run into a grid, as when a line end is lost.
fn ends_in_solution(number: &str, order: usize, alphabet: &Alphabet) -> bool {
    let tail = number.len().checked_sub(order * order).and_then(|start| number.get(start..));
    tail.and_then(|tail| text_grid(tail, None, alphabet).ok()).is_some_and(|found| {
        let cells = &found.grid.cells;
        // A float has at most 17 digits of its own, so only a small grid can turn up by chance.
        let is_full = cells.blanks() == 0 && cells.distinct() == order;
        alphabet.fits(cells, order) && (is_full || order > 6 && cells.distinct() > 3)
    })
}

/// Whether text has `len` symbols in a row, or more digits in a row than an id or a date has.
pub fn has_symbol_run(text: &str, order: usize, len: usize, alphabet: &Alphabet) -> bool {
    let (mut digits, mut symbols, mut has_given) = (0, 0, false);
    let area = order * order;
    text.chars().filter(|&letter| letter.is_ascii_alphanumeric() || !is_separator(letter)).any(
        |letter| {
            let code = alphabet.packed_code(letter);
            digits = if letter.is_numeric() || letter == '.' { digits + 1 } else { 0 };
            symbols = if usize::from(code) <= order { symbols + 1 } else { 0 };
            // A line of dots alone is a leader or a progress bar.
            has_given = digits + symbols > 0 && (has_given || code != BLANK);
            digits == area && text.len() == area
                || has_given && (digits >= 2 * SHORTEST_DAMAGED_GRID || symbols >= len)
        },
    )
}

/// Whether text that would be passed over, such as a variable's name, could hold cells.
pub fn could_hold_cells(text: &[u8]) -> bool {
    let is_listed = text.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b',');
    is_listed || text.iter().filter(|byte| byte.is_ascii_digit()).count() >= SHORTEST_DAMAGED_GRID
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_and_timings_are_not_grids() {
        let alphabet = Alphabet::new(None, &[]);
        let dots = ".".repeat(50);
        for text in ["1.00000000000000", "0.1234567890123456789012345", "20240101120000", &dots] {
            assert!(!text_holds_grid(text, 9, &alphabet), "{text}");
        }
        assert!(!text_holds_grid("0.3333333333333333", 4, &alphabet));
        assert!(text_holds_grid("791354268354268791268791354", 9, &alphabet));
        assert!(text_holds_grid("7,9005E+80", 9, &alphabet));
        assert!(text_holds_grid("4213134221343", 4, &alphabet));
        assert!(text_holds_grid("1.54213134221343412", 4, &alphabet));
    }
}
