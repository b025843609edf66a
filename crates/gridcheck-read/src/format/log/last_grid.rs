//! A source that is one text, such as a chat reply or a program, with a grid somewhere in it.

use crate::batch::Batch;
use crate::field::Selector;
use crate::message::{Message, Setting, message};
use crate::record::{Record, Value};
use crate::source::chunk::Chunk;
use crate::{reply, text};

/// The end of the refusal of a source with many records.
pub fn needs_field() -> Message {
    message![
        Setting::Extract,
        " would check only the last of its grids; name the field of each record with ",
        Setting::Field,
        ", or leave out ",
        Setting::Extract
    ]
}

/// The last chunk is the whole text. Returns no count of lines, since no record follows.
pub fn scan(chunk: Chunk, selector: &Selector, batch: &mut Batch) -> u64 {
    if !chunk.is_last {
        return 0;
    }
    let (text, options) = (text::decode(chunk.bytes), &selector.options);
    let survey = reply::survey(&text, options.order, options.alphabet);
    // One word alone on the first line is the header of a column.
    let first_line = text.lines().next().unwrap_or_default().trim_matches('"');
    let header_words =
        usize::from(first_line.chars().all(|letter| letter.is_alphanumeric() || letter == '_'));
    if survey.grids > 1 && survey.words <= header_words && !reply::has_tags(&text) {
        batch.failure = Some(message![
            format!("this holds nothing but {} grids, and ", survey.grids),
            needs_field()
        ]);
        return 0;
    }
    selector.select(&Record { line: 0, value: Value::String(text) }, 0, batch);
    let has_answer =
        batch.items().any(|item| batch.pair(item).is_ok_and(|pair| !pair.grid.widths.is_empty()));
    batch.skipped.other_grids = survey.grids.saturating_sub(has_answer.into());
    0
}
