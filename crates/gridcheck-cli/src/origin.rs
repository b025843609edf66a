//! Opens a file, standard input or the text of `--grid` as a source.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridcheck_read::Source;

#[derive(Clone, Debug)]
pub enum Origin {
    Path(PathBuf),
    Stdin,
    Text(Vec<u8>),
}

pub struct Input {
    pub source: Source<'static>,
    /// The file under the source, if it is a regular one.
    pub file: Option<File>,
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
    pub fn check_end(&self, bytes: u64) -> io::Result<()> {
        match self.total.filter(|&total| bytes < total) {
            Some(total) => Err(io::Error::other(format!(
                "the file shrank from {total} bytes while it was read"
            ))),
            None => Ok(()),
        }
    }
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
            Self::Stdin | Self::Text(_) => "-".into(),
        }
    }

    pub fn open(&self) -> Result<Input, String> {
        Ok(match self {
            Self::Text(text) => Input::new(Cursor::new(text.clone()), None),
            Self::Stdin => Input::new(io::stdin(), stdin_as_file()),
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
        let source = Source::new(Box::new(Metered(stream, meter.clone())));
        Self { source, file: file.filter(|_| meter.total.is_some()), meter }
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
