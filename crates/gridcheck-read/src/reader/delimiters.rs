//! Names a delimiter that is never taken without the flag. This only ever leads to a hint.

use std::borrow::Cow;

use crate::cell::{Cells, commonest};
use crate::grid::evidence::text_order;
use crate::grid::line::split::{Separator, Splitter, Tokens};
use crate::message::Hint;
use crate::options::Options;

/// These are never taken without the flag.
const UNUSUAL: [char; 7] = [':', '/', '&', '-', '~', '，', '、'];

/// A delimiter that is never taken without the flag, if it parts most lines into fields with a grid among them.
pub fn hint_for_records(lines: &[Cow<str>], options: &Options) -> Option<Hint> {
    let has_grid = |text: &str| text_order(text, None, options.alphabet).is_some();
    let parts = |line: &str, letter: char| {
        line.contains(letter) && !has_grid(line) && line.split(letter).any(has_grid)
    };
    let parts_most =
        |&letter: &char| 2 * lines.iter().filter(|line| parts(line, letter)).count() > lines.len();
    UNUSUAL.into_iter().filter(|&letter| letter != ':').find(parts_most).map(Hint::Delimiter)
}

/// Another delimiter, if that would make squares of symbols and the chosen one does not.
pub fn hint_for_rows(lines: &[Cow<str>], chosen: Splitter, options: &Options) -> Option<Hint> {
    /// Wider rows are not worth splitting again for a hint.
    const WIDEST: usize = 256;
    let makes_squares = |separator| {
        let splitter = Splitter { separator, ..chosen };
        let rows: Vec<Tokens> =
            lines.iter().take(WIDEST).map(|line| splitter.tokens(line, WIDEST)).collect();
        let width = commonest(rows.iter().map(Vec::len)).unwrap_or(0);
        let (mut cells, full) = (Cells::default(), || rows.iter().filter(|row| row.len() == width));
        full().flatten().for_each(|token| options.alphabet.push(token, &mut cells));
        width > 1 && full().count() >= width && options.alphabet.fits(&cells, width)
    };
    let is_used = |letter: &char| lines.last().is_some_and(|line| line.contains(*letter));
    let separator =
        |letter| if letter == ' ' { Separator::Spaces } else { Separator::Char(letter) };
    let mut others = [',', ';', '\t'].into_iter().chain(UNUSUAL).chain(['|', ' ']).filter(is_used);
    let better = others.find(|&letter| {
        separator(letter) != chosen.separator && makes_squares(separator(letter))
    })?;
    (!makes_squares(chosen.separator)).then_some(Hint::Delimiter(better))
}
