//! Drives the lexer and the parser: over the chunks of a source, and over a sample.

use super::cut::whole_tokens;
use super::document::{Scanned, matrices};
use super::fast::{FastObjects, Scratch};
use super::frame::Frame;
use super::layout::Json;
use super::lexer::{Lexer, Token, Tokens, Until};
use super::parser::Parser;
use super::sink::Sink;
use super::stream::ToBatch;
use crate::batch::Batch;
use crate::cell::Code;
use crate::field::Selector;
use crate::grid::fast::Matrices;
use crate::message::Skipped;
use crate::options::Options;
use crate::record::Record;
use crate::source::chunk::Chunk;
use crate::text;

/// A chunk of JSON Lines may be one huge line, so its tokens are parsed in bounded runs.
const TOKENS_AT_ONCE: usize = 4096;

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

/// The values of a sample, each whole. One that the sample cuts is closed where it stops.
#[derive(Default)]
pub struct Sampled {
    pub records: Vec<Record<'static>>,
    pub is_cut: bool,
    /// Some value or comment starts on one line and ends on another.
    pub spans_lines: bool,
    skipped: Skipped,
}

impl Sink for Sampled {
    type Place = ();

    fn enter(&self, (): (), _: Option<&str>) {}

    fn grown(&mut self, _: &mut [Frame<()>]) -> Result<(), String> {
        Ok(())
    }

    fn record(&mut self, record: Record<'static>) {
        self.records.push(record);
    }

    fn square(&mut self, _: u64, _: &[Code], _: usize) -> bool {
        false
    }

    fn skipped(&mut self) -> &mut Skipped {
        &mut self.skipped
    }
}

pub fn parse_sample(bytes: &[u8], is_by_line: bool, options: &Options) -> Sampled {
    let (mut tokens, mut sampled) = (Tokens::default(), Sampled::default());
    let mut lexer = Lexer::new(bytes, is_by_line, Matrices::of_numbers(options));
    let mut parser = Parser::new(Json { is_by_line, ..Json::default() });
    let is_long_comment =
        |token: &Token| matches!(token, Token::Comment(span) if span.line_ends(bytes) > 0);
    while !lexer.is_done() {
        tokens.clear();
        lexer.run(options.level(), &mut tokens, Until { tokens: TOKENS_AT_ONCE, ..Until::END });
        sampled.spans_lines |= tokens.list.iter().any(is_long_comment);
        // A broken limit is reported in its place, when the source is read.
        if parser.read(bytes, &tokens.list, &tokens.codes, &mut sampled).is_err() {
            break;
        }
    }
    sampled.spans_lines |= parser.spans_lines;
    sampled.is_cut = parser.close_all(&mut sampled);
    sampled
}
