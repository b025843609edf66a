//! Where the parser puts what it finds.

use super::frame::Frame;
use crate::cell::Code;
use crate::message::Skipped;
use crate::record::Record;

pub trait Sink {
    /// What the sink remembers about each open bracket.
    type Place: Copy + Default;

    /// The place of the field with this key, or else of an item of a list.
    fn enter(&self, outer: Self::Place, key: Option<&str>) -> Self::Place;

    /// The innermost bracket has one more item. The sink may take items out, so that a long list
    /// need not be held. Fails if the input is past a limit.
    fn grown(&mut self, open: &mut [Frame<Self::Place>]) -> Result<(), String>;

    /// Takes a value that stands outside all brackets.
    fn record(&mut self, record: Record<'static>);

    /// The fast path for a square matrix of numbers that is a whole record. False if it is not taken.
    fn square(&mut self, line: u64, numbers: &[Code], order: usize) -> bool;

    fn skipped(&mut self) -> &mut Skipped;
}
