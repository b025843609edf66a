//! Packed text, where each character is a cell.

use std::borrow::Cow;

use super::split::filled;
use crate::cell::number::{has_zero_decimals, is_number};
use crate::cell::{Alphabet, BLANK, Cells};

/// Whether the tokens of a row are packed: one word such as `530070000`, or groups of one
/// length such as `530 070 000`. Labels are never in groups.
pub fn is_packed(tokens: &[Cow<str>], order: Option<usize>, alphabet: &Alphabet) -> bool {
    let count = filled(tokens).count();
    let len = filled(tokens).next().map_or(0, |first| first.chars().count());
    let is_one_cell = |token: &str| match alphabet.code(token) {
        _ if is_float(token) => order != Some(len) || count > 1,
        // `NA` is one blank. `00` is one too, if the row has too many tokens to be in groups.
        BLANK => token.contains(char::is_alphabetic) || count > len + 1,
        // `01 02` are numbers, since each is a symbol of a row of that many cells.
        code => count > 1 && usize::from(code) <= count && (len == 2 || len < count),
    };
    let are_alike = || filled(tokens).all(|token| token.chars().count() == len);
    let may_be_packed = len > 1 && (count == 1 || alphabet.is_numeric());
    may_be_packed && are_alike() && !filled(tokens).all(is_one_cell)
}

/// Whether a token is such as `2.00` or `2.5e+00`.
pub fn is_float(token: &str) -> bool {
    has_zero_decimals(token)
        || is_number(token) && (token.contains('+') || token.contains('.') && token.contains('e'))
}

/// Adds the cells of a row. In packed text, a letter past the order is kept as it was written.
pub fn push_row(
    tokens: &[Cow<str>],
    packed_order: Option<usize>,
    alphabet: &Alphabet,
    cells: &mut Cells,
) {
    for token in tokens {
        match packed_order {
            Some(order) if !token.is_empty() => alphabet.push_packed(token, order, cells),
            _ => alphabet.push(token, cells),
        }
    }
}

/// How many cells the tokens hold, if they are packed.
pub fn letters(tokens: &[Cow<str>]) -> usize {
    tokens.iter().map(|token| token.chars().count()).sum()
}
