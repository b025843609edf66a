//! Standard output and standard error, shared with the progress bar.

use std::io::{self, Write};

use crate::progress::Bar;

/// How many failures, and how many violations of one grid, are shown without `--all`.
pub const SHOWN: usize = 20;

/// Output is passed on in pieces of about this size, so that one long report is never held whole.
const PIECE: usize = 256 << 10;

pub struct Console<'a> {
    pub out: &'a mut (dyn Write + Send),
    pub err: &'a mut (dyn Write + Send),
    pub colour: bool,
    /// Standard error is a terminal.
    pub is_watched: bool,
}

/// Writing to it never fails. The first failure to pass output on is kept instead.
pub struct Printer<'a> {
    out: &'a mut (dyn Write + Send),
    err: &'a mut (dyn Write + Send),
    progress: &'a Bar,
    buffer: Vec<u8>,
    failure: Option<io::Error>,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a mut Console, progress: &'a Bar) -> Self {
        Self { out: console.out, err: console.err, progress, buffer: Vec::new(), failure: None }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    #[inline]
    pub fn print(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= PIECE {
            self.pass_on();
        }
    }

    pub fn pass_on(&mut self) {
        if !self.buffer.is_empty() && !self.has_failed() {
            let write = || self.out.write_all(&self.buffer).and_then(|()| self.out.flush());
            self.failure = self.progress.hidden_during(write).err();
        }
        self.buffer.clear();
    }

    /// A line on standard error, after the output so far.
    pub fn tell(&mut self, message: &str) {
        self.pass_on();
        // There is nowhere left to report that standard error has failed.
        _ = self
            .progress
            .hidden_during(|| self.err.write_all(format!("gridcheck: {message}\n").as_bytes()));
    }

    /// Passes on what is left. If output has failed, says why and returns the exit status.
    pub fn finish(&mut self) -> Option<u8> {
        self.pass_on();
        let error = self.failure.as_ref()?;
        Some(self.progress.hidden_during(|| write_failure(error, self.err)))
    }
}

impl Write for Printer<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.print(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on();
        Ok(())
    }
}

/// Says why output failed, unless its reader just went away, and returns the exit status.
pub fn write_failure(error: &io::Error, err: &mut dyn Write) -> u8 {
    if error.kind() != io::ErrorKind::BrokenPipe {
        _ = writeln!(err, "gridcheck: error: cannot write the output: {error}");
    }
    2
}
