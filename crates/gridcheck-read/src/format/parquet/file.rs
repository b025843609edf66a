//! Opens a Parquet file, and cuts its rows into pieces that threads can read side by side.

use std::io::{self, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::metadata::FileMetaData;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};

use super::arrow;
use super::column::ColumnValues;
use super::schema::{self, Leaf};
use crate::message::printable;
use crate::source::Stored;
use crate::source::panics::caught;

pub const MAGIC: &[u8] = b"PAR1";
/// A longer row group is read in pieces. Each cut costs a page that is unpacked twice.
const PIECE_ROWS: usize = 1 << 17;

#[derive(Clone)]
pub struct File {
    reader: Arc<SerializedFileReader<Pages>>,
    pub(crate) leaves: Arc<[Arc<Leaf>]>,
    /// For each row group that has rows: its index, its rows, and the number of pieces up to its end.
    groups: Arc<[(usize, usize, usize)]>,
}

impl File {
    pub(crate) fn open(stored: Arc<dyn Stored>) -> Result<Self, String> {
        let reader = Self::guarded(|| SerializedFileReader::new(Pages(stored)))?;
        let (mut groups, mut pieces, mut all_rows) = (Vec::new(), 0usize, 0i64);
        for (index, group) in reader
            .metadata()
            .row_groups()
            .iter()
            .enumerate()
            .filter(|(_, group)| group.num_rows() != 0)
        {
            let rows = usize::try_from(group.num_rows()).map_err(damaged)?;
            (pieces, all_rows) = (
                pieces.saturating_add(rows.div_ceil(PIECE_ROWS)),
                all_rows.saturating_add(group.num_rows()),
            );
            groups.push((index, rows, pieces));
        }
        let metadata = reader.metadata().file_metadata();
        if all_rows != metadata.num_rows() {
            return Err(damaged(format!(
                "it claims {} rows, and its row groups {all_rows}",
                metadata.num_rows()
            )));
        }
        let mut leaves = schema::leaves(metadata.schema())
            .map_err(|why| format!("the Parquet file cannot be read: {why}"))?;
        if let Some(note) = note(metadata, arrow::KEY) {
            arrow::apply(note, &mut leaves)
                .ok_or_else(|| damaged("its Arrow schema cannot be read"))?;
        }
        let leaves = leaves.into_iter().map(Arc::new).collect();
        Ok(Self { reader: Arc::new(reader), leaves, groups: groups.into() })
    }

    /// The columns in which pandas has stored the labels of the rows.
    pub(crate) fn index_names(&self) -> Vec<String> {
        let pandas = note(self.reader.metadata().file_metadata(), "pandas");
        let json = pandas.and_then(|text| serde_json::from_str(text).ok());
        let json: serde_json::Value = json.unwrap_or_default();
        let columns = json["index_columns"].as_array().into_iter().flatten();
        columns.filter_map(|column| Some(column.as_str()?.into())).collect()
    }

    pub fn pieces(&self) -> usize {
        self.groups.last().map_or(0, |&(.., pieces)| pieces)
    }

    /// The columns with these indexes, each at the start of the piece, and the piece's rows.
    pub(crate) fn piece(
        &self,
        piece: usize,
        columns: &[usize],
    ) -> ParquetResult<(Vec<ColumnValues>, Range<usize>)> {
        let place = self.groups.partition_point(|&(.., pieces)| pieces <= piece);
        let Some(&(index, rows, pieces)) = self.groups.get(place) else {
            return Ok((Vec::new(), 0..0));
        };
        let start = (rows.div_ceil(PIECE_ROWS) - (pieces - piece)) * PIECE_ROWS;
        let group = self.reader.get_row_group(index)?;
        let open = |&column: &usize| {
            ColumnValues::new(self.leaves[column].clone(), group.get_column_reader(column)?, start)
        };
        Ok((
            columns.iter().map(open).collect::<ParquetResult<_>>()?,
            start..rows.min(start + PIECE_ROWS),
        ))
    }

    /// Runs work on the file. Any failure of it means that the file is damaged.
    pub(crate) fn guarded<T>(work: impl FnOnce() -> ParquetResult<T>) -> Result<T, String> {
        caught(work).ok_or_else(|| damaged("its data cannot be decoded"))?.map_err(damaged)
    }
}

/// What the file's writer has stored under a key of its own.
fn note<'m>(metadata: &'m FileMetaData, key: &str) -> Option<&'m str> {
    metadata.key_value_metadata()?.iter().find(|pair| pair.key == key)?.value.as_deref()
}

fn damaged(why: impl ToString) -> String {
    format!("the Parquet file is cut off or damaged: {}", printable(&why.to_string()))
}

struct Pages(Arc<dyn Stored>);

/// The bytes from an offset on.
struct Tail(Arc<dyn Stored>, u64);

impl Length for Pages {
    fn len(&self) -> u64 {
        self.0.size()
    }
}

impl ChunkReader for Pages {
    type T = BufReader<Tail>;

    fn get_read(&self, start: u64) -> ParquetResult<Self::T> {
        Ok(BufReader::with_capacity(1024, Tail(self.0.clone(), start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> ParquetResult<Bytes> {
        // The length is only a claim, so it is compared with the file before memory is taken.
        if start.saturating_add(length as u64) > self.len() {
            return Err(ParquetError::EOF("a page lies past the end".into()));
        }
        let mut bytes = vec![0; length];
        self.0.read_exact_at(&mut bytes, start)?;
        Ok(bytes.into())
    }
}

impl Read for Tail {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = (buffer.len() as u64).min(self.0.size().saturating_sub(self.1)) as usize;
        self.0.read_exact_at(&mut buffer[..len], self.1)?;
        self.1 += len as u64;
        Ok(len)
    }
}
