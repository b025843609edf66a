//! Finds what stands between the cells of a line.

use std::borrow::Cow;

use super::split::{
    Separator, Splitter, Tokens, has_only_decimal_commas, has_word, in_brackets, is_gap,
};
use crate::options::Options;
use crate::text::{is_bar, is_space, trim};

/// Where two have as many votes, the later wins, since a comma may be a decimal one.
const USUAL: [char; 4] = ['&', ',', ';', '\t'];

/// The separator that the user gave, or else that of most lines.
pub fn detect(lines: &[Cow<str>], options: &Options) -> Splitter {
    let starts_list = |line: &&Cow<str>| {
        in_brackets(line).is_some() || trim(line).starts_with('[') && !line.contains(']')
    };
    let bracketed = 2 * lines.iter().filter(starts_list).count() > lines.len();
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
            // LaTeX's `&` has spaces around it, and one `;` at the end of `1, 2;` only ends the row.
            let is_used = match letter {
                '&' => line.contains(" & "),
                ';' if line.contains(',') => {
                    trim(line).trim_end_matches(';').contains(';') || line.contains(";;")
                }
                _ => line.contains(letter),
            };
            is_used && !has_only_decimal_commas(line)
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
    let has_single_cells =
        |cells: &&Tokens| !cells.iter().any(|cell| cell.contains(is_space) && !has_word(cell));
    let is_square = labels && barred.iter().all(|cells| cells.len() + 1 >= barred.len());
    let parts_cells =
        is_square || 2 * barred.iter().filter(has_single_cells).count() > barred.len();
    if 2 * barred.len() > spaced && parts_cells { Separator::Bars } else { Separator::Spaces }
}
