//! Finds what stands between the cells of a line.

use std::borrow::Cow;

use super::evidence::text_order;
use super::split::{Separator, Splitter, Tokens, is_gap};
use crate::cell::number::has_zero_decimals;
use crate::cell::{Cells, commonest};
use crate::message::Hint;
use crate::options::Options;
use crate::text::{is_bar, is_space, trim};

/// Where two have as many votes, the later wins, since a comma may be a decimal one.
const USUAL: [char; 3] = [',', ';', '\t'];
/// These are never taken without the flag.
const UNUSUAL: [char; 7] = [':', '/', '&', '-', '~', '，', '、'];

/// The labels that R prints, such as `[1,]`, hold a comma and brackets.
pub fn has_r_label(line: &str) -> bool {
    line.contains(",]") || line.contains("[,")
}

/// The separator that the user gave, or else that of most lines.
pub fn detect(lines: &[Cow<str>], bracketed: bool, options: &Options) -> Splitter {
    let labels = !options.alphabet.is_numeric();
    let is_framed = |line: &&Cow<str>| trim(line).starts_with('|') && trim(line).ends_with('|');
    let separator = match options.delimiter {
        Some(' ') => Separator::Spaces,
        Some('|') if 2 * lines.iter().filter(is_framed).count() > lines.len() => Separator::Bars,
        Some(letter) => Separator::Char(letter),
        None => vote(lines, labels, bracketed),
    };
    Splitter { separator, bracketed, labels }
}

fn vote(lines: &[Cow<str>], labels: bool, bracketed: bool) -> Separator {
    // Only lines that can be split at all have a say; titles and lone numbers mostly cannot.
    let has_cells =
        |line: &&Cow<str>| labels || line.contains(|c: char| !c.is_alphabetic() && !is_space(c));
    let voters: Vec<&Cow<str>> = lines.iter().filter(has_cells).collect();
    let votes = |letter: char| {
        let splits = |line: &str| {
            line.contains(letter) && !has_r_label(line) && !has_only_decimal_commas(line)
        };
        voters.iter().filter(|line| splits(line)).count()
    };
    let spaced = voters.iter().filter(|line| trim(line).contains(is_gap)).count();
    let best =
        USUAL.map(|letter| (votes(letter), letter)).into_iter().max_by_key(|&(votes, _)| votes);
    if let Some((_, letter)) = best.filter(|&(votes, _)| votes > 0 && 2 * votes > spaced) {
        return Separator::Char(letter);
    }
    // Bars part single cells, not boxes, if no field has two words or the fields make a square.
    let by_bars = Splitter { separator: Separator::Bars, bracketed, labels: true };
    let barred = voters.iter().filter(|line| line.contains(is_bar));
    let barred: Vec<Tokens> = barred.map(|line| by_bars.tokens(line, 1 << 16)).collect();
    let has_single_cells = |cells: &&Tokens| !cells.iter().any(|cell| cell.contains(is_space));
    let is_square = labels && barred.iter().all(|cells| cells.len() + 1 >= barred.len());
    let parts_cells =
        is_square || 2 * barred.iter().filter(has_single_cells).count() > barred.len();
    if 2 * barred.len() > spaced && parts_cells { Separator::Bars } else { Separator::Spaces }
}

/// Whether a line is such as `1,0 2,0`.
fn has_only_decimal_commas(line: &str) -> bool {
    let is_decimal = |word: &str| {
        word.len() < 32 && word.contains(',') && has_zero_decimals(&word.replace(',', "."))
    };
    let mut words = line.split([' ', '|']).filter(|word| !word.is_empty());
    words.clone().nth(1).is_some() && words.all(is_decimal)
}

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
    let mut others = USUAL.into_iter().chain(UNUSUAL).chain(['|', ' ']).filter(is_used);
    let better = others.find(|&letter| {
        separator(letter) != chosen.separator && makes_squares(separator(letter))
    })?;
    (!makes_squares(chosen.separator)).then_some(Hint::Delimiter(better))
}
