//! The start of a source, from which its plan is made.
//!
//! Its length depends on the content alone, never on how the bytes happened to arrive.

use std::borrow::Cow;

use super::stream::Source;
use crate::message::{Message, Unreadable};
use crate::text::{self, line_at, whole_lines};

const LINES: usize = 128;
pub const BYTES: usize = 64 << 10;
/// How far a sample may grow, when its lines are too long or too few to tell.
const MOST_BYTES: usize = 64 * BYTES;
/// Empty lines and comments do not count as lines, but each takes memory.
const MOST_UNCOUNTED_LINES: usize = 1 << 16;

pub const NO_GRID: &str = "no grid was found";

/// Why a sample gives no plan.
pub enum NoPlan {
    NeedMoreInput(Size),
    Refusal(Unreadable),
}

impl<T: Into<Message>> From<T> for NoPlan {
    fn from(message: T) -> Self {
        Self::Refusal(Unreadable::from(message))
    }
}

/// A sample ends at whichever limit comes first.
#[derive(Clone, Copy)]
pub struct Size {
    lines: usize,
    bytes: usize,
}

impl Size {
    /// With the format and the order given, the first record is enough, so it starts with one line.
    pub fn first(is_hurried: bool) -> Self {
        Self { lines: if is_hurried { 1 } else { LINES }, bytes: BYTES }
    }

    fn next(self) -> Self {
        match self.lines < LINES {
            true => Self { lines: self.lines + 1, ..self },
            false => Self { lines: self.lines.saturating_mul(2), bytes: 2 * self.bytes },
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub bytes: &'a [u8],
    /// The source has no more.
    pub is_complete: bool,
    /// A longer sample would show more.
    has_more: bool,
    size: Size,
}

impl<'a> Sample<'a> {
    pub fn take(source: &'a mut Source, size: Size) -> Self {
        let (mut end, mut searched, mut counted, mut uncounted) = (0, 0, 0, 0);
        let is_full =
            |counted, uncounted| counted == size.lines || uncounted == MOST_UNCOUNTED_LINES;
        let has_ended = loop {
            let head = &source.head()[..source.head().len().min(size.bytes)];
            let whole = searched + whole_lines(&head[searched..]);
            while end < whole && whole > searched && !is_full(counted, uncounted) {
                *if b"#%\r\n".contains(&head[end]) { &mut uncounted } else { &mut counted } += 1;
                end = line_at(head, end).1;
            }
            searched = head.len().saturating_sub(1);
            if is_full(counted, uncounted) {
                break false;
            }
            if head.len() == size.bytes || !source.read_more() {
                end = source.head().len().min(size.bytes);
                break end < size.bytes;
            }
        };
        Self {
            bytes: &source.head()[..end],
            is_complete: has_ended && source.end() == Some(&Ok(())),
            has_more: !has_ended && uncounted < MOST_UNCOUNTED_LINES,
            size,
        }
    }

    /// Whether it is growing line by line, for a caller who waits on each verdict.
    pub fn is_hurried(&self) -> bool {
        self.size.lines < LINES
    }

    pub fn can_grow(&self) -> bool {
        self.has_more && self.size.bytes < MOST_BYTES
    }

    /// Asks for a longer sample if the question is still open and there is more to see.
    pub fn more_if(&self, is_unsure: bool) -> Result<(), NoPlan> {
        if is_unsure && self.can_grow() {
            Err(NoPlan::NeedMoreInput(self.size.next()))
        } else {
            Ok(())
        }
    }

    /// As [`more_if`](Self::more_if), but up to this many bytes in any number of lines.
    pub fn more_up_to(&self, bytes: usize, is_unsure: bool) -> Result<(), NoPlan> {
        let Size { lines, bytes: limit } = self.size;
        let next = match lines {
            ..LINES => self.size.next(),
            usize::MAX => Size { lines, bytes: bytes.min(2 * limit) },
            _ => Size { lines: usize::MAX, bytes: limit },
        };
        let is_short = limit < bytes || lines < usize::MAX && self.bytes.len() < bytes;
        if is_unsure && self.has_more && is_short {
            Err(NoPlan::NeedMoreInput(next))
        } else {
            Ok(())
        }
    }

    /// The sample without a last line that it cuts short.
    pub fn whole_lines(&self) -> &'a [u8] {
        let ends_whole = self.is_complete || self.bytes.ends_with(b"\r");
        if ends_whole { self.bytes } else { &self.bytes[..whole_lines(self.bytes)] }
    }

    pub fn lines(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        text::lines(self.whole_lines()).map(|(line, _)| text::decode(line))
    }

    /// The sample from this byte on.
    pub fn after(self, start: usize) -> Self {
        Self { bytes: &self.bytes[start..], ..self }
    }
}
