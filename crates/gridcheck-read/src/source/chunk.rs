//! Cuts the blocks of a source into chunks that end where a record does, so that each can be
//! scanned on its own.

use std::ops::Range;

use super::stream::End;
use crate::limits::MAX_LINE;

/// Room before a block for the unfinished record of the block before it.
const HEADROOM: usize = 32 << 10;
/// The system copies faster to the start of a cache line.
const ALIGNMENT: usize = 64;
/// From this length on, the carry is searched for a cut only when it has grown by a quarter.
const LONG_CARRY: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub bytes: &'a [u8],
    /// How many bytes came before it.
    pub offset: u64,
    /// The source ends here, and not through a failure.
    pub is_last: bool,
}

/// A block of bytes as it was read, and then the chunk that was cut from it.
#[derive(Default)]
pub struct Buffer {
    block: Vec<u8>,
    /// Where the bytes that were read start in `block`.
    start: usize,
    /// Holds a chunk that did not fit the block.
    joined: Vec<u8>,
    is_joined: bool,
    range: Range<usize>,
    offset: u64,
    /// Why nothing follows the chunk.
    pub end: Option<End>,
}

impl Buffer {
    pub fn room(&mut self, size: usize) -> &mut [u8] {
        self.block.resize(HEADROOM + ALIGNMENT + size, 0);
        self.start = HEADROOM + self.block.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        &mut self.block[self.start..][..size]
    }

    pub fn chunk(&self) -> Chunk<'_> {
        let bytes = &if self.is_joined { &self.joined } else { &self.block }[self.range.clone()];
        Chunk { bytes, offset: self.offset, is_last: self.end == Some(Ok(())) }
    }

    /// Frees a huge chunk. True if there was one.
    pub fn shrink(&mut self) -> bool {
        let is_huge = self.joined.capacity() > 16 * self.block.len();
        if is_huge {
            (self.joined, self.range) = Default::default();
        }
        is_huge
    }
}

/// Sees the blocks in order, and carries the unfinished record of each over to the next.
#[derive(Default)]
pub struct Cutter {
    carry: Vec<u8>,
    /// The length of the carry when it was last searched in vain.
    searched: usize,
    offset: u64,
    has_ended: bool,
}

impl Cutter {
    /// Makes a chunk of the carry and the `len` bytes just read. `whole` says how many bytes
    /// can be scanned without those that follow.
    pub(crate) fn cut(
        &mut self,
        buffer: &mut Buffer,
        (len, end): (usize, Option<End>),
        too_long: Option<&str>,
        whole: impl Fn(&[u8]) -> usize,
    ) {
        (buffer.range, buffer.is_joined, buffer.offset, buffer.end) =
            (0..0, false, self.offset, None);
        if self.has_ended {
            return;
        }
        buffer.end = end;
        let is_last = buffer.end == Some(Ok(()));
        self.join(buffer, len, |bytes| if is_last { bytes.len() } else { whole(bytes) });
        if let Some(why) = too_long.filter(|_| self.carry.len() > MAX_LINE) {
            buffer.end.get_or_insert_with(|| Err(why.into()));
            self.carry = Vec::new();
        }
        self.offset += buffer.range.len() as u64;
        self.has_ended = buffer.end.is_some();
    }

    fn join(&mut self, buffer: &mut Buffer, len: usize, whole: impl Fn(&[u8]) -> usize) {
        let (block, fresh) = (&mut buffer.block[..buffer.start + len], buffer.start);
        let rest = if let Some(start) =
            fresh.checked_sub(self.carry.len()).filter(|_| self.carry.len() <= HEADROOM)
        {
            block[start..fresh].copy_from_slice(&self.carry);
            buffer.range = start..start + whole(&block[start..]);
            &block[buffer.range.end..]
        } else {
            self.carry.extend_from_slice(&block[fresh..]);
            // Searching a long carry after every block would take quadratic time.
            let (size, next_search) = (self.carry.len(), self.searched + self.searched / 4);
            if buffer.end.is_none() && (LONG_CARRY..=next_search.min(MAX_LINE)).contains(&size) {
                return;
            }
            (buffer.range, buffer.is_joined, self.searched) = (0..whole(&self.carry), true, size);
            if buffer.range.is_empty() {
                return;
            }
            std::mem::swap(&mut buffer.joined, &mut self.carry);
            &buffer.joined[buffer.range.end..]
        };
        self.searched = 0;
        self.carry.clear();
        self.carry.extend_from_slice(rest);
    }
}
