//! A source that is one text, such as a solver's log or an XML file, in which every grid is a record.

use crate::batch::Batch;
use crate::field::Selector;
use crate::grid::failure::reports_failure;
use crate::message::Reason;
use crate::record::{Record, Value};
use crate::source::chunk::Chunk;
use crate::{reply, text};

/// The last chunk is the whole text. Returns 0 for its lines, since no later chunk needs their count.
pub fn scan(chunk: Chunk, selector: &Selector, batch: &mut Batch) -> u64 {
    if !chunk.is_last {
        return 0;
    }
    let (text, options) = (text::decode(chunk.bytes), &selector.options);
    let mut lines = text::lines(text.as_bytes()).zip(1..).peekable();
    // Moves on to the line that holds a byte, and returns its number. Of the lines on the way,
    // those after `last_of_grid` hold no grid.
    let mut go_to = |byte: usize, last_of_grid: u64, batch: &mut Batch| {
        while let Some(((line, _), number)) = lines.next_if(|&((_, next), _)| next <= byte) {
            if number > last_of_grid {
                batch.skipped.add(reason(line), number, 1, line);
            }
        }
        lines.peek().map_or(0, |&(_, number)| number)
    };
    let mut last_of_grid = 0;
    reply::all(&text, options.order, options.alphabet, |grid, place| {
        let line = go_to(place.start, last_of_grid, batch);
        // The lines up to its end are all its own.
        last_of_grid = go_to(place.end, u64::MAX, batch);
        selector.select(&Record { line, value: Value::Grid(grid.into()) }, 0, batch);
    });
    go_to(usize::MAX, last_of_grid, batch);
    0
}

fn reason(line: &[u8]) -> Reason {
    match line.trim_ascii() {
        [] => Reason::Empty,
        line if reports_failure(&text::decode(line)) => Reason::Failure,
        _ => Reason::Text,
    }
}
