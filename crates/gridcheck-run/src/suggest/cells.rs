//! Tells numbers from labels and pairs, finds the spelling of a blank, and tells a puzzle from a
//! full grid.

use gridcheck_read::{Choice, Setting};

use super::reading::Reading;
use super::sample::{Sample, Sampler};
use crate::looks::{BLANK_SIGNS, Look, Zero, could_be_label};

/// Each step may add a setting to the reading of the step before it.
pub fn read(sampler: Sampler, told: &Reading) -> Sample {
    let mut seen = futoshiki(sampler, told).unwrap_or_else(|| sampler.take(told));
    for step in [other_symbols, edges, blank_sign] {
        seen = step(sampler, &seen).unwrap_or(seen);
    }
    if holds_puzzles(&seen) { adding(sampler, &seen, Setting::Partial) } else { seen }
}

fn adding(sampler: Sampler, seen: &Sample, choice: impl Into<Choice>) -> Sample {
    sampler.take(&seen.reading.with(choice))
}

/// A line such as `x < x 3` is a row only once `x` is known for a blank. So each sign for a blank
/// that the text has is tried, and one is taken if it makes squares with signs.
fn futoshiki(sampler: Sampler, told: &Reading) -> Option<Sample> {
    let is_open = !told.is_settled(Setting::Blank) && told.request.field.is_none();
    let text =
        sampler.text.filter(|text| is_open && text.contains(['<', '>', '^', 'v', '∧', '∨']))?;
    let words = || text.split(|letter: char| letter.is_whitespace() || "<>|,;".contains(letter));
    let signs = BLANK_SIGNS.into_iter().filter(|&sign| words().any(|word| word == sign));
    let has_signs = |look: &Look| !look.clues.is_empty() && look.has_blanks();
    signs
        .map(|sign| sampler.take(&told.with(Setting::Blank.with(sign))))
        .find(|seen| seen.is_clean() && seen.mostly(has_signs))
}

fn other_symbols(sampler: Sampler, seen: &Sample) -> Option<Sample> {
    let request = &seen.reading.request;
    if request.rules.symbols.is_some() || request.graeco {
        return None;
    }
    if seen.advised(Setting::Graeco).is_some() {
        return Some(adding(sampler, seen, Setting::Graeco));
    }
    let any = Setting::Symbols.with("any");
    // Among words, a header reads as one more row, and hides how few labels there are.
    let may_have_labels = match seen.looks.is_empty() {
        true => seen.advises(any.clone()),
        false => seen.mostly(|look| look.has_labels() || look.has_mostly_words()),
    };
    let labelled =
        (may_have_labels || seen.well_shaped == 0).then(|| adding(sampler, seen, any))?;
    let is_too_large = labelled.looks.is_empty() && labelled.well_shaped > 0;
    (is_too_large || labelled.mostly(Look::has_labels)).then_some(labelled)
}

fn edges(sampler: Sampler, seen: &Sample) -> Option<Sample> {
    let has_edges = |own: &Sample| own.mostly(Look::has_symbols_for_edges);
    // A 0 in the corner is a cell, which shows only once it is not read as a blank.
    if !has_edges(seen) || !has_edges(&adding(sampler, seen, Setting::Blank.with("."))) {
        return None;
    }
    let reading = seen.reading.with(Setting::Header.with("yes"));
    Some(sampler.take(&reading.with(Setting::RowLabels.with("yes"))))
        .filter(|own| own.well_shaped > 0)
}

fn blank_sign(sampler: Sampler, seen: &Sample) -> Option<Sample> {
    let (request, sign) = (&seen.reading.request, seen.looks.first()?.blank_sign()?);
    let may_be_symbol = request.graeco || (request.rules.symbols.is_some() && could_be_label(sign));
    (!may_be_symbol).then(|| adding(sampler, seen, Setting::Blank.with(sign)))
}

/// A blank in a field book, or in one of many answers, is a fault and not work in progress.
fn holds_puzzles(seen: &Sample) -> bool {
    let are_answers = seen.records > 1 && seen.puzzles > 0;
    if are_answers || seen.reading.needs_full_grid() || !seen.reading.request.long.is_empty() {
        return false;
    }
    match seen.looks.is_empty() {
        true => seen.advised(Setting::Partial).is_some(),
        false => seen.mostly(Look::has_blanks),
    }
}

/// What 0 stands for in the whole input.
pub fn zero(sampler: Sampler, seen: &Sample) -> Zero {
    let (request, rules) = (&seen.reading.request, &seen.reading.request.rules);
    let has_own_symbols = rules.symbols.is_some() || !rules.blank.is_empty() || request.graeco;
    if has_own_symbols || request.givens.is_some() || seen.well_shaped == 0 {
        return Zero::Blank;
    }
    let from_zero = Setting::Symbols.with("0..");
    let counted = adding(sampler, seen, from_zero.clone());
    let Some(first) = counted.looks.first() else {
        return if seen.advises(from_zero) { Zero::Either } else { Zero::Blank };
    };
    if counted.mostly(|look| look.zero() == Zero::Symbol) {
        Zero::Symbol
    } else if counted.looks.iter().all(|look| matches!(look.zero(), Zero::Either | Zero::Symbol)) {
        Zero::Either
    } else if rules.extract && first.zero() == Zero::Slip {
        // A reply claims to be an answer, so there a lone 0 is a number out of range.
        Zero::Slip
    } else {
        Zero::Blank
    }
}
