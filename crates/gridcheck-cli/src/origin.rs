//! Opens a file, standard input or the text of `--grid` as a source.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridcheck_read::{Source, Stored, printable};

#[derive(Clone, Debug)]
pub enum Origin {
    Path(PathBuf),
    Stdin,
    /// A name, and bytes that are in memory.
    Text(String, Vec<u8>),
}

pub struct Input {
    pub source: Source<'static>,
    /// The file under the source, if threads can read it side by side.
    pub file: Option<Arc<StoredFile>>,
    pub meter: Meter,
}

/// How much of a source has been read, in bytes as they are stored.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    pub read: Arc<AtomicU64>,
    /// How much there was when it was opened, if that is known.
    pub total: Option<u64>,
}

impl Meter {
    /// Fails if the source ends after so few bytes that records must have gone missing.
    fn check_end(&self, bytes: u64) -> io::Result<()> {
        match self.total.filter(|&total| bytes < total) {
            Some(total) => Err(io::Error::other(format!(
                "the file shrank from {total} bytes while it was read"
            ))),
            None => Ok(()),
        }
    }
}

/// A regular file. It is not mapped, since a mapped file that shrinks kills the process.
pub struct StoredFile(File, Meter);

impl StoredFile {
    /// Fills the buffer, or says why not.
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> (usize, Option<io::Result<()>>) {
        let (mut len, mut end) = (0, None);
        while len < buffer.len() && end.is_none() {
            match read_once_at(&self.0, &mut buffer[len..], offset + len as u64) {
                Ok(0) => end = Some(self.1.check_end(offset + len as u64)),
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => end = Some(Err(error)),
            }
        }
        self.1.read.fetch_add(len as u64, Relaxed);
        (len, end)
    }
}

impl Stored for StoredFile {
    fn size(&self) -> u64 {
        self.1.total.unwrap_or(0)
    }

    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        self.read_at(buffer, offset)
            .1
            .map_or(Ok(()), |end| end.and(Err(io::ErrorKind::UnexpectedEof.into())))
    }
}

#[cfg(unix)]
fn read_once_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_once_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}

struct Metered<R>(R, Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        let before = self.1.read.fetch_add(len as u64, Relaxed);
        if len == 0 && !buffer.is_empty() {
            self.1.check_end(before)?;
        }
        Ok(len)
    }
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Stdin => "-".into(),
            Self::Text(name, _) => name.clone(),
        }
    }

    /// The same source in a form that can be opened many times. A pipe is read into memory for that.
    pub fn rereadable(self) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = match &self {
            Self::Stdin => io::stdin().read_to_end(&mut bytes),
            Self::Path(path) if !path.is_file() && !path.is_dir() => {
                File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
            }
            _ => return Ok(self),
        };
        read.map_err(|error| format!("{}: cannot be read: {error}", printable(&self.name())))?;
        Ok(Self::Text(self.name(), bytes))
    }

    pub fn open(&self) -> Result<Input, String> {
        Ok(match self {
            Self::Text(_, text) => Input::new(Cursor::new(text.clone()), None),
            Self::Stdin => Input::new(io::stdin(), stdin_as_file()),
            Self::Path(path) if path.is_dir() => {
                let files = printable(&path.join("*").to_string_lossy());
                return Err(format!("this is a folder; give the files in it, as in {files}"));
            }
            Self::Path(path) => {
                let file = File::open(path).map_err(|error| {
                    let is_grid = self.name().trim_start().starts_with('[');
                    let advice = if is_grid {
                        "; to check this text itself, put --grid before it"
                    } else {
                        ""
                    };
                    format!("cannot be read: {error}{advice}")
                })?;
                let twin = file.try_clone().ok();
                Input::new(file, twin)
            }
        })
    }
}

impl Input {
    fn new(stream: impl Read + Send + 'static, file: Option<File>) -> Self {
        let size = |mut file: &File| {
            let metadata =
                file.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
            // Another program may have read the start of standard input.
            (io::Seek::stream_position(&mut file).ok()? == 0).then_some(metadata.len())
        };
        let meter = Meter { read: Arc::default(), total: file.as_ref().and_then(size) };
        let mut source = Source::new(Box::new(Metered(stream, meter.clone())));
        let file = file
            .filter(|_| cfg!(unix) && meter.total.is_some())
            .map(|file| Arc::new(StoredFile(file, meter.clone())));
        source.stored = file.clone().map(|file| file as Arc<dyn Stored>);
        Self { source, file, meter }
    }
}

#[cfg(unix)]
fn stdin_as_file() -> Option<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
fn stdin_as_file() -> Option<File> {
    None
}
