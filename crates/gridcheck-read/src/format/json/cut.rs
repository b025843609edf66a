//! Where a document can be cut into chunks that are lexed apart.

use fearless_simd::{Level, dispatch};

use crate::json::lexer::{Lexer, Token};
use crate::text;

/// The length up to a place where no token is cut, and if possible no row of numbers either.
pub fn whole_tokens(bytes: &[u8], level: Level) -> usize {
    if dispatch!(level, _ => has_no_quote_or_comment(bytes)) {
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
    if lines == 0
        && let Some(brace) = memchr::memrchr(b'}', bytes)
        && ends_outside_strings(&bytes[..brace])
    {
        return brace + 1;
    }
    let mut lexer = Lexer::new(bytes.strip_suffix(b"\r").unwrap_or(bytes), false, None);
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

/// Only one thread at a time cuts chunks, so this is written for the compiler to vectorise.
#[inline(always)]
fn has_no_quote_or_comment(bytes: &[u8]) -> bool {
    for block in bytes.chunks(1024) {
        let mut is_plain = true;
        for &byte in block {
            is_plain &= (byte >= b',' || byte <= b' ') & (byte != b'/') & (byte != b'`');
        }
        if !is_plain {
            return false;
        }
    }
    true
}

/// Whether one line has an even number of double quotes, and nothing that could hide any.
fn ends_outside_strings(bytes: &[u8]) -> bool {
    let lacks = |[a, b, c]: [u8; 3]| memchr::memchr3(a, b, c, bytes).is_none();
    let quotes = || memchr::memchr_iter(b'"', bytes).count();
    lacks(*b"\\'/") && lacks(*b"#%`") && quotes().is_multiple_of(2)
}
