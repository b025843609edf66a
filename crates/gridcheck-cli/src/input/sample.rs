//! The prefix of a source from which its layout is decided.
//!
//! Its length depends on the content alone, never on how the bytes happened to arrive.

use super::source::Source;
use super::text::{line_at, whole_lines};

const LINES: usize = 128;
const BYTES: usize = 64 << 10;
/// How often the limits may double, when the lines are too long or too few to tell.
const DOUBLINGS: usize = 6;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub bytes: &'a [u8],
    /// The source has no more.
    pub complete: bool,
    /// A longer sample can be asked for.
    pub can_grow: bool,
    /// The user gave the format and the order, so the first record is enough.
    pub hurried: bool,
}

impl<'a> Sample<'a> {
    /// The `step`-th of ever longer samples. In a hurry the first steps are a line each.
    pub fn take(source: &'a mut Source, step: usize, hurried: bool) -> Self {
        let short_steps = if hurried { LINES - 1 } else { 0 };
        let doublings = step.saturating_sub(short_steps);
        let lines = if step < short_steps { step + 1 } else { LINES << doublings };
        let bytes = BYTES << doublings;
        let (mut end, mut counted) = (0, 0);
        let mut searched = 0;
        let complete = loop {
            let head = &source.head[..source.head.len().min(bytes)];
            let whole = searched + whole_lines(&head[searched..]);
            while end < whole && counted < lines && whole > searched {
                let start = end;
                end = line_at(head, start).1;
                counted += usize::from(!b"#%\r\n".contains(&head[start]));
            }
            searched = head.len().saturating_sub(1);
            if counted == lines {
                break false;
            }
            if head.len() == bytes || !source.read_more() {
                end = source.head.len().min(bytes);
                break end < bytes && matches!(source.end, Some(Ok(())));
            }
        };
        let failed = matches!(source.end, Some(Err(_))) && counted < lines && end < bytes;
        let can_grow = !complete && !failed && doublings < DOUBLINGS;
        Self { bytes: &source.head[..end], complete, can_grow, hurried: step < short_steps }
    }

    /// The sample without a last line that it cuts short.
    pub fn lines(&self) -> &'a [u8] {
        let ends_whole = self.complete || self.bytes.ends_with(b"\r");
        if ends_whole { self.bytes } else { &self.bytes[..whole_lines(self.bytes)] }
    }

    pub fn is_long(&self) -> bool {
        self.bytes.len() >= BYTES
    }
}
