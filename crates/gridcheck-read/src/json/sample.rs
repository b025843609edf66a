//! Parses a short text all at once.

use super::frame::Frame;
use super::layout::Json;
use super::lexer::{Lexer, TOKENS_AT_ONCE, Token, Tokens, Until};
use super::parser::Parser;
use super::sink::Sink;
use crate::cell::Code;
use crate::grid::fast::Matrices;
use crate::message::Skipped;
use crate::options::Options;
use crate::record::Record;

/// The values of a sample, each whole. One that the sample cuts is closed where it stops.
#[derive(Default)]
pub struct Sampled {
    pub records: Vec<Record<'static>>,
    pub is_cut: bool,
    /// Some value or comment starts on one line and ends on another.
    pub spans_lines: bool,
    pub has_comments: bool,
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
        sampled.has_comments |= tokens.list.iter().any(|token| matches!(token, Token::Comment(_)));
        // A broken limit is reported in its place, when the source is read.
        if parser.read(bytes, &tokens.list, &tokens.codes, &mut sampled).is_err() {
            break;
        }
    }
    sampled.spans_lines |= parser.spans_lines;
    sampled.is_cut = parser.close_all(&mut sampled);
    sampled
}
