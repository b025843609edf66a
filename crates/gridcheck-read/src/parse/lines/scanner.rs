//! Walks through the lines of a chunk. Each step yields a record or a skipped line, so none is lost.

use super::csv;
use super::fast::FastPath;
use super::general::{self, Parsed};
use crate::batch::Batch;
use crate::chunk::Chunk;
use crate::plan::{LineForm, Lines};
use crate::record::Record;
use crate::select::Selector;
use crate::skipped::wrong_count;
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
        let (mut start, mut line, mut codes) = (0, 1, Vec::new());
        loop {
            if let Some(fast) = &self.fast {
                let before = batch.len();
                start = fast.read(chunk.bytes, (start, line), selector, &mut codes, batch);
                line += (batch.len() - before) as u64;
            }
            if start == chunk.bytes.len() {
                return line - 1;
            }
            let (parsed, next) = general::parse(self.layout, chunk, start, selector);
            match parsed {
                Parsed::Record(value) => selector.select(&Record { line, value }, 0, batch),
                Parsed::Skipped(reason) => {
                    batch.skipped.add(reason, line, 1, &chunk.bytes[start..])
                }
            }
            line += text::lines(&chunk.bytes[start..next]).count() as u64;
            start = next;
        }
    }
}

/// Compares the number of records with the count above them.
pub struct Counter {
    promised: Option<u64>,
    records: u64,
}

impl Counter {
    pub fn new(promised: Option<u64>) -> Self {
        Self { promised, records: 0 }
    }

    pub fn add(&mut self, chunk: Chunk, batch: &mut Batch) {
        self.records += batch.len() as u64;
        // Only an exact count shows that the number was not itself a record, cut short.
        if let Some(promised) =
            self.promised.filter(|&count| chunk.is_last && count != self.records)
        {
            batch.failure = Some(wrong_count(promised, self.records));
        }
    }
}
