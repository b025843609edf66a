//! Turns a source into scanned blocks, for any number of threads.
//!
//! A thread reads a block, takes its turn to cut it at a record's end, and scans it.
//! Reading and scanning, which are the bulk, overlap freely.

use std::fs::File;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridcheck_read::{Block, Cutter, End, Reader, Source};

use crate::ordered::{Turns, lock};
use crate::origin::{Input, Meter};

pub struct Feed<'a> {
    pub reader: &'a Reader<'a>,
    block_size: usize,
    file: Option<File>,
    meter: Meter,
    claims: Mutex<Claims>,
    cutter: Turns<Cutter>,
    is_stopped: AtomicBool,
}

/// What decides which bytes the next block gets.
struct Claims {
    source: Source<'static>,
    /// Where the next block starts, once they come straight from the file.
    offset: Option<u64>,
    tickets: u64,
}

impl<'a> Feed<'a> {
    pub fn new(
        Input { source, file, meter }: Input,
        reader: &'a Reader<'a>,
        block_size: usize,
    ) -> Self {
        Self {
            reader,
            block_size,
            file: file.filter(|_| cfg!(unix)),
            meter,
            claims: Mutex::new(Claims { source, offset: None, tickets: 0 }),
            cutter: Turns::new(Cutter::default()),
            is_stopped: AtomicBool::new(false),
        }
    }

    /// Whether detection has read it all, so that more threads would not help.
    pub fn is_small(&self) -> bool {
        lock(&self.claims).source.remaining().is_some_and(|len| len <= self.block_size)
    }

    pub fn bytes_read(&self) -> u64 {
        self.meter.read.load(Relaxed)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Reads and scans the next block, and returns its ticket. Tickets count up from 0.
    pub fn fill(&self, block: &mut Block) -> Option<u64> {
        let (ticket, read) = self.read(block.room(self.block_size))?;
        self.cutter.take(ticket, |cutter| self.reader.cut(cutter, block, read));
        self.reader.scan(block);
        Some(ticket)
    }

    /// Claims the next block: its ticket, its length, and why the source ends there if it does.
    fn read(&self, buffer: &mut [u8]) -> Option<(u64, (usize, Option<End>))> {
        let mut claims = lock(&self.claims);
        if self.is_stopped.load(Relaxed) {
            return None;
        }
        let ticket = claims.tickets;
        claims.tickets += 1;
        let Some(file) = self.file.as_ref().filter(|_| claims.source.is_at_plain_stream()) else {
            let read = claims.source.read(buffer);
            self.is_stopped.fetch_or(read.1.is_some(), Relaxed);
            return Some((ticket, read));
        };
        let offset = claims.offset.unwrap_or_else(|| self.bytes_read());
        claims.offset = Some(offset + buffer.len() as u64);
        drop(claims);
        let (len, end) = read_at(file, buffer, offset);
        self.meter.read.fetch_add(len as u64, Relaxed);
        let end = end.map(|end| end.and_then(|()| self.meter.check_end(offset + len as u64)));
        Some((
            ticket,
            (len, end.map(|end| end.map_err(|error| format!("cannot be read: {error}")))),
        ))
    }
}

/// Fills the buffer, or says why not. Files are not mapped, since one that then shrinks kills the process.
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
