//! JSON, JSON Lines, and the near-JSON that people paste from source code.
//!
//! The lexer runs in parallel. The parser builds one record at a time, and hands on each
//! element of a long list as it ends, so memory does not grow with the list.

mod detect;
mod lexer;
mod list;
mod parser;
mod records;
mod stencil;

pub use detect::{detect, start};
use gridcheck_common::packed::SHORTEST_TRACE;
use gridcheck_common::{Cells, Code, Grid};
pub use lexer::Token;

use self::lexer::Lexer;
use self::parser::Parser;
use self::records::Records;
use super::batch::Batch;
use super::numbers::Numbers;
use super::reader::{Assembler, Chunk, Piece, Reader};
use super::{Options, fields, text};

/// A chunk of JSON Lines may be one huge line, so its tokens are parsed in bounded runs.
const TOKENS_AT_ONCE: usize = 4096;

#[derive(Debug)]
pub struct Layout {
    /// Each line is a value of its own, so a damaged one ends with its line.
    by_line: bool,
    /// What to read in the outermost objects, then in the objects inside that, and so on.
    levels: Vec<Level>,
}

#[derive(Debug)]
struct Level {
    grid: String,
    givens: Option<String>,
    by_user: bool,
}

#[derive(Clone, Debug)]
enum Value {
    Scalar(String),
    /// A list of cells: a row, or a whole grid.
    Flat(Cells),
    Matrix(Grid),
    /// Records, each with its line.
    List(Vec<(u64, Value)>),
    Object(Vec<(String, Value)>),
    /// Sound JSON that is no grid, and why.
    Odd(String),
    /// Broken JSON, and why.
    Damaged(String),
    /// A list whose records have been handed on.
    Streamed,
}

/// Where the parser puts what it finds.
trait Sink {
    /// Whether the records under these keys can be handed on before the objects around them end.
    fn streams<'k>(&self, keys: impl Iterator<Item = Option<&'k str>>) -> bool;

    /// Whether a record under these keys has to be kept, when `kept` before it have been.
    fn needs<'k>(
        &self,
        _keys: impl Iterator<Item = Option<&'k str>>,
        _record: &Value,
        _kept: usize,
    ) -> bool {
        true
    }

    /// Takes a value that lies inside `depth` objects.
    fn record(&mut self, line: u64, value: Value, depth: usize);

    /// Takes a square matrix that stands alone. The same as `record`, but it need not allocate.
    fn square(&mut self, line: u64, codes: &[Code], order: usize) {
        let cells = Cells { codes: codes.into(), ..Cells::default() };
        self.record(line, Value::Matrix(Grid::square(cells, order)), 0);
    }

    fn pass_over(&mut self, line: u64, kind: super::passed::Passed);
}

/// Whether text that would be passed over, such as a variable's name, could hold the cells of a grid.
fn could_hold_cells(text: &[u8]) -> bool {
    let is_listed = text.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b',');
    is_listed || text.iter().filter(|byte| byte.is_ascii_digit()).count() >= SHORTEST_TRACE
}

impl Layout {
    pub fn has_fields(&self) -> bool {
        !self.levels.is_empty()
    }

    pub fn describe(&self) -> String {
        let Some(last) = self.levels.last() else { return "JSON".into() };
        let path: Vec<&str> = self.levels.iter().map(|level| &*level.grid).collect();
        let title = |name: &str| fields::title(Some(name), 0);
        format!(
            "JSON, checking {}",
            fields::describe(title(&path.join(".")), last.givens.as_deref().map(title))
        )
    }
}

pub struct Json<'a> {
    layout: &'a Layout,
    options: Options<'a>,
    numbers: Option<Numbers>,
}

impl<'a> Json<'a> {
    pub fn new(layout: &'a Layout, options: Options<'a>) -> Self {
        let numbers = Numbers::new(options.alphabet, Some(b',')).filter(|_| options.fast_paths);
        Self { layout, options, numbers }
    }

    fn parser(&self) -> Parser<'a> {
        Parser::new(self.options, self.layout.by_line)
    }

    fn parse(&self, parser: &mut Parser, chunk: Chunk, piece: &Piece, batch: &mut Batch) {
        let mut records = Records { levels: &self.layout.levels, options: &self.options, batch };
        let parsed = parser.read(chunk.bytes, &piece.tokens, &piece.cells.codes, &mut records);
        if parsed.is_ok() && chunk.is_last {
            parser.finish(&mut records);
        }
        batch.failure = parsed.err();
    }
}

impl Reader for Json<'_> {
    fn cut(&self, bytes: &[u8]) -> usize {
        if self.layout.by_line { text::whole_lines(bytes) } else { lexer::whole_tokens(bytes) }
    }

    fn scan(&self, chunk: Chunk, piece: &mut Piece, batch: &mut Batch) -> u64 {
        let (level, mut lexer) = (self.options.level, Lexer::new(chunk.bytes, self.layout.by_line));
        if !self.layout.by_line {
            return lexer.run(level, self.numbers, piece, usize::MAX);
        }
        let (mut parser, mut lines) = (self.parser(), 0);
        while !lexer.is_done() && batch.failure.is_none() {
            piece.clear();
            lines += lexer.run(level, self.numbers, piece, TOKENS_AT_ONCE);
            self.parse(
                &mut parser,
                Chunk { is_last: chunk.is_last && lexer.is_done(), ..chunk },
                piece,
                batch,
            );
        }
        lines
    }

    fn assembler(&self) -> Box<dyn Assembler + '_> {
        Box::new(Joiner { json: self, parser: self.parser() })
    }
}

struct Joiner<'a> {
    json: &'a Json<'a>,
    parser: Parser<'a>,
}

impl Assembler for Joiner<'_> {
    fn add(&mut self, chunk: Chunk, lines_before: u64, piece: &Piece, batch: &mut Batch) {
        if self.json.layout.by_line {
            batch.line_base = lines_before;
        } else {
            self.parser.line = lines_before + 1;
            self.json.parse(&mut self.parser, chunk, piece, batch);
        }
    }
}
