//! A stream of bytes, with its compression and encoding undone.

use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;
use flate2::bufread::MultiGzDecoder;

use super::stored::Stored;

const STREAM_BUFFER: usize = 64 << 10;

type Stream<'a> = Box<dyn Read + Send + 'a>;

/// Why a source has no more bytes: it is over, or it failed for this reason.
pub type End = Result<(), String>;

pub struct Source<'a> {
    /// Bytes that were read ahead, so that detection could look at them.
    head: Vec<u8>,
    /// How much of the head has been passed on or skipped.
    consumed: usize,
    stream: Stream<'a>,
    end: Option<End>,
    /// What was undone, such as "gzip".
    pub(crate) wrappers: Vec<&'static str>,
    pub(crate) has_byte_order_mark: bool,
    /// The bytes are the cells of a sheet, written as CSV.
    pub(crate) is_sheet: bool,
    /// The same bytes by offset, if the caller can give them so. Parquet is read from its end.
    pub stored: Option<Arc<dyn Stored>>,
}

impl<'a> Source<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        let mut source = Self {
            head: Vec::new(),
            consumed: 0,
            stream,
            end: None,
            wrappers: Vec::new(),
            has_byte_order_mark: false,
            is_sheet: false,
            stored: None,
        };
        if source.starts_with(b"\x1f\x8b") {
            source.wrap("gzip", |raw| {
                Box::new(MultiGzDecoder::new(BufReader::with_capacity(STREAM_BUFFER, raw)))
            });
        }
        // A file that was compressed in parallel starts with a frame to skip.
        #[cfg(feature = "zstd")]
        if source.starts_with(b"\x28\xb5\x2f\xfd") || source.starts_with(b"\x50\x2a\x4d\x18") {
            source.wrap("zstd", unzstd);
        }
        source.fill(3);
        match Encoding::for_bom(source.head()) {
            // UTF-8 stays unwrapped, so that threads can read the file side by side.
            Some((encoding, len)) if encoding == UTF_8 => {
                source.consume(len);
                source.has_byte_order_mark = true;
            }
            Some(_) => source.wrap("UTF-16", |raw| Box::new(DecodeReaderBytes::new(raw))),
            None => {}
        }
        source
    }

    /// Hands over the next bytes, and says why there are no more if that is so.
    ///
    /// It reads the stream once at most, so that a slow writer's records are checked as they come.
    pub fn read(&mut self, buffer: &mut [u8]) -> (usize, Option<End>) {
        let len = self.head().read(buffer).unwrap_or(0);
        self.consume(len);
        if len > 0 {
            return (len, None);
        }
        (self.head, self.consumed) = (Vec::new(), 0);
        let len =
            if self.end.is_none() { read_once(&mut self.stream, buffer, &mut self.end) } else { 0 };
        (len, self.end.clone())
    }

    /// Whether all that is left is the rest of the stream as it is stored. A caller that has
    /// the file may then read it side by side.
    pub fn is_at_plain_stream(&self) -> bool {
        self.head().is_empty() && self.wrappers.is_empty() && self.end.is_none()
    }

    /// How many bytes are left, if the end has been seen.
    pub fn remaining(&self) -> Option<usize> {
        self.end.as_ref().map(|_| self.head().len())
    }

    /// The bytes by offset. A pipe or compressed data has to be read into memory for that.
    #[cfg(feature = "parquet")]
    pub(crate) fn by_offset(&mut self) -> Result<Arc<dyn Stored>, String> {
        const MOST: usize = 1 << 30;
        if let Some(stored) = self.stored.clone().filter(|_| self.wrappers.is_empty()) {
            return Ok(stored);
        }
        self.fill(MOST + 1);
        let too_long =
            || Err("Parquet from a pipe is past the limit of 1 GiB; give it as a file".into());
        self.end.clone().unwrap_or_else(too_long)?;
        Ok(Arc::new(std::mem::take(&mut self.head)))
    }

    /// Goes on with another stream, which has the content of this one in another form.
    #[cfg(feature = "parquet")]
    pub(crate) fn replace(&mut self, name: &'static str, stream: Stream<'a>) {
        self.wrap(name, |_| stream);
    }

    pub fn head(&self) -> &[u8] {
        &self.head[self.consumed..]
    }

    pub(crate) fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    /// Drops the first bytes of the head.
    pub(crate) fn consume(&mut self, len: usize) {
        self.consumed += len;
    }

    /// Reads once more into the head, unless the stream has ended. False if it has.
    pub(crate) fn read_more(&mut self) -> bool {
        if self.end.is_none() {
            self.head.drain(..std::mem::take(&mut self.consumed));
            let len = self.head.len();
            self.head.resize(len + STREAM_BUFFER / 4, 0);
            let added = read_once(&mut self.stream, &mut self.head[len..], &mut self.end);
            self.head.truncate(len + added);
        }
        self.end.is_none()
    }

    pub fn fill(&mut self, len: usize) {
        while self.head().len() < len && self.read_more() {}
    }

    /// Waits for no more bytes than it takes to tell.
    pub(crate) fn starts_with(&mut self, magic: &[u8]) -> bool {
        while self.head().len() < magic.len() && magic.starts_with(self.head()) && self.read_more()
        {
        }
        self.head().starts_with(magic)
    }

    fn wrap(&mut self, name: &'static str, decoder: impl FnOnce(Stream<'a>) -> Stream<'a>) {
        if let Some(Err(_)) = self.end {
            return;
        }
        let rest = std::mem::replace(&mut self.stream, Box::new(io::empty()));
        self.stream = decoder(Box::new(Cursor::new(std::mem::take(&mut self.head)).chain(rest)));
        self.end = None;
        self.wrappers.push(name);
    }
}

#[cfg(feature = "zstd")]
fn unzstd(raw: Stream) -> Stream {
    /// The window of `zstd --long=31`, which is the largest. Only what the data fills is touched.
    const WINDOW_BITS: u32 = if usize::BITS > 32 { 31 } else { 30 };
    let open = || {
        let mut decoder = zstd::Decoder::new(raw)?;
        decoder.window_log_max(WINDOW_BITS)?;
        io::Result::Ok(Box::new(decoder) as Stream)
    };
    // With no memory for a decoder, the source is refused as empty.
    open().unwrap_or_else(|_| Box::new(io::empty()))
}

/// Sets `end` if it reads nothing.
fn read_once(stream: &mut Stream, buffer: &mut [u8], end: &mut Option<End>) -> usize {
    *end = Some(loop {
        match stream.read(buffer) {
            Ok(0) => break Ok(()),
            Ok(len) => return len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                break Err("cannot be read: the compressed data is cut off".into());
            }
            Err(error) => break Err(format!("cannot be read: {error}")),
        }
    });
    0
}
