//! Walks through the lines of a chunk. Each step yields a record or a skipped line, so none is lost.

use super::csv;
use super::fast::FastPath;
use super::general::{self, Parsed};
use super::layout::{LineForm, Lines};
use crate::batch::Batch;
use crate::cell::Cells;
use crate::field::Selector;
use crate::record::Record;
use crate::source::chunk::Chunk;
use crate::text;

pub struct Scanner<'a> {
    layout: &'a Lines,
    fast: Option<FastPath>,
}

impl<'a> Scanner<'a> {
    pub fn new(layout: &'a Lines, selector: &Selector) -> Self {
        Self { layout, fast: FastPath::new(layout, selector) }
    }

    /// The length of the whole records.
    pub fn whole(&self, bytes: &[u8]) -> usize {
        match &self.layout.form {
            LineForm::Fields(fields) if fields.spans_lines => {
                csv::whole_records(bytes, fields.delimiter)
            }
            _ => text::whole_lines(bytes),
        }
    }

    /// Returns the number of lines.
    pub fn scan(&self, chunk: Chunk, selector: &Selector, batch: &mut Batch) -> u64 {
        let (mut start, mut line, mut cells) = (0, 1, Cells::default());
        loop {
            if let Some(fast) = &self.fast {
                let before = batch.len();
                start = fast.read(chunk.bytes, (start, line), selector, &mut cells, batch);
                line += (batch.len() - before) as u64;
            }
            if start == chunk.bytes.len() {
                return line - 1;
            }
            let (parsed, next) = general::parse(self.layout, chunk, start, selector);
            let lines = text::lines(&chunk.bytes[start..next]).count() as u64;
            match parsed {
                Parsed::Record(value) => {
                    selector.select(&Record { line, value }, 0, batch);
                    batch.end_item_at(line + lines - 1);
                }
                Parsed::Skipped(reason) => {
                    batch.skipped.add(reason, line, 1, &chunk.bytes[start..])
                }
            }
            line += lines;
            start = next;
        }
    }
}
