//! The settings that an input seems to need, from what a sample of it looks like.
//!
//! No verdict is looked at, so no reading is chosen because it is valid. The page applies a
//! suggestion and shows it. The command only prints hints, which rest on the same `looks`.

mod cells;
mod design;
mod fields;
mod names;
mod reading;
mod sample;
#[cfg(test)]
mod tests;
mod text;

use gridcheck_read::{Choice, Message, Setting, clue_lines, give, message};
use serde::Serialize;

pub use self::design::Table;
pub use self::names::Fields;
use self::reading::Reading;
use self::sample::{Sample, Sampler};
use crate::driver::Origin;
use crate::looks::{SUDOKU_ORDER, Zero};
use crate::request::Request;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    /// The settings to add. None overrules what the user has settled.
    pub choices: Vec<Choice>,
    /// The settings that name a field which this input lacks. They are to be left out.
    pub absent: Vec<Setting>,
    /// The clues that are written in the text, or drawn as signs in its puzzle.
    pub clues: Vec<String>,
    /// The puzzle that stands above the last grid of the text. A blank is empty text.
    pub puzzle: Option<Vec<Vec<String>>>,
    /// What only the user can tell. Until it is answered, there is no verdict.
    pub question: Option<Message>,
    /// The grid to check if the answer to the question is that some columns are labels.
    pub table: Option<Table>,
    pub fields: Fields,
}

/// `settled` are the settings that the user has decided, also those that are to stay off.
/// `text` is the whole input, if that is a text in memory. Only then are its lines looked at.
pub fn suggest(
    origins: &[&dyn Origin],
    text: Option<&str>,
    request: Request,
    settled: &[Setting],
) -> Suggestion {
    let sampler = Sampler { origins, text };
    let fields = names::of_input(sampler, request.skip.unwrap_or(0));
    let mut told = Reading::new(request, settled);
    let absent = told.drop_absent_fields(|name| fields.has(name));
    let suggestion = match fields::settle(sampler, told, &fields) {
        (told, None) => for_grids(sampler, &told, &fields),
        (told, question) => Suggestion { choices: told.choices, question, ..Default::default() },
    };
    Suggestion { absent, fields, ..suggestion }
}

/// The fields of an input, for one whose settings are all known.
pub fn fields_on_offer(origins: &[&dyn Origin], skip: u64) -> Fields {
    names::of_input(Sampler { origins, text: None }, skip)
}

/// Everything but the fields, which are settled by now.
fn for_grids(sampler: Sampler, told: &Reading, fields: &Fields) -> Suggestion {
    let plain = cells::read(sampler, told);
    if let Some(question) = plain.question_of_order() {
        let choices = plain.reading.choices.clone();
        return Suggestion { choices, question: Some(question), ..Suggestion::default() };
    }
    if let Some((question, table)) = design::ask_about_columns(sampler, &plain) {
        let (question, table) = (Some(question), Some(table));
        return Suggestion { choices: told.choices.clone(), question, table, ..Default::default() };
    }
    let lines = sampler.text.filter(|_| !fields.are_records);
    // In JSON that reads whole, clues stand in fields, and the reader guards those.
    let prose = lines.filter(|_| !(is_json(sampler) && plain.is_clean()));
    let mut clues =
        Vec::from_iter(prose.into_iter().flat_map(clue_lines::of_text).map(String::from));
    let other = other_reading(sampler, told, &plain, fields);
    let text::Found { sample: seen, puzzle } = other.unwrap_or_else(|| plain.into());
    let signs = puzzle.as_ref().map_or(&[][..], |puzzle| &puzzle.clues);
    clues.extend_from_slice(signs);

    let (mut reading, question) = settle_zero(sampler, &seen);
    let may_have_pairs = lines.is_some() && !told.is_settled(Setting::Partial);
    let question = question.or_else(|| text::ask_about_pairs(&seen).filter(|_| may_have_pairs));
    if signs.is_empty() && is_sudoku(sampler, &seen, &reading) {
        reading = reading.with(Setting::Sudoku);
    }
    let puzzle = puzzle.map(|look| look.rows);
    Suggestion { choices: reading.choices, clues, puzzle, question, ..Suggestion::default() }
}

/// For input that is more than plain squares: replies in a field, grids in a text, or a design.
fn other_reading(
    sampler: Sampler,
    told: &Reading,
    plain: &Sample,
    fields: &Fields,
) -> Option<text::Found> {
    if !told.request.long.is_empty() {
        return None;
    }
    if told.request.field.is_some() {
        return fields::read_as_replies(sampler, told, plain).map(Into::into);
    }
    // Records in JSON are never prose, however many of them fail.
    if fields.are_records && is_json(sampler) {
        return None;
    }
    // A design comes first, since a search inside text would cut its rows into squares.
    let as_design = design::read(sampler, told, plain).map(Into::into);
    as_design.or_else(|| text::read_inside(sampler, told, plain))
}

fn is_json(sampler: Sampler) -> bool {
    sampler.text.is_some_and(|text| text.trim_start().starts_with(['[', '{']))
}

fn settle_zero(sampler: Sampler, seen: &Sample) -> (Reading, Option<Message>) {
    // If 0 is no blank, then it was no reason to allow blanks.
    let full = seen.reading.without(Setting::Partial);
    let from_zero = Setting::Symbols.with("0..");
    match cells::zero(sampler, seen) {
        Zero::Blank => (seen.reading.clone(), None),
        Zero::Slip => (full.with(Setting::Blank.with(".")), None),
        Zero::Symbol => (full.with(from_zero), None),
        Zero::Either => {
            let lead = "What does 0 mean here? It could be a symbol or a blank. ";
            let answers = message![give(from_zero.clone()), " ", give(Setting::Blank.with(0))];
            (full.with(from_zero), Some(message![lead, answers]))
        }
    }
}

/// Grids are Sudoku if most are 9×9. So are 9×9 grids among others, if nearly all could have boxes.
fn is_sudoku(sampler: Sampler, seen: &Sample, reading: &Reading) -> bool {
    if reading.implies_boxes() {
        return true;
    }
    let request = &reading.request;
    let has_signs = request.clues.is_none() && seen.looks.iter().any(|own| !own.clues.is_empty());
    let is_design = !request.long.is_empty() || reading.needs_full_grid();
    if has_signs || is_design || request.regions.is_some() || reading.is_settled(Setting::Sudoku) {
        return false;
    }
    // A file may be sorted by size, so this looks further than the first grids.
    let sizes = if seen.is_complete { seen.sizes.clone() } else { sampler.sizes(&seen.reading) };
    let has_boxes = |order: usize| (2..=order.isqrt()).any(|side| order.is_multiple_of(side));
    let is_nine = |&&(rows, columns): &&_| rows == SUDOKU_ORDER || columns == SUDOKU_ORDER;
    let nines = sizes.iter().filter(is_nine).count();
    let with_boxes = sizes.iter().filter(|&&(_, columns)| has_boxes(columns)).count();
    let has_square_nine = sizes.contains(&(SUDOKU_ORDER, SUDOKU_ORDER));
    2 * nines > sizes.len() || (has_square_nine && 10 * with_boxes >= 9 * sizes.len())
}
