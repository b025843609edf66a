//! Turns a source into batches, for any number of threads.
//!
//! A thread reads a block, takes its turn to cut it at a record's end, and scans it.
//! Reading and scanning, which are the bulk, overlap freely. An [`Assembly`] then sees
//! the parcels in order.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::batch::Batch;
use super::detect::Preamble;
use super::reader::{Assembler, Chunk, Piece, Reader};
use super::source::{Meter, Source, Stream, read_failure, read_once};
use crate::turns::{Turns, lock};

/// Room before a block for the unfinished record of the block before it.
const HEADROOM: usize = 32 << 10;
/// The system copies faster to the start of a cache line.
const ALIGNMENT: usize = 64;
const MAX_LINE: usize = 64 << 20;
const LINE_LIMIT: &str = "a line or record is longer than the limit of 64 MiB (a token may have 16 MiB, a row 32768 cells)";

/// One chunk on its way from bytes to records. Its buffers are used again and again.
#[derive(Default)]
pub struct Parcel {
    pub batch: Batch,
    block: Vec<u8>,
    /// Holds a chunk that did not fit the block.
    joined: Vec<u8>,
    extent: Extent,
    piece: Piece,
    lines: u64,
    /// Why nothing can be read after this chunk.
    failure: Option<String>,
}

/// Where a parcel's chunk lies.
#[derive(Clone, Default)]
struct Extent {
    range: Range<usize>,
    is_joined: bool,
    offset: u64,
    is_last: bool,
}

impl Extent {
    fn chunk<'a>(&self, block: &'a [u8], joined: &'a [u8]) -> Chunk<'a> {
        let bytes = &if self.is_joined { joined } else { block }[self.range.clone()];
        Chunk { bytes, offset: self.offset, is_last: self.is_last }
    }
}

/// The bytes that detection read, then the rest of the source.
struct Blocks {
    head: io::Cursor<Vec<u8>>,
    stream: Stream,
    end: Option<io::Result<()>>,
    /// Where the next block starts, if they come straight from the file.
    offset: u64,
    tickets: u64,
}

#[derive(Default)]
struct Cutter {
    carry: Vec<u8>,
    /// The length of the carry when it was last searched in vain.
    searched: usize,
    offset: u64,
    ended: bool,
}

/// The state that spans chunks.
pub struct Assembly<'a> {
    assembler: Box<dyn Assembler + 'a>,
    lines: u64,
    /// No records follow.
    pub has_ended: bool,
}

impl<'a> Assembly<'a> {
    pub fn new(preamble: &Preamble, reader: &'a dyn Reader) -> Self {
        Self { assembler: reader.assembler(), lines: preamble.lines, has_ended: false }
    }

    /// Completes the batch of the next parcel in order.
    pub fn add(&mut self, parcel: &mut Parcel) {
        let Parcel { batch, block, joined, extent, piece, lines, failure } = parcel;
        if self.has_ended {
            return batch.clear();
        }
        let chunk = Chunk {
            is_last: extent.is_last && batch.failure.is_none(),
            ..extent.chunk(block, joined)
        };
        self.assembler.add(chunk, self.lines, piece, batch);
        self.lines += *lines;
        batch.failure = batch.failure.take().or(failure.take());
        self.has_ended = extent.is_last || batch.failure.is_some();
        // One huge record should not leave every parcel with huge buffers.
        if joined.capacity() > 16 * block.len() {
            (*joined, *piece) = Default::default();
        }
    }
}

pub struct Feed<'a> {
    reader: &'a dyn Reader,
    block_size: usize,
    file: Option<File>,
    meter: Meter,
    blocks: Mutex<Blocks>,
    cutter: Turns<Cutter>,

    stopped: AtomicBool,
    read_by_offset: AtomicU64,
}

impl<'a> Feed<'a> {
    pub fn new(
        mut source: Source,
        preamble: &Preamble,
        reader: &'a dyn Reader,
        block_size: usize,
    ) -> Self {
        let (file, offset) = source.rest_of_file().filter(|_| source.end.is_none()).unzip();
        let mut head = io::Cursor::new(source.head);
        head.set_position(preamble.bytes as u64);
        let offset = offset.unwrap_or(0);
        Self {
            reader,
            block_size,
            file,
            meter: source.meter,
            blocks: Mutex::new(Blocks {
                head,
                stream: source.stream,
                end: source.end,
                offset,
                tickets: 0,
            }),
            cutter: Turns::new(Cutter::default()),

            stopped: AtomicBool::new(false),
            read_by_offset: AtomicU64::new(0),
        }
    }

    /// Whether detection has read it all, so that more threads would not help.
    pub fn is_small(&self) -> bool {
        let blocks = lock(&self.blocks);
        blocks.end.is_some() && blocks.head.get_ref().len() <= self.block_size
    }

    pub fn bytes_read(&self) -> u64 {
        self.meter.read.load(Relaxed) + self.read_by_offset.load(Relaxed)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Scans the next chunk into the parcel, and returns its ticket. Tickets count up from 0.
    pub fn fill(&self, parcel: &mut Parcel) -> Option<u64> {
        let Parcel { batch, block, joined, extent, piece, lines, failure } = parcel;
        block.resize(HEADROOM + ALIGNMENT + self.block_size, 0);
        let start = HEADROOM + block.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let (ticket, len, end) = self.read(&mut block[start..][..self.block_size])?;
        *failure = end.as_ref().and_then(|end| end.as_ref().err()).map(read_failure);

        *extent = self.cutter.take(ticket, |cutter| {
            if cutter.ended {
                return Extent::default();
            }
            let extent =
                cutter.cut(self.reader, &mut block[..start + len], start, joined, end.as_ref());
            if cutter.carry.len() > MAX_LINE && !self.reader.is_binary() {
                failure.get_or_insert_with(|| LINE_LIMIT.into());
                cutter.carry = Vec::new();
            }
            cutter.offset += extent.range.len() as u64;
            cutter.ended = end.is_some() || failure.is_some();
            extent
        });

        batch.clear();
        piece.clear();
        *lines = self.reader.scan(extent.chunk(block, joined), piece, batch);
        Some(ticket)
    }

    /// Claims the next block: its ticket, its length, and why the source ends there if it does.
    fn read(&self, buffer: &mut [u8]) -> Option<(u64, usize, Option<io::Result<()>>)> {
        let mut blocks = lock(&self.blocks);
        if self.stopped.load(Relaxed) {
            return None;
        }
        let ticket = blocks.tickets;
        blocks.tickets += 1;
        let len = io::Read::read(&mut blocks.head, buffer).unwrap_or(0);
        if len > 0 {
            return Some((ticket, len, None));
        }
        let (len, end) = match (blocks.end.take(), &self.file) {
            (Some(end), _) => (0, Some(end)),
            (None, Some(file)) => {
                let offset = blocks.offset;
                blocks.offset += buffer.len() as u64;
                drop(blocks);
                let (len, end) = read_at(file, buffer, offset);
                self.read_by_offset.fetch_add(len as u64, Relaxed);
                return Some((ticket, len, end));
            }
            // One read only, so that a slow writer's records are checked as they come.
            (None, None) => match read_once(&mut blocks.stream, buffer) {
                Ok(len @ 1..) => (len, None),
                end => (0, Some(end.map(drop))),
            },
        };
        if end.is_some() {
            self.stop();
        }
        Some((ticket, len, end))
    }
}

impl Cutter {
    /// Joins the carry and the block's bytes from `fresh` on. What follows the cut is the next carry.
    fn cut(
        &mut self,
        reader: &dyn Reader,
        block: &mut [u8],
        fresh: usize,
        joined: &mut Vec<u8>,
        end: Option<&io::Result<()>>,
    ) -> Extent {
        let is_last = matches!(end, Some(Ok(())));
        let cut = |bytes: &[u8]| if is_last { bytes.len() } else { reader.cut(bytes) };
        let mut extent = Extent { offset: self.offset, is_last, ..Extent::default() };
        let rest = if let Some(start) = fresh.checked_sub(self.carry.len()) {
            block[start..fresh].copy_from_slice(&self.carry);
            extent.range = start..start + cut(&block[start..]);
            &block[extent.range.end..]
        } else {
            self.carry.extend_from_slice(&block[fresh..]);
            // Searching a long carry after every block would take quadratic time.
            let size = self.carry.len();
            if end.is_none()
                && (1 << 20..=(self.searched + self.searched / 4).min(MAX_LINE)).contains(&size)
            {
                return extent;
            }
            (extent.range, extent.is_joined, self.searched) = (0..cut(&self.carry), true, size);
            if extent.range.is_empty() {
                return extent;
            }
            std::mem::swap(joined, &mut self.carry);
            &joined[extent.range.end..]
        };
        self.searched = 0;
        self.carry.clear();
        self.carry.extend_from_slice(rest);
        extent
    }
}

/// Fills the buffer, or says why not.
#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> (usize, Option<io::Result<()>>) {
    use std::os::unix::fs::FileExt;

    let mut len = 0;
    while len < buffer.len() {
        match file.read_at(&mut buffer[len..], offset + len as u64) {
            Ok(count @ 1..) => len += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            end => return (len, Some(end.map(drop))),
        }
    }
    (len, None)
}

#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> (usize, Option<io::Result<()>>) {
    (0, Some(Err(io::ErrorKind::Unsupported.into())))
}
