//! Opens a source, and undoes its compression and encoding.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

const STREAM_BUFFER: usize = 64 << 10;

#[derive(Clone, Debug)]
pub enum Origin {
    Path(PathBuf),
    Stdin,
    Text(Vec<u8>),
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Stdin | Self::Text(_) => "-".into(),
        }
    }
}

pub type Stream = Box<dyn Read + Send>;

/// How much of a source has been read, in bytes as they are stored.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    pub read: Arc<AtomicU64>,
    pub total: Option<u64>,
}

struct Metered(Stream, Arc<AtomicU64>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
    }
}

pub struct Source {
    /// The plain bytes read so far.
    pub head: Vec<u8>,
    pub stream: Stream,
    /// The file under the stream, if the rest can be read straight from it.
    pub file: Option<File>,
    /// Why the stream has no more, once that is so.
    pub end: Option<io::Result<()>>,
    pub meter: Meter,
    /// What was undone, such as "gzip".
    pub wrappers: Vec<&'static str>,
}

impl Source {
    pub fn open(origin: &Origin) -> io::Result<Self> {
        let (stream, file): (Stream, _) = match origin {
            Origin::Path(path) => {
                let file = File::open(path)?;
                let twin = file.try_clone().ok();
                (Box::new(file), twin)
            }
            Origin::Stdin => (Box::new(io::stdin()), None),
            Origin::Text(text) => (Box::new(Cursor::new(text.clone())), None),
        };
        let size = |file: &File| file.metadata().ok().filter(|m| m.is_file()).map(|m| m.len());
        let total = file.as_ref().and_then(size).filter(|&size| size > 0);
        let meter = Meter { read: Arc::default(), total };
        let stream = Box::new(Metered(stream, meter.read.clone()));
        let file = file.filter(|_| total.is_some());
        let mut source =
            Self { head: Vec::new(), stream, file, end: None, meter, wrappers: Vec::new() };
        if source.starts_with(b"\x1f\x8b") {
            source.wrap("gzip", |raw| {
                Box::new(MultiGzDecoder::new(BufReader::with_capacity(STREAM_BUFFER, raw)))
            });
        }
        source.fill(2);
        let utf16 = match source.head[..] {
            [0xff, 0xfe, ..] | [b' '..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, b' '..=b'~', 0, b'\t'..=b'~', ..] => Some(UTF_16BE),
            _ => None,
        };
        if utf16.is_some() {
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.encoding(utf16).strip_bom(true);
            // Given only a few bytes of room, the decoder drops part of its last character.
            source.wrap("UTF-16", |raw| Box::new(BufReader::new(decoder.build(raw))));
        }
        if source.starts_with(b"\xef\xbb\xbf") {
            source.head.drain(..3);
        }
        Ok(source)
    }

    /// Reads once more, unless the stream has ended. False if it has.
    pub fn read_more(&mut self) -> bool {
        if self.end.is_some() {
            return false;
        }
        let len = self.head.len();
        self.head.resize(len + STREAM_BUFFER / 4, 0);
        let result = read_once(&mut self.stream, &mut self.head[len..]);
        self.head.truncate(len + result.as_ref().unwrap_or(&0));
        if self.head.len() == len {
            self.end = Some(result.map(drop));
        }
        self.end.is_none()
    }

    pub fn fill(&mut self, len: usize) {
        while self.head.len() < len && self.read_more() {}
    }

    /// Waits for no more bytes than it takes to tell.
    pub fn starts_with(&mut self, magic: &[u8]) -> bool {
        while self.head.len() < magic.len() && magic.starts_with(&self.head) && self.read_more() {}
        self.head.starts_with(magic)
    }

    /// The file and the offset of what follows the head, if threads can read it side by side.
    pub fn rest_of_file(&mut self) -> Option<(File, u64)> {
        let mut file = self.file.take().filter(|_| cfg!(unix))?;
        let offset = file.stream_position().ok()?;
        Some((file, offset))
    }

    fn wrap(&mut self, name: &'static str, decoder: impl FnOnce(Stream) -> Stream) {
        if let Some(Err(_)) = self.end {
            return;
        }
        let rest = std::mem::replace(&mut self.stream, Box::new(io::empty()));
        self.stream = decoder(Box::new(Cursor::new(std::mem::take(&mut self.head)).chain(rest)));
        (self.file, self.end) = (None, None);
        self.wrappers.push(name);
    }
}

pub fn read_once(stream: &mut Stream, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

pub fn read_failure(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "cannot be read: the compressed data is cut off".into(),
        _ => format!("cannot be read: {error}"),
    }
}
