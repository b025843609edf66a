//! Turns a source into scanned blocks, for any number of threads.
//!
//! A thread reads a block, takes its turn to cut it at a record's end, and scans it.
//! Reading and scanning, which are the bulk, overlap freely.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use gridcheck_read::{Block, Cutter, End, Reader, Source, Stored};

use super::ordered::{Turns, lock};
use super::origin::{Input, Meter};

pub struct Feed<'a> {
    pub reader: &'a Reader<'a>,
    block_size: usize,
    /// The file under the source, if threads can read it side by side.
    file: Option<Arc<dyn Stored>>,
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
    pub fn new(Input { source, meter }: Input, reader: &'a Reader<'a>, block_size: usize) -> Self {
        Self {
            reader,
            block_size,
            file: source.stored.clone(),
            meter,
            claims: Mutex::new(Claims { source, offset: None, tickets: 0 }),
            cutter: Turns::new(Cutter::default()),
            is_stopped: AtomicBool::new(false),
        }
    }

    /// Whether detection has read it all, so that more threads would not help.
    pub fn is_small(&self) -> bool {
        if let Some(pieces) = self.reader.pieces() {
            return pieces == 1;
        }
        lock(&self.claims).source.remaining().is_some_and(|len| len <= self.block_size)
    }

    /// How many blocks may wait for a slower thread's, beyond one for each thread.
    pub fn spare_blocks(&self) -> usize {
        // A piece of Parquet holds many MiB of cells.
        if self.reader.pieces().is_some() { 1 } else { 6 }
    }

    pub fn bytes_read(&self) -> u64 {
        self.meter.read.load(Relaxed)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Reads and scans the next block, and returns its ticket. Tickets count up from 0.
    pub fn fill(&self, block: &mut Block) -> Option<u64> {
        if let Some(pieces) = self.reader.pieces() {
            let ticket =
                self.claim().map(|(ticket, _)| ticket).filter(|&ticket| ticket < pieces as u64)?;
            self.reader.read_piece(ticket as usize, block);
            return Some(ticket);
        }
        let (ticket, read) = self.read(block.room(self.block_size))?;
        self.cutter.take(ticket, |cutter| self.reader.cut(cutter, block, read));
        self.reader.scan(block);
        Some(ticket)
    }

    fn claim(&self) -> Option<(u64, MutexGuard<'_, Claims>)> {
        let mut claims = lock(&self.claims);
        claims.tickets += 1;
        (!self.is_stopped.load(Relaxed)).then(|| (claims.tickets - 1, claims))
    }

    /// Claims the next block: its ticket, its length, and why the source ends there if it does.
    fn read(&self, buffer: &mut [u8]) -> Option<(u64, (usize, Option<End>))> {
        let (ticket, mut claims) = self.claim()?;
        let Some(file) = self.file.as_ref().filter(|_| claims.source.is_at_plain_stream()) else {
            let read = claims.source.read(buffer);
            self.is_stopped.fetch_or(read.1.is_some(), Relaxed);
            return Some((ticket, read));
        };
        let offset = claims.offset.unwrap_or_else(|| self.bytes_read());
        claims.offset = Some(offset + buffer.len() as u64);
        drop(claims);
        let (len, end) = file.read_at(buffer, offset);
        Some((
            ticket,
            (len, end.map(|end| end.map_err(|error| format!("cannot be read: {error}")))),
        ))
    }
}
