//! Opens a file, standard input or the text of `--grid` as a source.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use gridcheck_read::{Message, Source, Stored, printable};
use gridcheck_run::{Input, Meter, Origin, Text};

#[derive(Clone, Debug)]
pub enum Place {
    Path(PathBuf),
    Stdin,
    Text(Text),
}

/// Fails if a source ends after so few bytes that records must have gone missing.
fn check_end(meter: &Meter, bytes: u64) -> io::Result<()> {
    match meter.total.filter(|&total| bytes < total) {
        Some(total) => {
            Err(io::Error::other(format!("the file shrank from {total} bytes while it was read")))
        }
        None => Ok(()),
    }
}

/// A regular file. It is not mapped, since a mapped file that shrinks kills the process.
struct StoredFile(File, Meter);

impl Stored for StoredFile {
    fn size(&self) -> u64 {
        self.1.total.unwrap_or(0)
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> (usize, Option<io::Result<()>>) {
        let (mut len, mut end) = (0, None);
        while len < buffer.len() && end.is_none() {
            match read_once_at(&self.0, &mut buffer[len..], offset + len as u64) {
                Ok(0) => end = Some(check_end(&self.1, offset + len as u64)),
                Ok(count) => len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => end = Some(Err(error)),
            }
        }
        self.1.read.fetch_add(len as u64, Relaxed);
        (len, end)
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
            check_end(&self.1, before)?;
        }
        Ok(len)
    }
}

impl Place {
    pub fn is_stdin(&self) -> bool {
        matches!(self, Self::Stdin)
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
        Ok(Self::Text(Text { name: self.name(), bytes: bytes.into() }))
    }
}

impl Origin for Place {
    fn name(&self) -> String {
        match self {
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Stdin => "-".into(),
            Self::Text(text) => text.name(),
        }
    }

    fn open(&self) -> Result<Input, Message> {
        Ok(match self {
            Self::Text(text) => text.open()?,
            Self::Stdin => input(io::stdin(), stdin_as_file()),
            Self::Path(path) if path.is_dir() => {
                let files = printable(&path.join("*").to_string_lossy());
                return Err(format!("this is a folder; give the files in it, as in {files}").into());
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
                input(file, twin)
            }
        })
    }
}

/// `file` is the file under the stream. Threads read it side by side, if it is a regular one.
fn input(stream: impl Read + Send + 'static, file: Option<File>) -> Input {
    let size = |mut file: &File| {
        let metadata =
            file.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
        // Another program may have read the start of standard input.
        (io::Seek::stream_position(&mut file).ok()? == 0).then_some(metadata.len())
    };
    let meter = Meter { read: Arc::default(), total: file.as_ref().and_then(size) };
    let mut source = Source::new(Box::new(Metered(stream, meter.clone())));
    if let Some(file) = file.filter(|_| cfg!(unix) && meter.total.is_some()) {
        source.stored = Some(Arc::new(StoredFile(file, meter.clone())));
    }
    Input { source, meter }
}

#[cfg(unix)]
fn stdin_as_file() -> Option<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
fn stdin_as_file() -> Option<File> {
    None
}
