//! Cuts JSON into tokens. Only a `/* */` comment spans lines, so any line's end is a fresh start.

use std::borrow::Cow;

use fearless_simd::{Level, Simd, dispatch};

use super::strings::string_end;
use crate::cell::{Code, missing};
use crate::grid::fast::Matrices;
use crate::grid::line::calls::is_wrapping_call;
use crate::grid::line::look::is_fence;
use crate::limits::MAX_TOKEN;
use crate::text;

/// A chunk of JSON Lines may be one huge line, so its tokens are parsed in bounded runs.
pub const TOKENS_AT_ONCE: usize = 4096;

/// Where a token's text lies in its chunk, which is far shorter than 4 GiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// Holds the bracket that will close it.
    Open(u8),
    Close(u8),
    /// `array(`, or another wrapper that NumPy or PyTorch prints.
    Call,
    Comma,
    Colon,
    Equals,
    Semicolon,
    Newline,
    Indent,
    Comment(Span),
    Fence(Span),
    Word(Span),
    Quoted(Span),
    /// Lists of plain numbers with commas between them. The numbers are next in [`Tokens::codes`].
    Rows {
        count: u32,
        width: u32,
    },
    UnclosedQuote,
    UnclosedComment(Span),
}

impl Span {
    pub fn len(self) -> usize {
        (self.1 - self.0) as usize
    }

    pub fn text(self, bytes: &[u8]) -> Cow<'_, str> {
        text::decode(self.of(bytes))
    }

    pub fn of(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.0 as usize..self.1 as usize]
    }

    /// How many line ends it has before its last byte.
    pub fn line_ends(self, bytes: &[u8]) -> u64 {
        text::lines(self.of(bytes)).count() as u64 - 1
    }
}

/// The tokens of some bytes, and the cells of each [`Token::Rows`] among them.
#[derive(Default)]
pub struct Tokens {
    pub list: Vec<Token>,
    pub codes: Vec<Code>,
}

impl Tokens {
    pub fn clear(&mut self) {
        self.list.clear();
        self.codes.clear();
    }
}

/// Where a run of the lexer stops, short of the end.
#[derive(Clone, Copy)]
pub struct Until {
    pub tokens: usize,
    pub lines: u64,
    /// It stops before a brace that opens, unless it starts there.
    pub next_object: bool,
}

impl Until {
    pub const END: Self = Self { tokens: usize::MAX, lines: u64::MAX, next_object: false };
}

pub struct Lexer<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    is_by_line: bool,
    matrices: Option<Matrices>,
}

fn ends_word(byte: u8) -> bool {
    byte <= b' ' && byte != 0x1b && byte != 0 || b"[](){},:=;\"".contains(&byte)
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8], is_by_line: bool, matrices: Option<Matrices>) -> Self {
        Self { bytes, at: 0, is_by_line, matrices }
    }

    /// Adds tokens, and returns the number of line ends among them.
    pub fn run(&mut self, level: Level, tokens: &mut Tokens, until: Until) -> u64 {
        dispatch!(level, simd => self.run_on(simd, tokens, until))
    }

    pub fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    #[inline(always)]
    fn run_on<S: Simd>(&mut self, simd: S, tokens: &mut Tokens, until: Until) -> u64 {
        let (start, mut lines) = (self.at, 0);
        while tokens.list.len() < until.tokens
            && lines < until.lines
            && let Some(mut token) = self.token()
        {
            match (token, &mut self.matrices) {
                (Token::Open(b']'), Some(matrices)) => {
                    if let Some(lists) = matrices.read(simd, self.bytes, self.at, &mut tokens.codes)
                    {
                        token = Token::Rows { count: lists.count, width: lists.width };
                        self.at = lists.end;
                    }
                }
                (Token::Open(b'}'), _) if until.next_object && self.at - 1 > start => {
                    self.at -= 1;
                    break;
                }
                (Token::Newline, _) => lines += 1,
                (Token::Comment(span) | Token::UnclosedComment(span), _) => {
                    lines += span.line_ends(self.bytes)
                }
                _ => {}
            }
            tokens.list.push(token);
        }
        lines
    }

    #[inline(always)]
    pub fn token(&mut self) -> Option<Token> {
        let bytes = self.bytes;
        loop {
            let start = self.at;
            let byte = *bytes.get(start)?;
            self.at += 1;
            return Some(match byte {
                b'[' => Token::Open(b']'),
                b'(' => Token::Open(b')'),
                b'{' => Token::Open(b'}'),
                b']' | b')' | b'}' => Token::Close(byte),
                b',' => Token::Comma,
                b':' => Token::Colon,
                b'=' => Token::Equals,
                b';' => Token::Semicolon,
                b'\n' | b'\r' => {
                    self.at = text::after_line_end(bytes, start)?;
                    Token::Newline
                }
                b'"' | b'\'' => self.quoted(byte),
                b' ' | b'\t' if start == 0 || matches!(bytes[start - 1], b'\n' | b'\r') => {
                    Token::Indent
                }
                _ if ends_word(byte) => continue,
                _ => match self.other(start) {
                    Some(token) => token,
                    None => continue,
                },
            });
        }
    }

    fn quoted(&mut self, mark: u8) -> Token {
        let start = self.at;
        let end = string_end(self.bytes, start, mark);
        let is_closed = self.bytes.get(end) == Some(&mark);
        self.at = end + usize::from(is_closed);
        // The parser refuses a long one for its length, which is the first thing wrong with it.
        match is_closed || end - start > MAX_TOKEN {
            true => Token::Quoted(Span(start as u32, end as u32)),
            false => Token::UnclosedQuote,
        }
    }

    /// A comment or a word; `None` for a space outside ASCII.
    fn other(&mut self, start: usize) -> Option<Token> {
        let rest = &self.bytes[start..];
        if rest.starts_with(b"/*") {
            let reach = if self.is_by_line { text::line_at(rest, 0).0 } else { rest.len() };
            let close = memchr::memmem::find(&rest[2..reach], b"*/");
            self.at = start + close.map_or(reach, |at| at + 4);
            let span = Span(start as u32, self.at as u32);
            return Some(close.map_or(Token::UnclosedComment(span), |_| Token::Comment(span)));
        }
        let is_error_value =
            || missing::is_error_value(&String::from_utf8_lossy(&rest[..rest.len().min(32)]));
        if matches!(rest, [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
            && !is_error_value()
        {
            self.at = text::line_at(self.bytes, start).0;
            let span = Span(start as u32, self.at as u32);
            return Some(match rest[0] {
                b'`' if is_fence(text::trim(&span.text(self.bytes))) => Token::Fence(span),
                b'`' => Token::Word(span),
                _ => Token::Comment(span),
            });
        }
        // A slash may start a comment, but not inside `#N/A`.
        let is_inside = |&&byte: &&u8| !ends_word(byte) && (byte != b'/' || rest[0] == b'#');
        let len = 1 + rest[1..].iter().take_while(is_inside).count();
        let mut word = &rest[..len];
        if !word.is_ascii()
            && let Ok(text) = std::str::from_utf8(word)
        {
            if let Some(space) = text.chars().next().filter(|&letter| text::is_space(letter)) {
                self.at = start + space.len_utf8();
                return None;
            }
            word = &word[..text.find(text::is_space).unwrap_or(len)];
        }
        self.at = start + word.len();
        match self.bytes.get(self.at) {
            Some(b'[') if word == b"vec!" => None,
            Some(b'(') if is_wrapping_call(word) => {
                self.at += 1;
                Some(Token::Call)
            }
            _ => Some(Token::Word(Span(start as u32, self.at as u32))),
        }
    }
}
