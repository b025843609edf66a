//! Tells one text with a grid in it from a file of records.

use super::last_grid::needs_field;
use crate::field::column::Column;
use crate::format::lines::candidate::{Candidate, Reading};
use crate::grid::line::cut::Cut;
use crate::grid::line::look::skip_reason;
use crate::grid::line::markup::{self, Place};
use crate::grid::line::vocabulary::Vocabulary;
use crate::grid::shape;
use crate::json::sample::parse_sample;
use crate::message::{Hint, Unreadable, message, quote};
use crate::options::Options;
use crate::record::{Record, Value, chat};
use crate::source::sample::{NoPlan, Sample};
use crate::{reply, text};

/// Whether the sample is a chat, or has one on each line.
pub fn holds_chats(sample: Sample, options: &Options) -> bool {
    let is_chat =
        |record: &Record| matches!(record.value, Value::List(_)) && chat::is_chat(&record.value);
    json_records(sample, options).is_some_and(|records| records.first().is_some_and(is_chat))
}

/// With `--extract` alone, only the last grid is checked, so records would go unchecked.
pub fn refuse_records(sample: Sample, options: &Options) -> Result<(), NoPlan> {
    let tables = [',', ';', '\t', '|']
        .map(|letter| Candidate::new(Reading::Delimited(letter), sample, options));
    sample.more_if(tables.iter().any(|table| table.is_cut && table.lines.len() < 3))?;
    match json_records(sample, options).is_some()
        || tables.iter().any(|table| is_table_of_records(table, options))
    {
        true => Err(message!["this holds records, and ", needs_field()].into()),
        false => Ok(()),
    }
}

/// Whether the sample has a grid among other text. A file of many grids with a failure among them has not.
pub fn would_help(sample: Sample, options: &Options) -> bool {
    let holds_grid = |text: &str| reply::holds_grid_among_text(text, options.alphabet);
    if options.extract
        || !sample.is_complete && sample.bytes.trim_ascii_start().first() != Some(&b'{')
    {
        return false;
    }
    if let Some(records) = json_records(sample, options) {
        let root = Column::of_values(&records, options);
        return root.all_leaves().filter_map(Value::text).any(holds_grid);
    }
    let text = text::decode(sample.bytes);
    let survey = reply::survey(&text, None, options.alphabet);
    // Several grids with a few words each are a file with titles, which needs no such hint.
    let is_reply =
        survey.grids == 1 || survey.words as u64 > 4 * survey.grids || reply::has_tags(&text);
    sample.is_complete && is_reply && holds_grid(&text)
}

/// The values of the sample, if it is JSON and most are objects or lists of records.
fn json_records(sample: Sample, options: &Options) -> Option<Vec<Record<'static>>> {
    matches!(sample.bytes.trim_ascii_start().first(), Some(b'{' | b'[')).then_some(())?;
    let records = parse_sample(sample.bytes, false, options).records;
    let has_parts =
        |value| shape::fields(value, options).is_some() || shape::records(value, options).is_some();
    let with_fields = records.iter().filter(|record| has_parts(&record.value));
    (2 * with_fields.count() > records.len()).then_some(records)
}

/// Whether most lines have the first one's fields, and some field under it holds a whole grid.
fn is_table_of_records(table: &Candidate, options: &Options) -> bool {
    let [first, body @ ..] = &table.lines[..] else { return false };
    let is_regular =
        2 * body.iter().filter(|line| line.fields.len() == first.fields.len()).count() > body.len();
    // In a sentence, a space follows each comma.
    let is_sentence = table.bytes[first.start..first.next]
        .windows(2)
        .any(|pair| matches!(pair, [b',' | b';', b' ']));
    let has_grid = |text: &str| {
        reply::answer(text, Default::default(), None, options.alphabet).order().is_some()
    };
    let is_column = first.fields.len() > 1
        || body.len() > 1 && body.iter().all(|line| table.bytes[line.start] == b'"');
    is_column
        && is_regular
        && !is_sentence
        && body.iter().flat_map(|line| &line.fields).any(|text| has_grid(text))
}

/// A file of rows has no room for words beside them, as in `1 2 3 (ok)`. They would pass for cells,
/// and make a right grid INVALID.
pub fn refuse_remarks(sample: Sample, options: &Options) -> Result<(), NoPlan> {
    let alphabet = options.alphabet;
    let is_told = options.rectangle || options.format.is_some() || options.delimiter.is_some();
    if is_told || !sample.is_complete || !alphabet.is_numeric() {
        return Ok(());
    }
    let (text, mut remark) = (text::decode(sample.bytes), None);
    reply::all(&text, options.order, alphabet, |grid, lines| {
        let Some(order) = grid.order().filter(|&order| alphabet.fits(&grid.cells, order)) else {
            return;
        };
        let has_remark = |line: &&str| {
            let plain = markup::plain(line, Place::File, alphabet);
            let cut = Cut::of(&plain, Vocabulary { alphabet, order: None });
            cut.is_some_and(|cut| cut.width == order && cut.has_remark())
                && skip_reason(line).is_none()
        };
        let end = text::line_at(text.as_bytes(), lines.end).0;
        remark = remark
            .take()
            .or_else(|| text::split_lines(&text[lines.start..end]).find(has_remark).map(quote));
    });
    match remark {
        Some(line) => Err(NoPlan::Refusal(Unreadable {
            message: format!("there is other text after the row {line}").into(),
            hint: Some(Hint::Extract),
        })),
        None => Ok(()),
    }
}
