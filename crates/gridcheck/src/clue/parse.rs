//! The syntax that all clues share: a kind, numbers, then cells and runs. `not` may stand
//! before that, and `or` joins several.

use super::definition::{Clue, Form, Kind, Layout, NOT, OR};
use super::error::ClueErrorKind;
use super::kinds::KINDS;
use super::number::Number;
use super::values::repeated;

/// A word processor turns a hyphen into an en dash or a minus sign.
const DASHES: [char; 3] = ['-', '–', '−'];

/// The text of each clue, without comments and without the gaps around it.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_line_end)
        .map(|line| line.split_once('#').map_or(line, |(before, _)| before))
        .flat_map(|line| line.split(';'))
        .map(|clue| clue.trim_matches(is_gap))
        .filter(|clue| !clue.is_empty())
}

/// Parses one item of [`split`].
pub(super) fn clue(text: &str) -> Result<Clue, ClueErrorKind> {
    let mut cursor = Cursor { rest: text };
    let first = part(&mut cursor)?;
    if !cursor.has_more() {
        return Ok(first);
    }
    let (mut cells, mut numbers) = (first.cells.clone(), count_numbers(&first));
    let mut parts = vec![first];
    while cursor.eat_word(OR) {
        let next = part(&mut cursor)?;
        cells.extend(&next.cells);
        numbers += count_numbers(&next);
        if cells.len() > Clue::MAX_CELLS || numbers > Clue::MAX_NUMBERS {
            return Err(ClueErrorKind::TooLong);
        }
        parts.push(next);
    }
    Ok(Clue::new(Form::Or(parts), cells))
}

fn count_numbers(clue: &Clue) -> usize {
    clue.numbers.len() + clue.parts().iter().map(count_numbers).sum::<usize>()
}

/// Reads up to the next `or`, or to the end.
fn part(cursor: &mut Cursor) -> Result<Clue, ClueErrorKind> {
    let is_negated = cursor.eat_word(NOT);
    if cursor.is_past_part() || cursor.is_at_word(NOT) {
        return Err(ClueErrorKind::MissingPart);
    }
    let clue = plain(cursor)?;
    if !is_negated {
        return Ok(clue);
    }
    let cells = clue.cells.clone();
    Ok(Clue::new(Form::Not(Box::new(clue)), cells))
}

fn plain(cursor: &mut Cursor) -> Result<Clue, ClueErrorKind> {
    let kind = cursor.kind()?;
    let mut clue = Clue::new(Form::Plain(kind), Vec::new());
    while !cursor.is_past_part() && !cursor.rest.starts_with(['r', 'R', '=']) {
        if clue.numbers.len() == Clue::MAX_NUMBERS {
            return Err(ClueErrorKind::TooLong);
        }
        clue.numbers.push(cursor.number()?);
    }
    while !cursor.is_past_part() {
        if clue.cells.len() == Clue::MAX_CELLS {
            return Err(ClueErrorKind::TooLong);
        }
        if cursor.eat(&['=']) {
            if kind.layout != Layout::Groups || cursor.is_past_part() {
                return Err(ClueErrorKind::BadGroups);
            }
            clue.group_starts.push(clue.cells.len());
        }
        let mut start = cursor.cell()?;
        clue.cells.push(start);
        while cursor.has_more() && cursor.eat(&DASHES) {
            cursor.skip_gaps();
            let end = cursor.cell()?;
            extend_run(&mut clue, start, end)?;
            start = end;
        }
    }
    check_counts(&clue, kind)?;
    check_layout(&clue, kind.layout)?;
    Ok(clue)
}

/// Adds the cells after `start`, up to `end`.
fn extend_run(
    clue: &mut Clue,
    start: (usize, usize),
    end: (usize, usize),
) -> Result<(), ClueErrorKind> {
    let (down, across) = (start.0.abs_diff(end.0), start.1.abs_diff(end.1));
    if down.min(across) != 0 && down != across {
        return Err(ClueErrorKind::BentRun);
    }
    let length = down.max(across);
    if length > Clue::MAX_CELLS - clue.cells.len() {
        return Err(ClueErrorKind::TooLong);
    }
    let toward = |from: usize, to: usize, steps: usize| match from.cmp(&to) {
        std::cmp::Ordering::Less => from + steps,
        std::cmp::Ordering::Equal => from,
        std::cmp::Ordering::Greater => from - steps,
    };
    let first = clue.cells.len() - 1;
    let cell = |steps| (toward(start.0, end.0, steps), toward(start.1, end.1, steps));
    clue.cells.extend((1..=length).map(cell));
    if length > 0 {
        clue.runs.push(first..=first + length);
    }
    Ok(())
}

fn check_layout(clue: &Clue, layout: Layout) -> Result<(), ClueErrorKind> {
    let check_repeats = |cells: &[(usize, usize)]| match repeated(cells.iter().copied()) {
        Some(cell) => Err(ClueErrorKind::RepeatedCell { cell }),
        None => Ok(()),
    };
    match (layout, &clue.cells[..]) {
        (Layout::Groups, _) if matches!(clue.group_starts[..], [] | [0, ..]) => {
            Err(ClueErrorKind::BadGroups)
        }
        (Layout::Groups, _) => clue.groups().try_for_each(check_repeats),
        (Layout::ListOrLoop, [first, _, _, .., last]) if first == last => {
            check_repeats(&clue.cells[1..])
        }
        (Layout::List | Layout::ListOrLoop, cells) => check_repeats(cells),
    }
}

fn check_counts(clue: &Clue, kind: &Kind) -> Result<(), ClueErrorKind> {
    let Kind { numbers, cells, .. } = kind;
    if !numbers.contains(&clue.numbers.len()) {
        let (least, most) = (*numbers.start(), *numbers.end());
        return Err(ClueErrorKind::NumberCount { found: clue.numbers.len(), least, most });
    }
    if !cells.contains(&clue.cells.len()) {
        let (least, most) = (*cells.start(), *cells.end());
        return Err(ClueErrorKind::CellCount { found: clue.cells.len(), least, most });
    }
    Ok(())
}

/// Every kind of line end counts, so that no comment hides the clue below it.
fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// A byte-order mark is a gap too, since it starts many a file.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}')
}

/// The part of a clue that is still to be read.
struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    fn skip_gaps(&mut self) {
        self.rest = self.rest.trim_start_matches(is_gap);
    }

    /// Moves past any gaps, and says whether something follows them.
    fn has_more(&mut self) -> bool {
        self.skip_gaps();
        !self.rest.is_empty()
    }

    /// Moves past any gaps, and says whether this word comes next, in any letter case.
    #[inline]
    fn is_at_word(&mut self, word: &str) -> bool {
        self.skip_gaps();
        self.rest.split_at_checked(word.len()).is_some_and(|(start, after)| {
            start.eq_ignore_ascii_case(word) && after.chars().next().is_none_or(is_gap)
        })
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.is_at_word(word);
        if is_next {
            self.take(word.len());
        }
        is_next
    }

    /// Moves past any gaps, and says whether the end or an `or` comes next.
    #[inline]
    fn is_past_part(&mut self) -> bool {
        self.is_at_word(OR) || self.rest.is_empty()
    }

    /// Moves past the next character if it is one of these.
    #[inline]
    fn eat(&mut self, choices: &[char]) -> bool {
        self.rest.strip_prefix(choices).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn digits(&mut self) -> &'a str {
        self.take(self.rest.bytes().take_while(u8::is_ascii_digit).count())
    }

    fn kind(&mut self) -> Result<&'static Kind, ClueErrorKind> {
        let word = self.take(self.rest.find(is_gap).unwrap_or(self.rest.len()));
        let found = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(word));
        found.ok_or(ClueErrorKind::UnknownKind)
    }

    fn number(&mut self) -> Result<Number, ClueErrorKind> {
        let is_negative = !self.eat(&['+']) && self.eat(&DASHES);
        let digits = self.digits();
        let ends_here = self.rest.chars().next().is_none_or(is_gap);
        if digits.is_empty() || !ends_here {
            return Err(ClueErrorKind::BadNumber);
        }
        if digits.len() > Clue::MAX_DIGITS {
            return Err(ClueErrorKind::TooLong);
        }
        Ok(Number::from_digits(is_negative, digits))
    }

    fn cell(&mut self) -> Result<(usize, usize), ClueErrorKind> {
        let row = self.coordinate(&['r', 'R']).ok_or(ClueErrorKind::BadCell)?;
        let column = self.coordinate(&['c', 'C']).ok_or(ClueErrorKind::BadCell)?;
        Ok((row, column))
    }

    /// A letter and a number from 1, as a number from 0.
    #[inline]
    fn coordinate(&mut self, letters: &[char]) -> Option<usize> {
        if !self.eat(letters) {
            return None;
        }
        let from_one: u32 = self.digits().parse().ok()?;
        usize::try_from(from_one.checked_sub(1)?).ok()
    }
}
