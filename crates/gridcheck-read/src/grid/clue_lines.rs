//! The lines of a free text that are meant as clues, as under a pasted grid or in a prompt.

use gridcheck::Clue;

use super::clues::{has_clue, may_have_cell};
use crate::text;

/// The lines need not parse. A mistyped clue has to be an error, and must not pass for prose.
pub fn of_text(text: &str) -> Vec<&str> {
    let lines = text::split_lines(text).filter(|line| may_have_cell(line));
    let mut lines = Vec::from_iter(lines.map(without_lead));
    let is_sure = |line: &str| has_clue(line) || is_in_notation(line);
    // Beside a clue, a line that only starts like one is taken for one too.
    let has_any = lines.iter().any(|line| is_sure(line));
    lines.retain(|line| has_any && (is_sure(line) || Start::of(line).is_some()));
    lines
}

/// A line without its bullet or number, a title such as `Clue 1:`, quotes and a full stop.
fn without_lead(line: &str) -> &str {
    let is_lead = |letter: char| letter.is_ascii_digit() || "-*•.) ".contains(letter);
    let is_title = |(title, _): &(&str, &str)| {
        title.chars().all(char::is_alphabetic) || title.to_lowercase().contains("clue")
    };
    let line = line.trim().trim_start_matches(is_lead);
    let line = line.split_once(':').filter(is_title).map_or(line, |(_, rest)| rest);
    line.trim_end_matches(['.', ',']).trim_matches([' ', '`', '"', '\''])
}

/// Whether a line is written as clues are, though it may be none: `cgae 9 r1c1 r1c2` or
/// `r1c1 < r1c2`. Prose goes on in other words, as in `so r1c1 is 5`, or has just one cell.
fn is_in_notation(line: &str) -> bool {
    let Some(Start { kind, has_number, rest }) = Start::of(line) else { return false };
    let is_known = Clue::KINDS.iter().any(|own| own.eq_ignore_ascii_case(kind));
    let has_only_cells = rest.iter().all(|word| is_cells(word));
    let has_several = rest.len() > 1 || rest[0].contains('-');
    if has_only_cells { has_number || has_several } else { has_number && is_known }
}

/// A line that starts with one word, any numbers, and then a cell. Or a sign between cells.
struct Start<'l> {
    kind: &'l str,
    has_number: bool,
    /// The words from the first cell on.
    rest: Vec<&'l str>,
}

impl<'l> Start<'l> {
    fn of(line: &'l str) -> Option<Self> {
        let line = line.split(['#', ';']).next()?;
        let is_gap = |letter: char| letter.is_whitespace() || ",:<>".contains(letter);
        let mut words = line.split(is_gap).filter(|word| !word.is_empty()).peekable();
        words.next_if(|word| word.eq_ignore_ascii_case("not"));
        let is_kind = |word: &&str| word.chars().all(|own| own.is_ascii_alphabetic() || own == '-');
        let kind = words.next_if(is_kind).or(line.contains(['<', '>']).then_some(""))?;
        let is_number = |word: &&str| word.chars().all(|own| own.is_ascii_digit() || own == '-');
        let numbers = std::iter::from_fn(|| words.next_if(is_number)).count();
        let rest = Vec::from_iter(words);
        starts_with_cell(rest.first()?).then_some(Self { kind, has_number: numbers > 0, rest })
    }
}

/// A cell or a run, such as `r1c2` or `r1c1-r1c4`. `r1c2=5` is neither.
fn is_cells(word: &str) -> bool {
    starts_with_cell(word) && word.chars().all(|own| own.is_ascii_digit() || "rRcC-".contains(own))
}

fn starts_with_cell(word: &str) -> bool {
    let place = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    place.is_some_and(|(row, column)| {
        row.parse::<u64>().is_ok() && column.starts_with(|own: char| own.is_ascii_digit())
    })
}
