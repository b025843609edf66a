//! Cuts JSON into tokens. Only a `/* */` comment spans lines, so any line's end is a fresh start.

use std::borrow::Cow;

use fearless_simd::{Level, Simd, dispatch};
use gridcheck_common::Code;

use super::stencil::Stencil;
use crate::input::numbers::Numbers;
use crate::input::reader::Piece;
use crate::input::text;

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
    /// With the number of line ends in it.
    Comment(u32),
    Fence,
    Word(Span),
    Quoted(Span),
    /// Lists of plain numbers with commas between them. Their codes are next in the piece.
    Rows {
        count: u32,
        width: u32,
    },
    UnclosedQuote,
    UnclosedComment(u32),
}

impl Span {
    pub fn len(self) -> usize {
        (self.1 - self.0) as usize
    }

    pub fn text(self, bytes: &[u8]) -> Cow<'_, str> {
        text::decode(&bytes[self.0 as usize..self.1 as usize])
    }
}

pub struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
    by_line: bool,
    stencil: Option<Stencil>,
    /// Making a stencil takes time, so an irregular chunk gets only a few tries.
    tries: u8,
}

fn ends_word(byte: u8) -> bool {
    byte <= b' ' && byte != 0x1b && byte != 0 || b"[](){},:=;\"".contains(&byte)
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8], by_line: bool) -> Self {
        Self { bytes, at: 0, by_line, stencil: None, tries: 4 }
    }

    /// Adds tokens to the piece until it has `most`, and returns the number of line ends among them.
    pub fn run(
        &mut self,
        level: Level,
        numbers: Option<Numbers>,
        piece: &mut Piece,
        most: usize,
    ) -> u64 {
        dispatch!(level, simd => self.run_on(simd, numbers, piece, most))
    }

    pub fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    #[inline(always)]
    fn run_on<S: Simd>(
        &mut self,
        simd: S,
        numbers: Option<Numbers>,
        piece: &mut Piece,
        most: usize,
    ) -> u64 {
        let mut lines = 0;
        while piece.tokens.len() < most
            && let Some(mut token) = self.token()
        {
            match (token, numbers) {
                (Token::Open(b']'), Some(numbers)) => {
                    token = self.rows(simd, numbers, &mut piece.cells.codes).unwrap_or(token)
                }
                (Token::Newline, _) => lines += 1,
                (Token::Comment(ends) | Token::UnclosedComment(ends), _) => {
                    lines += u64::from(ends)
                }
                _ => {}
            }
            piece.tokens.push(token);
        }
        lines
    }

    /// After an opening bracket, reads as many equal rows of numbers as follow on this line.
    #[inline(always)]
    fn rows<S: Simd>(&mut self, simd: S, numbers: Numbers, codes: &mut Vec<Code>) -> Option<Token> {
        let first = self.at;
        if !self.bytes.get(first)?.is_ascii_digit() {
            return None;
        }
        if let Some(stencil) = &self.stencil
            && stencil.read(simd, &self.bytes[first..], numbers, codes)
        {
            self.at += stencil.len;
            return Some(Token::Rows { count: stencil.rows, width: stencil.rows });
        }
        let (mut count, mut width, mut start) = (0, 0, first);
        while self.bytes.get(start).is_some_and(u8::is_ascii_digit) {
            let len = codes.len();
            let end = numbers
                .read(simd, self.bytes, start, codes)
                .filter(|&end| self.bytes.get(end) == Some(&b']'));
            let Some(end) = end.filter(|_| count == 0 || codes.len() - len == width) else {
                codes.truncate(len);
                break;
            };
            (count, width, self.at) = (count + 1, codes.len() - len, end + 1);
            start = match self.bytes[self.at..] {
                [b',', b'[', ..] => self.at + 2,
                [b',', b' ', b'[', ..] => self.at + 3,
                _ => break,
            };
        }
        if count as usize == width && width > 1 && self.tries > 0 {
            self.tries -= 1;
            self.stencil = Stencil::new(&self.bytes[first..self.at], width * width, count);
        }
        (count > 0).then_some(Token::Rows { count, width: width as u32 })
    }

    #[inline(always)]
    fn token(&mut self) -> Option<Token> {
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
        let is_special =
            |&byte: &u8| (byte == mark) | (byte == b'\\') | (byte == b'\n') | (byte == b'\r');
        let is_plain =
            |block: &&[u8; 16]| !block.iter().fold(false, |any, byte| any | is_special(byte));
        loop {
            self.at += 16 * self.bytes[self.at..].as_chunks().0.iter().take_while(is_plain).count();
            let rest = &self.bytes[self.at..];
            self.at += rest.iter().position(is_special).unwrap_or(rest.len());
            match self.bytes[self.at..] {
                [b'\\', b'\n' | b'\r', ..] | [b'\\'] => self.at += 1,
                [b'\\', ..] => self.at += 2,
                [byte, ..] if byte == mark => {
                    self.at += 1;
                    return Token::Quoted(Span(start as u32, self.at as u32 - 1));
                }
                // The parser refuses it for its length, which is the first thing wrong with it.
                _ if self.at - start > text::MAX_TOKEN => {
                    return Token::Quoted(Span(start as u32, self.at as u32));
                }
                _ => return Token::UnclosedQuote,
            }
        }
    }

    /// A comment or a word; `None` for a space outside ASCII.
    fn other(&mut self, start: usize) -> Option<Token> {
        let rest = &self.bytes[start..];
        if rest.starts_with(b"/*") {
            let reach = if self.by_line { text::line_at(rest, 0).0 } else { rest.len() };
            let close = memchr::memmem::find(&rest[2..reach], b"*/");
            self.at = start + close.map_or(reach, |at| at + 4);
            let ends = text::lines(&self.bytes[start..self.at]).count() as u32 - 1;
            return Some(if close.is_some() {
                Token::Comment(ends)
            } else {
                Token::UnclosedComment(ends)
            });
        }
        if matches!(rest, [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]) {
            let (end, _) = text::line_at(self.bytes, start);
            let is_fence = text::is_fence(text::trim(&text::decode(&self.bytes[start..end])));
            self.at = end;
            return Some(match rest[0] {
                b'`' if is_fence => Token::Fence,
                b'`' => Token::Word(Span(start as u32, end as u32)),
                _ => Token::Comment(0),
            });
        }
        let len =
            1 + rest[1..].iter().take_while(|&&byte| !ends_word(byte) && byte != b'/').count();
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
            Some(b'(') if is_wrapper(word) => {
                self.at += 1;
                Some(Token::Call)
            }
            _ => Some(Token::Word(Span(start as u32, self.at as u32))),
        }
    }
}

fn is_wrapper(word: &[u8]) -> bool {
    let name = word.rsplit(|&byte| byte == b'.').next().unwrap_or(word);
    [&b"array"[..], b"asarray", b"tensor", b"matrix", b"int", b"uint", b"float", b"str_"]
        .iter()
        .any(|known| name.starts_with(known))
}

/// The length up to a place where no token is cut, and if possible no row of numbers either.
pub fn whole_tokens(bytes: &[u8]) -> usize {
    let is_plain = |&byte: &u8| (byte >= b',' || byte <= b' ') & (byte != b'/') & (byte != b'`');
    if bytes.chunks(1024).all(|block| block.iter().fold(true, |all, byte| all & is_plain(byte))) {
        let last = |byte: u8| memchr::memrchr(byte, bytes).map(|at| at + 1);
        let row = last(b']').or_else(|| last(b',')).unwrap_or(0);
        let end = row + text::whole_lines(&bytes[row..]);
        if end > 0 {
            return end;
        }
    }
    let lines = text::whole_lines(bytes);
    if lines > 0 && memchr::memmem::find(&bytes[..lines], b"/*").is_none() {
        return lines;
    }
    let mut lexer = Lexer::new(bytes.strip_suffix(b"\r").unwrap_or(bytes), false);
    let (mut good, mut any) = (0, 0);
    while let Some(token) = lexer.token() {
        match token {
            Token::Close(_) | Token::Newline => good = lexer.at,
            // A token that reaches the end may go on.
            _ if !lexer.is_done() => any = lexer.at,
            _ => {}
        }
    }
    if good > 0 { good } else { any }
}

/// The text of a string with its escapes undone.
pub fn unescaped(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text;
    }
    // What is not JSON, such as Python's `\'`, stays as written.
    serde_json::from_str::<String>(&format!("\"{text}\"")).map_or(text, Cow::Owned)
}
