//! Steps over the punctuation and the plain values of strict JSON.

use super::keys::{DEEPEST, Key};
use crate::json::strings::string_end;

/// Longer values are left to the general path, which knows the limits.
const LONGEST_STRING: usize = 1 << 20;
const LONGEST_LIST: usize = 1 << 15;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    pub line: u64,
    /// A value may go on in the next line.
    pub spans_lines: bool,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    /// Steps over this byte if it is next.
    #[inline(always)]
    pub fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek() == Some(byte)).then(|| self.at += 1)
    }

    /// The same, and over the space after it.
    #[inline(always)]
    pub fn take_spaced(&mut self, byte: u8) -> Option<()> {
        self.take(byte).map(|()| self.skip_space())
    }

    /// Steps over spaces and at most one line end, since the general path counts empty lines.
    #[inline(always)]
    pub fn skip_space(&mut self) {
        self.take(b' ');
        if self.spans_lines && self.peek().is_some_and(|byte| byte <= b' ') {
            let line_end = match self.bytes[self.at..] {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => 0,
            };
            (self.at, self.line) = (self.at + line_end, self.line + u64::from(line_end > 0));
            while let Some(b' ' | b'\t') = self.peek() {
                self.at += 1;
            }
        }
    }

    #[inline(always)]
    pub fn is_at_key(&self, key: &Key) -> bool {
        let rest = &self.bytes[self.at..];
        match rest.first_chunk().zip(key.short) {
            Some((next, (text, mask))) => u128::from_le_bytes(*next) & mask == text,
            None => rest.starts_with(&key.text),
        }
    }

    /// A string as it is written, with its quotes.
    #[inline(always)]
    pub fn string(&mut self) -> Option<&'a [u8]> {
        let start = self.at;
        self.take(b'"')?;
        self.at = string_end(self.bytes, self.at, b'"');
        self.take(b'"').filter(|()| self.at - start < LONGEST_STRING)?;
        Some(&self.bytes[start..self.at])
    }

    /// A number, `true`, `null` or the like.
    #[inline(always)]
    pub fn word(&mut self) -> Option<&'a [u8]> {
        let is_part =
            |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+');
        let rest = &self.bytes[self.at..];
        let len = rest.iter().take(LONGEST_LIST).take_while(is_part).count();
        self.at += len;
        (len > 0).then(|| &rest[..len])
    }

    /// Steps over a list of scalars, or of such lists.
    pub fn skip_list(&mut self) -> Option<()> {
        let (start, mut depth) = (self.at, 0);
        while self.at - start < LONGEST_LIST && depth < DEEPEST {
            match self.peek()? {
                b'[' if self.bytes[self.at..].starts_with(b"[]") => self.at += 2,
                b'[' => {
                    self.take_spaced(b'[');
                    depth += 1;
                    continue;
                }
                b'"' => _ = self.string()?,
                _ => _ = self.word()?,
            }
            while depth > 0 && self.take(b']').is_some() {
                depth -= 1;
            }
            if depth == 0 {
                return Some(());
            }
            self.take_spaced(b',')?;
        }
        None
    }
}
