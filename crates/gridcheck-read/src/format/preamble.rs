//! The lines above the first record, which are taken from the source before it is read.

use crate::message::{Reason, Skipped};
use crate::source::Source;
use crate::text;

#[derive(Default)]
pub struct Preamble {
    /// How much of the sample it takes up.
    pub bytes: usize,
    /// How many line ends there are in it.
    pub lines: u64,
    pub skipped: Skipped,
    /// Its header lines, as they stand.
    pub header: Vec<u8>,
    /// The number of records that a lone number in it promises.
    pub count: Option<u64>,
    /// Its last line is such as `grid =`.
    pub ends_in_name: bool,
}

impl Preamble {
    /// Takes the line of the sample that follows those taken so far.
    pub fn take_line(&mut self, sample: &[u8], reason: Reason) {
        self.lines += 1;
        self.skipped.add(reason, self.lines, 1, &sample[self.bytes..]);
        let line = &sample[self.bytes..text::line_at(sample, self.bytes).1];
        self.header.extend(if reason == Reason::Header { line } else { &[] });
        self.bytes += line.len();
    }

    /// Drops the lines that the user asked to skip, and empty ones after them. There may be
    /// any number, so they are not kept for a sample.
    pub fn drop_leading_lines(source: &mut Source, asked: u64) -> Self {
        /// Enough of a line to quote it.
        const QUOTED: usize = 2048;
        let mut preamble = Self::default();
        loop {
            source.fill(1);
            let reason = match source.head().first() {
                Some(_) if preamble.lines < asked => Reason::Asked,
                Some(b'\n' | b'\r') => Reason::Empty,
                _ => return preamble,
            };
            let has_line_end = |head: &[u8]| text::line_at(head, 0).0 < head.len();
            while source.head().len() < QUOTED && !has_line_end(source.head()) && source.read_more()
            {
            }
            preamble.lines += 1;
            preamble.skipped.add(reason, preamble.lines, 1, source.head());
            while !has_line_end(source.head()) && source.end().is_none() {
                source.consume(source.head().len());
                source.read_more();
            }
            source.consume(text::line_at(source.head(), 0).0);
            let len = if source.starts_with(b"\r\n") { 2 } else { source.head().len().min(1) };
            source.consume(len);
        }
    }

    /// Adds a preamble that follows this one.
    pub fn append(&mut self, later: &Self) {
        self.skipped.append(&later.skipped, self.lines);
        self.count = later.count;
        self.header.extend(&later.header);
        self.bytes += later.bytes;
        self.lines += later.lines;
    }
}
