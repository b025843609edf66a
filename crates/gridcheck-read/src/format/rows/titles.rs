//! Finds which of the lines above the first grid in rows are its title, header, count and size.

use super::classify::LineKind;
use super::layout::{Header, Heading, Headings, Rows};
use super::table::TableLine;
use crate::format::title::{can_be_title, count};
use crate::message::Reason;
use crate::options::Options;
use crate::text;

/// `kinds` has the kind and the number of cells of each line. With the headings comes the last
/// line that is none of them and no failed record, if a whole grid follows it.
pub fn find(
    layout: &Rows,
    lines: &[TableLine],
    kinds: &[(LineKind, usize)],
    options: &Options,
) -> (Headings, Option<u64>) {
    let is_gap = |kind: LineKind| match kind {
        LineKind::Skipped(reason) => reason != Reason::Frame,
        _ => kind == LineKind::Separators,
    };
    let is_text = |kind: LineKind| {
        matches!(kind, LineKind::Text | LineKind::Words | LineKind::Number | LineKind::Stray)
    };
    let first_row =
        kinds.iter().position(|(kind, _)| *kind == LineKind::Row).unwrap_or(kinds.len());
    let rows_from = |start: usize| {
        let kinds =
            kinds[start..].iter().filter(|(kind, _)| *kind != LineKind::Skipped(Reason::Frame));
        kinds.take_while(|(kind, _)| *kind == LineKind::Row).count()
    };
    let mut above: Vec<usize> = (0..first_row).filter(|&index| is_text(kinds[index].0)).collect();
    let has_words = above.last().is_some_and(|&last| kinds[last].0 == LineKind::Words);
    // Words may be the header that the user speaks of, or a damaged first row.
    let are_words_taken = layout.header == Header::Always
        || !options.rectangle
            && above.last().is_some_and(|last| last + 1 == first_row)
            && rows_from(first_row) + 1 == layout.width;
    above.pop_if(|_| has_words && are_words_taken);

    let mut headings = Headings::default();
    let most_titles = 1 + usize::from(has_words && !are_words_taken);
    let can_be_title = |index: usize| {
        can_be_title(text::trim(&lines[index].bare.text), layout.width, options.alphabet)
    };
    while let Some(&index) = above.last() {
        let text = text::trim(&lines[index].bare.text).to_owned();
        let accepted = match kinds[index].0 {
            LineKind::Number if count(&text).is_some() && headings.numbers.len() < 2 => {
                &mut headings.numbers
            }
            LineKind::Text | LineKind::Words
                if can_be_title(index) && headings.titles.len() < most_titles =>
            {
                &mut headings.titles
            }
            _ => break,
        };
        let mut below = kinds[index + 1..]
            .iter()
            .take_while(|(kind, _)| matches!(kind, LineKind::Skipped(_) | LineKind::Separators));
        accepted.insert(
            0,
            Heading {
                line: index as u64 + 1,
                text,
                has_gap_below: below.any(|(kind, _)| is_gap(*kind)),
            },
        );
        above.pop();
    }

    let of_kind =
        |wanted: &[LineKind]| kinds.iter().filter(|(kind, _)| wanted.contains(kind)).count();
    let grids = whole_grids(kinds, usize::from(layout.header == Header::Always && !has_words));
    headings.are_titles_regular = !headings.titles.is_empty()
        && of_kind(&[LineKind::Text, LineKind::Words]) >= grids * headings.titles.len();
    headings.are_numbers_regular =
        !headings.numbers.is_empty() && of_kind(&[LineKind::Number]) >= grids;

    // A size such as `4 4` is read as a short row.
    let is_short = kinds.get(first_row).is_some_and(|&(_, cells)| cells < layout.width);
    let stray = match is_short && rows_from(first_row + 1) == layout.width {
        true => Some(first_row),
        false => above.last().copied().filter(|_| above.iter().all(|&index| can_be_title(index))),
    };
    (headings, stray.map(|index| index as u64 + 1))
}

/// How many squares the rows make, if each has `extra` rows for its header.
fn whole_grids(kinds: &[(LineKind, usize)], extra: usize) -> usize {
    let (mut grids, mut rows) = (0, 0);
    for &(_, cells) in kinds.iter().filter(|(kind, _)| *kind == LineKind::Row) {
        rows += 1;
        if rows >= cells + extra {
            (grids, rows) = (grids + 1, 0);
        }
    }
    grids
}
