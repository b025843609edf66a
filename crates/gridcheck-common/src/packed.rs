//! A whole grid in one piece of text: packed, in groups, or as a list that was made a string.

use crate::alphabet::distinct;
use crate::cells::{Cells, Grid, square_root};
use crate::number::{has_zero_decimals, is_number};
use crate::{Alphabet, counted};

/// One character cannot name more symbols than this.
pub const MAX_PACKED_ORDER: usize = 36;

/// The cells of a text, before it is known whether they make a grid.
pub struct Flat {
    pub cells: Cells,
    /// How many cells each packed word holds; 0 if the cells were split.
    pub word: usize,
}

fn ends_row(letter: char) -> bool {
    matches!(letter, ']' | ')' | '\n' | '\r' | ';' | '/')
}

fn ends_token(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '[' | '(' | ',' | '|' | '"' | '\'')
}

/// Reads the text as N² cells, where N is `order` if that is known.
pub fn read(text: &str, order: Option<usize>, alphabet: &Alphabet) -> Result<Flat, String> {
    let text = text.trim();
    let wanted = |count: usize| square_root(count).filter(|&root| order.is_none_or(|n| n == root));
    let wrong = |count: usize| match order {
        Some(order) => format!("has {}, not {}", counted(count, "cell"), order * order),
        None => format!("has {}, which is not a square number", counted(count, "cell")),
    };
    let mut cells = Cells::default();
    let is_one_word =
        text.bytes().fold(true, |all, byte| all & (byte.is_ascii_alphanumeric() | (byte == b'.')));
    if is_one_word || !text.contains(|letter| ends_row(letter) || ends_token(letter)) {
        let word = text.chars().count();
        let side =
            wanted(word).filter(|&root| root <= MAX_PACKED_ORDER).ok_or_else(|| wrong(word))?;
        alphabet.push_packed(text, side, &mut cells);
        return Ok(Flat { cells, word });
    }
    let (tokens, rows) = split(text).ok_or("has an unclosed bracket or an empty cell")?;
    let word = tokens.first().map_or(0, |token| token.chars().count());
    let is_word = |token: &&str| token.chars().count() == word && !has_zero_decimals(token);
    // N words of N characters are rows, even where N is a square itself.
    let packed = word > 1
        && tokens.iter().all(is_word)
        && (tokens.len() == word || wanted(tokens.len()).is_none());
    let size = if packed { word } else { 1 };
    let side = wanted(tokens.len() * size).ok_or_else(|| wrong(tokens.len() * size))?;
    if rows.iter().any(|row| ![side, side * side].contains(&(row * size))) {
        return Err(format!("has a row that is not {} long", counted(side, "cell")));
    }
    cells.codes.reserve(side * side);
    for token in tokens {
        if packed {
            alphabet.push_packed(token, side, &mut cells)
        } else {
            alphabet.push(token, &mut cells)
        }
    }
    Ok(Flat { cells, word: if packed { word } else { 0 } })
}

/// The tokens, and how many each row has. `None` if brackets do not pair, or commas enclose nothing.
fn split(text: &str) -> Option<(Vec<&str>, Vec<usize>)> {
    let (mut tokens, mut rows) = (Vec::with_capacity(16), Vec::new());
    let (mut start, mut row_start, mut depth, mut after_comma) = (0, 0, 0isize, false);
    for (at, letter) in text.char_indices().chain([(text.len(), '\n')]) {
        if letter.is_ascii_alphanumeric() || !ends_row(letter) && !ends_token(letter) {
            continue;
        }
        let token = &text[start..at];
        let is_frame = token.len() > 1 && token.bytes().all(|byte| b"-+=".contains(&byte));
        tokens.extend((!token.is_empty() && !is_frame).then_some(token));
        start = at + letter.len_utf8();
        after_comma &= token.is_empty();
        match letter {
            ',' if std::mem::replace(&mut after_comma, true) => return None,
            '[' | '(' => depth += 1,
            ']' | ')' => (depth, after_comma) = (depth - 1, false),
            _ => {}
        }
        if ends_row(letter) && tokens.len() > row_start {
            rows.push(tokens.len() - std::mem::replace(&mut row_start, tokens.len()));
        }
    }
    (depth == 0).then_some((tokens, rows))
}

impl Flat {
    pub fn order(&self) -> usize {
        self.cells.codes.len().isqrt()
    }

    pub fn into_grid(self) -> Grid {
        let order = self.order();
        Grid::square(self.cells, order)
    }

    /// Whether its symbols say that this is a grid, not a row or a word of the same length.
    pub fn is_convincing(&self, alphabet: &Alphabet) -> bool {
        // Too long for a packed row, and too few symbols for anything else.
        let is_long = || self.word > MAX_PACKED_ORDER && distinct(&self.cells) <= self.order() + 2;
        alphabet.fits(&self.cells, self.order()) || is_long()
    }
}

/// The order of the grid that a field holds, judged by the field alone. Below 4, only `hint` counts.
pub fn order_of(text: &str, hint: Option<usize>, alphabet: &Alphabet) -> Option<usize> {
    if text.len() < hint.map_or(16, |order| (order * order).min(16)) || has_zero_decimals(text) {
        return None;
    }
    let flat = read(text, None, alphabet).ok()?;
    let large_enough = flat.order() >= 4 || Some(flat.order()) == hint;
    (large_enough && flat.is_convincing(alphabet)).then(|| flat.order())
}

/// No shorter field [`resembles_grid`].
pub const SHORTEST_TRACE: usize = 12;

/// Whether a field holds a grid, or a run of digits long enough to be a damaged one of this order.
pub fn resembles_grid(text: &str, order: usize, alphabet: &Alphabet) -> bool {
    if text.chars().nth(SHORTEST_TRACE - 1).is_none()
        || (is_number(text) && text.contains('.')) && order_of(text, None, alphabet).is_none()
    {
        return false;
    }
    let (mut digits, mut symbols) = (0, 0);
    let area = order * order;
    for letter in text.chars().filter(|&letter| !ends_row(letter) && !ends_token(letter)) {
        let is_symbol = usize::from(alphabet.packed_code(letter)) <= order;
        digits = if letter.is_numeric() || letter == '.' { digits + 1 } else { 0 };
        symbols = if is_symbol { symbols + 1 } else { 0 };
        let whole = digits == area && text.len() == area;
        if whole || digits >= 2 * SHORTEST_TRACE || symbols >= SHORTEST_TRACE.max(area / 2) {
            return true;
        }
    }
    text.len() >= 16 && order_of(text, None, alphabet).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Symbols;

    #[test]
    fn one_grid_in_many_spellings() {
        let alphabet = Alphabet::new(Symbols::From(1), &[]);
        for text in ["1221", "12 21", "12/21", "1 2\n2 1", "[[1, 2], [2, 1]]", "1.0,2.0,2.0,1.0"] {
            assert_eq!(read(text, None, &alphabet).unwrap().cells.codes, [1, 2, 2, 1], "{text}");
        }
        for text in ["122", "122 1", "[[1,2,2],[1]]", "[[1,2],[2,1]", "1,2,,2,1", ""] {
            assert!(read(text, Some(2), &alphabet).is_err(), "{text}");
        }
    }

    #[test]
    fn ids_and_timings_are_not_grids() {
        let alphabet = Alphabet::new(Symbols::From(1), &[]);
        for text in ["1.00000000000000", "0.1234567890123456789012345", "20240101120000", "timeout"]
        {
            assert!(!resembles_grid(text, 9, &alphabet), "{text}");
        }
        assert!(resembles_grid("791354268354268791268791354", 9, &alphabet));
        assert!(resembles_grid("4213134221343", 4, &alphabet));
    }
}
