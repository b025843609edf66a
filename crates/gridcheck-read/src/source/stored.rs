//! Bytes that can be read at any offset, by several threads at once.

use std::io;

pub trait Stored: Send + Sync {
    fn size(&self) -> u64;

    /// Returns how much of the buffer it has filled, and why not all of it if that is so.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> (usize, Option<io::Result<()>>);

    /// Fills the buffer, or fails.
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        match self.read_at(buffer, offset) {
            (_, None) => Ok(()),
            (_, Some(end)) => end.and(Err(io::ErrorKind::UnexpectedEof.into())),
        }
    }
}

impl Stored for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> (usize, Option<io::Result<()>>) {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        let len = io::Read::read(&mut rest.unwrap_or_default(), buffer).unwrap_or(0);
        (len, (len < buffer.len()).then_some(Ok(())))
    }
}
