//! The lines that wait for a grid to be the title, number or header of.
//!
//! Each ends as a skipped line if it is such as the first grid has, and otherwise as an error.

use super::classify::LineKind;
use super::layout::Rows;
use crate::batch::Batch;
use crate::cell::{Alphabet, Cells};
use crate::format::title::{can_be_title, count};
use crate::grid::clues;
use crate::grid::numbering::same_but_for_numbers;
use crate::message::{Message, Reason, Setting, give, message, quote, wrong_count};

/// No grid has more headings: a title, a count, a size and a header.
const MOST: usize = 4;

pub struct Waiting {
    pub line: u64,
    pub kind: LineKind,
    pub text: String,
    /// Its cells, in case it is the grid's damaged first row.
    pub cells: Option<Cells>,
    pub has_gap_above: bool,
    pub has_gap_below: bool,
    /// What stands under a title in place of its grid, and its line.
    pub instead: Option<(u64, String)>,
}

pub struct Headings<'a> {
    layout: &'a Rows,
    alphabet: &'a Alphabet,
    waiting: Vec<Waiting>,
    has_seen_grid: bool,
    /// Whether each grid so far has had its titles, and whether each has had a number.
    are_titles_regular: bool,
    are_numbers_regular: bool,
    last_number: Option<u64>,
    has_later_numbers: bool,
    /// How many lines have ended as errors.
    pub rejected_lines: u64,
}

impl<'a> Headings<'a> {
    pub fn new(layout: &'a Rows, alphabet: &'a Alphabet) -> Self {
        Self {
            layout,
            alphabet,
            waiting: Vec::new(),
            has_seen_grid: false,
            are_titles_regular: layout.headings.are_titles_regular,
            are_numbers_regular: layout.headings.are_numbers_regular,
            last_number: None,
            has_later_numbers: false,
            rejected_lines: 0,
        }
    }

    /// Whether a grid could end now and change nothing here.
    #[inline]
    pub fn are_idle(&self) -> bool {
        self.waiting.is_empty()
            && self.has_seen_grid
            && !self.are_titles_regular
            && !self.are_numbers_regular
    }

    pub fn allow_text(&self) -> bool {
        !self.has_seen_grid || !self.layout.headings.titles.is_empty()
    }

    pub fn allow_number(&self) -> bool {
        !self.layout.headings.numbers.is_empty()
            || self.waiting.iter().any(|heading| heading.kind == LineKind::Number)
    }

    /// Whether the last heading is a header. One of words is made that.
    pub fn claim_header(&mut self) -> bool {
        let header = self
            .waiting
            .last_mut()
            .filter(|last| matches!(last.kind, LineKind::Header | LineKind::Words));
        header.map(|header| (header.kind, header.cells) = (LineKind::Header, None)).is_some()
    }

    #[inline]
    pub fn may_end_in_row(&self) -> bool {
        self.waiting.last().is_some_and(|heading| heading.cells.is_some())
    }

    /// Takes back the heading on this line as a row, if it could be one.
    pub fn take_row(&mut self, line: u64) -> Option<Cells> {
        self.waiting.pop_if(|heading| heading.cells.is_some() && heading.line == line)?.cells
    }

    /// Notes an empty line, or the like, under the last heading.
    #[inline]
    pub fn note_gap(&mut self) {
        if let Some(last) = self.waiting.last_mut() {
            last.has_gap_below = true;
        }
    }

    pub fn push(&mut self, heading: Waiting, batch: &mut Batch) {
        let title = self.layout.headings.titles.first().filter(|_| self.has_seen_grid);
        let is_title = |heading: &Waiting| {
            title.is_some_and(|title| same_but_for_numbers(&title.text, &heading.text))
        };
        // "Grid 2" and then "No solution" are one failed record.
        if let Some(last) =
            self.waiting.last_mut().filter(|last| last.instead.is_none() && is_title(last))
            && heading.kind == LineKind::Text
            && !is_title(&heading)
        {
            (last.instead, last.cells) = (Some((heading.line, heading.text)), None);
            return;
        }
        self.waiting.push(heading);
        self.reject_all_but(MOST, batch);
    }

    /// Makes an error of each heading before the last `kept`.
    pub fn reject_all_but(&mut self, kept: usize, batch: &mut Batch) {
        for Waiting { line, kind, text, instead, .. } in
            self.waiting.drain(..self.waiting.len().saturating_sub(kept))
        {
            self.rejected_lines += 1 + u64::from(instead.is_some());
            let message = match &instead {
                Some((_, instead)) => {
                    message![format!(
                        "{} has no grid under it, but {}",
                        quote(&text),
                        quote(instead)
                    )]
                }
                None if kind == LineKind::Stray => {
                    message![format!("{} lacks the prefix of the other rows", quote(&text))]
                }
                None if clues::has_clue(&text) => {
                    message![
                        format!(
                            "{} is a clue; put the clues in a file of their own, and ",
                            quote(&text)
                        ),
                        give(Setting::CluesFile)
                    ]
                }
                None => {
                    message![format!("{} is neither a row nor the title of a grid", quote(&text))]
                }
            };
            batch.push_error(line, message);
            batch.end_item_at(instead.map_or(line, |(line, _)| line));
        }
    }

    /// At the end of a grid, skips the headings that it may have, and rejects those before them.
    pub fn settle(&mut self, order: usize, batch: &mut Batch) {
        let plan = &self.layout.headings;
        let allowed_numbers =
            if self.has_seen_grid { plan.numbers.len().min(1) } else { plan.numbers.len() };
        let (mut headers, mut numbers, mut titles) = (1, allowed_numbers, plan.titles.len());
        let accepted = self.waiting.iter().rev().take_while(|heading| {
            let left = match heading.kind {
                LineKind::Header => &mut headers,
                LineKind::Number => &mut numbers,
                _ => &mut titles,
            };
            let is_accepted = *left > 0 && self.fits(heading, order);
            *left -= usize::from(is_accepted);
            is_accepted
        });
        self.reject_all_but(accepted.count(), batch);
        self.are_titles_regular &= titles == 0;
        self.are_numbers_regular &= numbers == 0;
        self.has_later_numbers |= self.has_seen_grid && numbers < allowed_numbers;
        self.has_seen_grid = true;
        for Waiting { line, kind, text, .. } in self.waiting.drain(..) {
            let reason = match kind {
                LineKind::Number => Reason::Number,
                LineKind::Text => Reason::Title,
                _ => Reason::Header,
            };
            self.last_number = count(&text).or(self.last_number);
            batch.skipped.add(reason, line, 1, text.as_bytes());
        }
    }

    /// Whether the line reads like the first grid's heading, or at least stands where that does.
    /// A failed record stands apart from the next grid, as a grid would.
    fn fits(&self, heading: &Waiting, order: usize) -> bool {
        let plan = &self.layout.headings;
        let (firsts, is_regular) = match heading.kind {
            LineKind::Header => return true,
            LineKind::Stray => return false,
            LineKind::Number => (&plan.numbers, self.are_numbers_regular),
            _ => (&plan.titles, self.are_titles_regular),
        };
        if !self.has_seen_grid {
            return firsts.iter().any(|first| first.line == heading.line);
        }
        let is_spaced_alike =
            firsts.iter().any(|first| first.has_gap_below == heading.has_gap_below);
        let (is_sound, is_alike) = match (heading.kind, count(&heading.text)) {
            (LineKind::Number, number) => {
                let expected = [
                    Some(order as u64),
                    self.last_number,
                    self.last_number.map(|last| last.saturating_add(1)),
                ];
                (number.is_some(), expected.contains(&number) && is_spaced_alike)
            }
            _ => (
                heading.instead.is_none() && can_be_title(&heading.text, order, self.alphabet),
                firsts.iter().any(|first| same_but_for_numbers(&first.text, &heading.text)),
            ),
        };
        let is_attached = heading.has_gap_above && !heading.has_gap_below;
        is_sound && (is_alike || is_attached || is_regular && is_spaced_alike)
    }

    /// The failure, if a number above the first of several grids can only be their count, and is not.
    pub fn wrong_count(&self, records: u64) -> Option<Message> {
        let numbers = &self.layout.headings.numbers;
        let own = &numbers[..numbers.len() - usize::from(self.has_later_numbers)];
        let values = own.iter().filter_map(|number| count(&number.text));
        let promised = values.clone().find(|&value| value != self.layout.width as u64)?;
        (records > 1 && !values.clone().any(|value| value == records))
            .then(|| wrong_count(promised, records))
    }
}
