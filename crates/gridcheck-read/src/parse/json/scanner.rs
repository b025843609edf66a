//! Drives the lexer and the parser: over JSON Lines, over a document, and over a sample.

use super::fast::FastObjects;
use super::frame::Frame;
use super::lexer::{Lexer, Token, Tokens, Until, whole_tokens};
use super::parser::Parser;
use super::sink::Sink;
use super::stream::{Place, ToBatch};
use crate::batch::Batch;
use crate::cell::Code;
use crate::chunk::Chunk;
use crate::fast::Matrices;
use crate::options::Options;
use crate::path::Step;
use crate::plan::Json;
use crate::select::Selector;
use crate::skipped::Skipped;
use crate::text;
use crate::value::Record;

/// A chunk of JSON Lines may be one huge line, so its tokens are parsed in bounded runs.
const TOKENS_AT_ONCE: usize = 4096;

pub struct Scanner {
    layout: Json,
    fast: Option<Box<FastObjects>>,
}

impl Scanner {
    pub fn new(layout: Json, selector: &Selector) -> Self {
        Self {
            layout,
            fast: FastObjects::new(selector).filter(|_| layout.is_by_line).map(Box::new),
        }
    }

    /// How many bytes can be scanned without those that follow.
    pub fn whole(&self, bytes: &[u8], options: &Options) -> usize {
        if self.layout.is_by_line {
            text::whole_lines(bytes)
        } else {
            whole_tokens(bytes, options.level())
        }
    }

    /// Reads JSON Lines into the batch, and a document into tokens. Returns the number of line ends.
    pub fn scan(
        &self,
        chunk: Chunk,
        selector: &Selector,
        tokens: &mut Tokens,
        batch: &mut Batch,
    ) -> u64 {
        let (level, is_by_line) = (selector.options.level(), self.layout.is_by_line);
        // The fast path keeps no spelling of a number, which an item that is picked should have.
        let picks_items = selector
            .selection
            .all_paths()
            .flat_map(|path| &path.steps)
            .any(|step| matches!(step, Step::Item(_)));
        let matrices = Matrices::of_numbers(&selector.options).filter(|_| !picks_items);
        let mut lexer = Lexer::new(chunk.bytes, is_by_line, matrices);
        tokens.clear();
        if !is_by_line {
            return lexer.run(level, tokens, Until::END);
        }
        let mut parser = Parser::new(self.layout);
        let mut in_objects = Matrices::new(selector.options.alphabet);
        let until =
            Until { tokens: TOKENS_AT_ONCE, lines: if self.fast.is_some() { 1 } else { u64::MAX } };
        while !lexer.is_done() && batch.failure.is_none() {
            if let Some(fast) = self.fast.as_ref().filter(|_| parser.is_between_lines()) {
                let before = batch.len();
                lexer.at = fast.read(
                    chunk.bytes,
                    (lexer.at, parser.line),
                    selector,
                    &mut in_objects,
                    batch,
                );
                parser.line += (batch.len() - before) as u64;
            }
            tokens.clear();
            lexer.run(level, tokens, until);
            parse(
                &mut parser,
                Chunk { is_last: chunk.is_last && lexer.is_done(), ..chunk },
                tokens,
                selector,
                batch,
            );
        }
        parser.line - 1
    }
}

/// Parses the tokens of a document's chunks, in order.
pub struct Document<'a> {
    parser: Box<Parser<Place>>,
    selector: &'a Selector<'a>,
}

impl<'a> Document<'a> {
    pub fn new(layout: Json, selector: &'a Selector<'a>) -> Self {
        Self { parser: Box::new(Parser::new(layout)), selector }
    }

    pub fn add(&mut self, chunk: Chunk, lines_before: u64, tokens: &Tokens, batch: &mut Batch) {
        self.parser.line = lines_before + 1;
        parse(&mut self.parser, chunk, tokens, self.selector, batch);
    }
}

fn parse(
    parser: &mut Parser<Place>,
    chunk: Chunk,
    tokens: &Tokens,
    selector: &Selector,
    batch: &mut Batch,
) {
    let mut sink = ToBatch { selector, batch };
    let parsed = parser.read(chunk.bytes, tokens, &mut sink);
    if parsed.is_ok() && chunk.is_last {
        parser.finish(&mut sink);
    }
    batch.failure = parsed.err().map(Into::into);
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
        if parser.read(bytes, &tokens, &mut sampled).is_err() {
            break;
        }
    }
    sampled.spans_lines |= parser.spans_lines;
    sampled.is_cut = parser.close_all(&mut sampled);
    sampled
}
