//! Where the parser puts what it finds.

use crate::cell::Code;
use crate::record::Record;
use crate::skipped::Skipped;

pub trait Sink {
    /// Takes a record that lies `depth` steps along the paths of the fields.
    fn record(&mut self, record: Record<'static>, depth: usize);

    /// The fast path for a square matrix that is a whole record. False if it is not taken.
    fn square(&mut self, line: u64, codes: &[Code], order: usize) -> bool;

    fn skipped(&mut self) -> &mut Skipped;
}
