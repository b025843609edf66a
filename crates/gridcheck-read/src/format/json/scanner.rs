//! Drives the lexer and the parser: over the chunks of a source, and over a sample.

use super::cut::whole_tokens;
use super::document::{Scanned, matrices};
use super::fast::{FastObjects, Scratch};
use super::stream::ToBatch;
use crate::batch::Batch;
use crate::field::Selector;
use crate::json::layout::Json;
use crate::json::lexer::{Lexer, TOKENS_AT_ONCE, Until};
use crate::json::parser::Parser;
use crate::options::Options;
use crate::source::chunk::Chunk;
use crate::text;

pub struct Scanner {
    layout: Json,
    /// In a document, the list of records may lie at any step of the paths.
    fast: Vec<FastObjects>,
}

impl Scanner {
    pub fn new(layout: Json, selector: &Selector) -> Self {
        let depths = if layout.is_by_line { 1 } else { selector.selection.answer.steps.len() };
        let fast =
            (0..depths).filter_map(|depth| FastObjects::new(selector, depth, layout.is_by_line));
        Self { layout, fast: fast.collect() }
    }

    /// How many bytes can be scanned without those that follow.
    pub fn whole(&self, bytes: &[u8], options: &Options) -> usize {
        if self.layout.is_by_line {
            text::whole_lines(bytes)
        } else {
            whole_tokens(bytes, options.level())
        }
    }

    /// Reads JSON Lines into the batch, and leaves a document for its assembly. Returns the number of line ends.
    pub fn scan(
        &self,
        chunk: Chunk,
        selector: &Selector,
        scanned: &mut Scanned,
        batch: &mut Batch,
    ) -> u64 {
        let (level, is_by_line) = (selector.options.level(), self.layout.is_by_line);
        let mut lexer = Lexer::new(chunk.bytes, is_by_line, matrices(selector));
        if !is_by_line {
            return scanned.fill(lexer, &self.fast, selector);
        }
        let tokens = &mut scanned.tokens;
        let mut parser = Parser::new(self.layout);
        let mut scratch = Scratch::new(&selector.options);
        let until = Until {
            tokens: TOKENS_AT_ONCE,
            lines: if self.fast.is_empty() { u64::MAX } else { 1 },
            ..Until::END
        };
        while !lexer.is_done() && batch.failure.is_none() {
            if let Some(fast) = self.fast.first().filter(|_| parser.is_between_lines()) {
                (lexer.at, parser.line) =
                    fast.read(chunk.bytes, (lexer.at, parser.line), selector, &mut scratch, batch);
            }
            tokens.clear();
            lexer.run(level, tokens, until);
            let mut sink = ToBatch { selector, batch };
            let parsed = parser.read(chunk.bytes, &tokens.list, &tokens.codes, &mut sink);
            if parsed.is_ok() && chunk.is_last && lexer.is_done() {
                parser.finish(&mut sink);
            }
            batch.failure = parsed.err().map(Into::into);
        }
        parser.line - 1
    }
}
