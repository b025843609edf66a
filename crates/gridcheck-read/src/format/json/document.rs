//! JSON whose values span lines. Its chunks are cut into tokens side by side, and parsed in order.
//!
//! The scan also reads any run of clean objects, though it cannot know that those are records.
//! Where the parser finds that they are, it takes them as they are, and otherwise it reads them again.

use std::ops::Range;

use super::fast::{FastObjects, Scratch};
use super::stream::{Place, ToBatch};
use crate::batch::Batch;
use crate::field::Selector;
use crate::grid::fast::Matrices;
use crate::json::layout::Json;
use crate::json::lexer::{Lexer, Tokens, Until};
use crate::json::parser::Parser;
use crate::record::path::Step;
use crate::source::chunk::Chunk;

/// What the scan of a chunk leaves for the parser.
#[derive(Default)]
pub struct Scanned {
    pub(super) tokens: Tokens,
    runs: Vec<ObjectRun>,
    /// The items of all runs. Their lines count from 0 at the start of each run.
    records: Batch,
}

struct ObjectRun {
    /// How many tokens come before it, and how many codes those have.
    tokens_before: usize,
    codes_before: usize,
    bytes: Range<usize>,
    line_ends: u64,
    count: usize,
    /// How many steps of every path lead to its objects, if they are records.
    depth: usize,
}

/// What reads lists of numbers quickly, if the options allow that.
pub(super) fn matrices(selector: &Selector) -> Option<Matrices> {
    // It keeps no spelling of a number, which an item that is picked should have.
    let mut steps = selector.selection.all_paths().flat_map(|path| &path.steps);
    let picks_items = steps.any(|step| matches!(step, Step::Item(_)));
    Matrices::of_numbers(&selector.options).filter(|_| !picks_items)
}

impl Scanned {
    /// Returns the number of line ends.
    pub(super) fn fill(
        &mut self,
        mut lexer: Lexer,
        fast: &[FastObjects],
        selector: &Selector,
    ) -> u64 {
        let Self { tokens, runs, records } = self;
        tokens.clear();
        runs.clear();
        records.clear();
        let (mut scratch, mut all_line_ends) = (Scratch::new(&selector.options), 0);
        let until = Until { next_object: !fast.is_empty(), ..Until::END };
        while !lexer.is_done() {
            for fast in fast {
                let (start, before) = (lexer.at, records.len());
                let (end, line_ends) =
                    fast.read(lexer.bytes, (start, 0), selector, &mut scratch, records);
                runs.extend((end > start).then(|| ObjectRun {
                    tokens_before: tokens.list.len(),
                    codes_before: tokens.codes.len(),
                    bytes: start..end,
                    line_ends,
                    count: records.len() - before,
                    depth: fast.depth(),
                }));
                (lexer.at, all_line_ends) = (end, all_line_ends + line_ends);
            }
            all_line_ends += lexer.run(selector.options.level(), tokens, until);
        }
        all_line_ends
    }
}

pub struct Document<'a> {
    parser: Box<Parser<Place>>,
    selector: &'a Selector<'a>,
}

impl<'a> Document<'a> {
    pub fn new(layout: Json, selector: &'a Selector<'a>) -> Self {
        Self { parser: Box::new(Parser::new(layout)), selector }
    }

    pub fn add(&mut self, chunk: Chunk, lines_before: u64, scanned: &Scanned, batch: &mut Batch) {
        self.parser.line = lines_before + 1;
        let mut sink = ToBatch { selector: self.selector, batch };
        let parsed = self.parse(chunk.bytes, scanned, &mut sink);
        if parsed.is_ok() && chunk.is_last {
            self.parser.finish(&mut sink);
        }
        batch.failure = parsed.err().map(Into::into);
    }

    fn parse(&mut self, bytes: &[u8], scanned: &Scanned, sink: &mut ToBatch) -> Result<(), String> {
        let Scanned { tokens: Tokens { list, codes }, runs, records } = scanned;
        let (mut items, mut tokens_done, mut codes_done) = (records.items().enumerate(), 0, 0);
        for run in runs {
            self.parser.read(
                bytes,
                &list[tokens_done..run.tokens_before],
                &codes[codes_done..],
                sink,
            )?;
            (tokens_done, codes_done) = (run.tokens_before, run.codes_before);
            let own = items.by_ref().take(run.count);
            if self.parser.streamed_list().and_then(|list| sink.depth_of_items(list))
                == Some(run.depth)
            {
                for (index, item) in own {
                    sink.batch.push_copy(
                        self.parser.line + records.lines[index],
                        records,
                        index,
                        item,
                    );
                }
                self.parser.pass_items(run.line_ends);
            } else {
                own.for_each(drop);
                self.read_again(&bytes[run.bytes.clone()], sink)?;
            }
        }
        self.parser.read(bytes, &list[tokens_done..], &codes[codes_done..], sink)
    }

    fn read_again(&mut self, bytes: &[u8], sink: &mut ToBatch) -> Result<(), String> {
        let (mut lexer, mut tokens) =
            (Lexer::new(bytes, false, matrices(self.selector)), Tokens::default());
        lexer.run(self.selector.options.level(), &mut tokens, Until::END);
        self.parser.read(bytes, &tokens.list, &tokens.codes, sink)
    }
}
