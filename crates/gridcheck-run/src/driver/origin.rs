//! Where bytes come from. Each front end has origins of its own, such as files.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use gridcheck_read::{Message, Sheet, Source};

pub trait Origin: Sync {
    /// What messages and reports call it.
    fn name(&self) -> String;

    /// An origin of puzzles or maps is opened again for each source of grids.
    fn open(&self) -> Result<Input, Message>;

    /// The sheet to read in place of its bytes, if the caller has unpacked a workbook itself.
    fn sheet(&self) -> Option<Sheet> {
        None
    }
}

pub struct Input {
    pub source: Source<'static>,
    pub meter: Meter,
}

/// How much of a source has been read, in bytes as they are stored.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    pub read: Arc<AtomicU64>,
    /// How much there was when it was opened, if that is known.
    pub total: Option<u64>,
}

/// Bytes that are in memory.
#[derive(Clone, Debug)]
pub struct Text {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl From<Source<'static>> for Input {
    fn from(source: Source<'static>) -> Self {
        Self { source, meter: Meter::default() }
    }
}

impl Origin for Text {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn open(&self) -> Result<Input, Message> {
        Ok(Source::new(Box::new(Cursor::new(self.bytes.clone()))).into())
    }
}
