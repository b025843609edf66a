//! Turns a source into batches, for any number of threads.
//!
//! A thread reads a block, takes its turn to cut it at a record's end, scans it, and takes
//! its turn to assemble. Reading and scanning, which are the bulk, overlap freely.

use std::fs::File;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::batch::Batch;
use super::detect::Preamble;
use super::reader::{Assembler, Chunk, Piece, Reader};
use super::source::{Meter, Source, Stream, read_failure, read_once};
use crate::turns::{Turns, lock};

/// Room before a block for the unfinished record of the block before it.
const HEADROOM: usize = 32 << 10;
const MAX_LINE: usize = 64 << 20;
const LINE_LIMIT: &str =
    "a line or record is longer than the limit of 64 MiB (for a field or token it is 16 MiB)";

/// One thread's buffers.
#[derive(Default)]
pub struct Scratch {
    block: Vec<u8>,
    /// Holds a chunk that did not fit the block.
    joined: Vec<u8>,
    piece: Piece,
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

struct Assembly<'a> {
    assembler: Box<dyn Assembler + 'a>,
    lines: u64,
    ended: bool,
}

pub struct Feed<'a> {
    reader: &'a dyn Reader,
    block_size: usize,
    file: Option<File>,
    meter: Meter,
    blocks: Mutex<Blocks>,
    cutter: Turns<Cutter>,
    assembly: Turns<Assembly<'a>>,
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
            assembly: Turns::new(Assembly {
                assembler: reader.assembler(),
                lines: preamble.lines,
                ended: false,
            }),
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

    /// Fills `batch` and returns its ticket; tickets count up from 0 with no gaps.
    ///
    /// `in_order` sees it after all earlier batches, and learns whether it is the last.
    pub fn next(
        &self,
        scratch: &mut Scratch,
        batch: &mut Batch,
        in_order: impl FnOnce(&mut Batch, bool),
    ) -> Option<u64> {
        batch.clear();
        let Scratch { block, joined, piece } = scratch;
        block.resize(HEADROOM + self.block_size, 0);
        let (number, len, end) = self.read(&mut block[HEADROOM..])?;
        let mut failure = end.as_ref().and_then(|end| end.as_ref().err()).map(read_failure);
        let at_end = matches!(end, Some(Ok(())));

        let chunk = self.cutter.take(number, |cutter| {
            let (offset, is_last) = (cutter.offset, at_end && !cutter.ended);
            let bytes = if cutter.ended {
                &[]
            } else {
                cutter.cut(self.reader, block, len, joined, end.is_some(), at_end)
            };
            if cutter.carry.len() > MAX_LINE && !self.reader.is_binary() {
                failure.get_or_insert_with(|| LINE_LIMIT.into());
                cutter.carry = Vec::new();
            }
            cutter.offset += bytes.len() as u64;
            cutter.ended |= end.is_some() || failure.is_some();
            Chunk { bytes, offset, is_last }
        });

        piece.cells.clear();
        piece.lines.clear();
        piece.tokens.clear();
        let lines = self.reader.scan(chunk, piece, batch);

        let is_last = self.assembly.take(number, |assembly| {
            if assembly.ended {
                batch.clear();
                return false;
            }
            let is_last = chunk.is_last && batch.failure.is_none();
            assembly.assembler.add(Chunk { is_last, ..chunk }, assembly.lines, piece, batch);
            assembly.lines += lines;
            batch.failure = batch.failure.take().or(failure);
            assembly.ended = chunk.is_last || batch.failure.is_some();
            in_order(batch, assembly.ended);
            assembly.ended
        });
        if is_last {
            self.stop();
        }
        // One huge record should not leave every thread with a huge buffer.
        if joined.capacity() > 16 * block.len() {
            *scratch = Scratch::default();
        }
        Some(number)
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
    /// Joins the carry and the block, and keeps what follows the last cut as the next carry.
    fn cut<'b>(
        &mut self,
        reader: &dyn Reader,
        block: &'b mut [u8],
        len: usize,
        joined: &'b mut Vec<u8>,
        is_final: bool,
        take_all: bool,
    ) -> &'b [u8] {
        let cut = |bytes: &[u8]| if take_all { bytes.len() } else { reader.cut(bytes) };
        let (bytes, end): (&[u8], _) = if let Some(start) = HEADROOM.checked_sub(self.carry.len()) {
            block[start..HEADROOM].copy_from_slice(&self.carry);
            let bytes = &block[start..HEADROOM + len];
            (bytes, cut(bytes))
        } else {
            self.carry.extend_from_slice(&block[HEADROOM..HEADROOM + len]);
            // Searching a long carry after every block would take quadratic time.
            let size = self.carry.len();
            let due = is_final
                || size < 1 << 20
                || size > (self.searched + self.searched / 4).min(MAX_LINE);
            let end = if due { cut(&self.carry) } else { return &[] };
            if end == 0 {
                self.searched = size;
                return &[];
            }
            std::mem::swap(joined, &mut self.carry);
            (joined, end)
        };
        self.searched = 0;
        self.carry.clear();
        self.carry.extend_from_slice(&bytes[end..]);
        &bytes[..end]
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
