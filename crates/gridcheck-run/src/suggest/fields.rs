//! Settles which fields of a file of records to read, or asks.

use gridcheck_read::{Message, Role, Setting, message, names_an_answer};

use super::cells;
use super::names::{Fields, grids_in, has_words, overlap, plan_without_clues};
use super::reading::Reading;
use super::sample::{Sample, Sampler};
use crate::looks::Look;

/// The path of the record itself.
const WHOLE_RECORD: &str = ".";
const REPLY_NAMES: [&str; 3] = ["reply", "response", "completion"];
const PUZZLE_NAMES: [&str; 6] = ["prompt", "puzzle", "puzzles", "quiz", "quizzes", "question"];
/// A field whose first word is one of these holds the right answer, and not the one to check.
const SOLUTION_WORDS: &str =
    "solution solutions solved expected reference correct ground truth target gold label labels";
/// The names of a field book's row, column and treatment.
const PLOT_NAMES: [&[&str]; 3] =
    [&["row"], &["col", "column"], &["trt", "treat", "treatment", "variety", "symbol"]];

/// The reading with all its fields, or as far as it got and a question.
pub fn settle(sampler: Sampler, told: Reading, fields: &Fields) -> (Reading, Option<Message>) {
    let told = with_advised_clues(sampler, told, fields);
    let told = without_clues(sampler, &told).unwrap_or(told);
    let Some(reading) = with_grid_field(sampler, &told, fields) else {
        let lead = "Which field holds the grid to check? Say so with ";
        let rest = message![", and with ", Setting::Givens, " if it answers one."];
        return (told, Some(message![lead, Setting::Field, rest]));
    };
    if !reading.request.long.is_empty() {
        let is_open = reading.request.long.iter().any(String::is_empty);
        let question = "This looks like one plot a line. \
                        Which columns hold the row, the column and the treatment?";
        return (reading, is_open.then(|| question.into()));
    }
    match with_puzzle_field(sampler, &reading, fields) {
        Some(reading) => (with_rule_fields(sampler, reading, fields), None),
        None => {
            let lead = "Several fields hold puzzles. Which one does the grid answer? Say so with ";
            (reading, Some(message![lead, Setting::Givens, "."]))
        }
    }
}

/// The reader stops at a field that holds clues, and names it.
fn with_advised_clues(sampler: Sampler, told: Reading, fields: &Fields) -> Reading {
    let seen = fields.are_records.then(|| sampler.take(&told));
    let advice = seen.as_ref().and_then(|seen| seen.advised(Setting::Clues));
    advice.map(|choice| told.with(choice.clone())).unwrap_or(told)
}

/// Where the user has left the clues out, this names the fields that the reader would choose,
/// since the reader passes over clues only beside a field that is named.
fn without_clues(sampler: Sampler, told: &Reading) -> Option<Reading> {
    let request = &told.request;
    let are_left_out = told.is_settled(Setting::Clues) && request.clues.is_none();
    if !are_left_out || request.field.is_some() || !request.long.is_empty() {
        return None;
    }
    let plan = plan_without_clues(sampler, request.skip.unwrap_or(0))?;
    let named = told.with(Setting::Field.with(plan.field(Role::Answer)?));
    let paired = plan.field(Role::Puzzle).map(|name| named.with(Setting::Givens.with(name)));
    Some(paired.unwrap_or(named)).filter(|reading| sampler.take(reading).reads_well())
}

/// Names the field of the grid, if the records do not read without. `None` if only the user can tell.
fn with_grid_field(sampler: Sampler, told: &Reading, fields: &Fields) -> Option<Reading> {
    let is_named = told.request.field.is_some() || !told.request.long.is_empty();
    if is_named || !has_words(&fields.names) {
        return Some(told.clone());
    }
    let plain = sampler.take(told);
    // Bare grids in a chat read well one by one, but then no answer would meet its puzzle.
    let has_chats =
        fields.is_chat || fields.chats.iter().any(|own| grids_in(sampler, own).is_some());
    let has_chat_with_puzzle = has_chats && plain.looks.iter().any(Look::has_blanks);
    if plain.reads_well() && !has_chat_with_puzzle {
        return Some(told.clone());
    }
    let plots = PLOT_NAMES.map(|names| fields.named(names).unwrap_or_default());
    let has_places = !plots[0].is_empty() && !plots[1].is_empty();
    if !told.is_settled(Setting::Long) && (has_places || plain.advised(Setting::Long).is_some()) {
        return Some(told.with(Setting::Long.with(plots.join(","))));
    }
    if !fields.are_records {
        return Some(told.clone());
    }
    if let Some((log, field)) = as_log(told, fields) {
        return (!has_rival(sampler, &field, fields)).then_some(log);
    }
    if plain.needs_field() { None } else { with_only_text(sampler, told, fields) }
}

/// A log has a reply beside a prompt or a chat, or else one chat that holds both.
/// This returns its reading, and the field of the reply.
fn as_log(told: &Reading, fields: &Fields) -> Option<(Reading, String)> {
    let has_prompt = !fields.all_named(&PUZZLE_NAMES).is_empty() || !fields.chats.is_empty();
    if let Some(reply) = fields.named(&REPLY_NAMES).filter(|_| has_prompt) {
        return Some((told.with(Setting::Field.with(&reply)), reply));
    }
    let chat = match &fields.chats[..] {
        _ if fields.is_chat => WHOLE_RECORD,
        [only] => only,
        _ => return None,
    };
    Some((told.with(Setting::Extract).with(Setting::Field.with(chat)), chat.into()))
}

/// Whether another field may hold the answer that is meant, as `prediction` may beside a chat.
fn has_rival(sampler: Sampler, field: &str, fields: &Fields) -> bool {
    if field == WHOLE_RECORD {
        return false;
    }
    let is_named_reply = REPLY_NAMES.iter().any(|own| own.eq_ignore_ascii_case(field));
    let may_be_answer = |name: &str| match names_an_answer(name) {
        true => sampler.has_any_grid(name),
        false => grids_in(sampler, name).is_some_and(|seen| !seen.mostly(Look::has_blanks)),
    };
    // Beside a `reply`, data sets keep the right answer in `answer`.
    let is_usual_key = |name: &str| is_named_reply && name.eq_ignore_ascii_case("answer");
    let is_solution = |name: &str| names_solution(name) || is_usual_key(name);
    // A chat may hold only the prompt and some examples, and then the reply is in another field.
    let has_replies = is_named_reply || grids_in(sampler, field).is_some();
    // Other text beside a reply is its thinking, or a prompt with examples.
    let is_other_text =
        |name: &str| is_named_reply && !names_an_answer(name) && !is_bare_grid(sampler, name);
    let is_harmless = |name: &str| has_replies && is_solution(name) || is_other_text(name);
    fields.other_than(&[field]).any(|name| !is_harmless(name) && may_be_answer(name))
}

/// Such as `expected_answer` or `metadata.solution`, but not `model_solution` or `corrected_answer`.
fn names_solution(path: &str) -> bool {
    let starts_with_word = |key: &str, word: &str| {
        key.split_at_checked(word.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_lowercase)
        })
    };
    path.split('.').any(|key| SOLUTION_WORDS.split(' ').any(|word| starts_with_word(key, word)))
}

/// Names the one field that has grids inside its text.
fn with_only_text(sampler: Sampler, told: &Reading, fields: &Fields) -> Option<Reading> {
    let with_grids = |name| Some((name, grids_in(sampler, name)?));
    let all = Vec::from_iter(fields.other_than(&[]).filter_map(with_grids));
    // Where a field is a bare grid, the reader has chosen, and the failures are the records' own.
    if all.is_empty() || all.iter().any(|(name, _)| is_bare_grid(sampler, name)) {
        return Some(told.clone());
    }
    let [(name, seen)] = &all[..] else { return None };
    // The puzzles in a log's prompts must not be checked in place of its replies.
    let reading = told.with(Setting::Extract).with(Setting::Field.with(name));
    (!seen.mostly(Look::has_blanks)).then_some(reading)
}

fn is_bare_grid(sampler: Sampler, field: &str) -> bool {
    sampler.take(&Reading::of([Setting::Field.with(field)])).reads_well()
}

/// Naming the answer's field must not drop its puzzle, which would let it change the givens.
/// `None` if several fields could be the puzzle.
fn with_puzzle_field(sampler: Sampler, told: &Reading, fields: &Fields) -> Option<Reading> {
    let is_open = !told.is_settled(Setting::Givens);
    let Some(field) = told.request.field.as_deref().filter(|_| is_open) else {
        return Some(told.clone());
    };
    let with_givens = |name: &str| told.with(Setting::Givens.with(name));
    let paired = |name: &str| sampler.probe(&[(Setting::Field, field), (Setting::Givens, name)]);
    let sets_puzzles = |name: &str| {
        let seen = paired(name);
        seen.mostly(Look::has_puzzle_with_blanks) || (seen.looks.is_empty() && seen.puzzles > 0)
    };
    if field == WHOLE_RECORD {
        return Some(if sets_puzzles(field) { with_givens(field) } else { told.clone() });
    }
    let is_whole_chat = fields.has_chat(field) && sets_puzzles(field);
    let named = if is_whole_chat { vec![field.into()] } else { fields.all_named(&PUZZLE_NAMES) };
    if !is_whole_chat && named.iter().any(|name| overlap(name, field)) {
        return Some(told.clone());
    }
    let holds_puzzles =
        |name: &str| grids_in(sampler, name).is_some_and(|own| own.mostly(Look::has_blanks));
    let is_puzzle =
        |name: &&str| if fields.has_chat(name) { sets_puzzles(name) } else { holds_puzzles(name) };
    // A `prompt` may say no more than "Solve this", with the puzzle in another field.
    let mut found =
        Vec::from_iter(named.iter().map(String::as_str).filter(|own| sets_puzzles(own)));
    // Beside a puzzle that was found by its name, other text holds only examples or steps.
    let (taken, has_named) = ([&found[..], &[field]].concat(), !found.is_empty());
    let others = fields.other_than(&taken).filter(is_puzzle);
    found.extend(others.filter(|name| !has_named || is_bare_grid(sampler, name)));
    let puzzles = |name: &str| {
        Vec::from_iter(paired(name).looks.into_iter().map(|look| (look.puzzle, look.clues)))
    };
    match found[..] {
        // Then each record's error says what is wrong with its puzzle.
        [] => Some(named.first().map_or_else(|| told.clone(), |name| with_givens(name))),
        [only] => Some(with_givens(only)),
        _ if named.is_empty() && holds_puzzles(field) => Some(told.clone()),
        // Of two fields with the same puzzles the prompt is taken, since it may have clues too.
        _ if found.windows(2).all(|two| puzzles(two[0]) == puzzles(two[1])) => {
            found.into_iter().min_by_key(|name| is_bare_grid(sampler, name)).map(with_givens)
        }
        _ => None,
    }
}

/// Adds the fields that hold rules. Passing over them would pass a wrong answer.
fn with_rule_fields(sampler: Sampler, mut reading: Reading, fields: &Fields) -> Reading {
    if !fields.are_records {
        return reading;
    }
    if let Some(name) = fields.named(&["regions"]) {
        reading = reading.with(Setting::Regions.with(name));
    }
    let by_name = fields.named(&["clues"]).filter(|name| !holds_numbers(sampler, &reading, name));
    let name = by_name.or_else(|| field_with_clues(sampler, &reading, fields));
    name.map(|name| reading.with(Setting::Clues.with(name))).unwrap_or(reading)
}

/// In many data sets, a column that is named `clues` only counts the givens, or holds them.
fn holds_numbers(sampler: Sampler, reading: &Reading, name: &str) -> bool {
    let mut by_field = reading.clone();
    by_field.request.by = vec![name.into()];
    let values = sampler.take(&by_field).values;
    let has_digits = values.iter().any(|value| value.contains(|own: char| own.is_ascii_digit()));
    has_digits && !has_words(&values)
}

/// The first field that has clues. The reader's guard then stops at any other.
fn field_with_clues(sampler: Sampler, reading: &Reading, fields: &Fields) -> Option<String> {
    let is_open = |field: &&str| *field != WHOLE_RECORD && !reading.is_settled(Setting::Clues);
    let field = reading.request.field.as_deref().filter(is_open)?;
    let has_clues = |name: &&str| {
        sampler.probe(&[(Setting::Field, field), (Setting::Clues, name)]).has_own_clues
    };
    let taken = [field, reading.request.givens.as_deref().unwrap_or(field)];
    fields.other_than(&taken).find(has_clues).map(String::from)
}

/// The named field as replies, if it has more grids that way than as bare grids.
pub fn read_as_replies(sampler: Sampler, told: &Reading, plain: &Sample) -> Option<Sample> {
    if plain.reads_well() {
        return None;
    }
    let replies = cells::read(sampler, &told.with(Setting::Extract));
    // Each sample ends once it has enough grids, so their shares are compared.
    let has_more = replies.well_shaped * plain.records.max(1) > plain.well_shaped * replies.records;
    // Where every reply is empty, only the prompts show that this is a log.
    let has_only_puzzles = plain.well_shaped == 0 && replies.puzzles > plain.puzzles;
    (has_more || has_only_puzzles).then_some(replies)
}
