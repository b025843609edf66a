//! Reads a source on one thread, batch by batch.

use super::plan::Plan;
use super::stages::{Assembler, Block, Reader};
use crate::batch::Batch;
use crate::source::Source;
use crate::source::chunk::Cutter;

pub struct Batches<'a> {
    source: Source<'a>,
    reader: &'a Reader<'a>,
    block_size: usize,
    cutter: Cutter,
    assembler: Assembler<'a>,
    block: Block,
    blocks: usize,
}

impl<'a> Batches<'a> {
    pub fn new(source: Source<'a>, reader: &'a Reader<'a>, block_size: usize) -> Self {
        let (cutter, block) = Default::default();
        Self { source, reader, block_size, cutter, assembler: reader.assembler(), block, blocks: 0 }
    }

    /// Moves on to the next batch, which may be empty. False after the last.
    pub fn advance(&mut self) -> bool {
        if self.assembler.has_ended() {
            self.block.batch.clear();
            return false;
        }
        self.fill();
        self.blocks += 1;
        self.assembler.add(&mut self.block);
        true
    }

    fn fill(&mut self) {
        if self.reader.pieces().is_some() {
            return self.reader.read_piece(self.blocks, &mut self.block);
        }
        let read = self.source.read(self.block.room(self.block_size));
        self.reader.cut(&mut self.cutter, &mut self.block, read);
        self.reader.scan(&mut self.block);
    }

    pub(crate) fn plan(&self) -> &Plan {
        self.reader.plan
    }

    pub fn current(&self) -> &Batch {
        &self.block.batch
    }
}
