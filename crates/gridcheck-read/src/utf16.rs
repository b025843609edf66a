//! UTF-16 as a stream of UTF-8.
//!
//! `encoding_rs` could do this, but its tables for other encodings are a fifth of the web page's download.

use std::io::{self, BufRead, Cursor, Read};

pub struct Utf16<R> {
    raw: R,
    to_unit: fn([u8; 2]) -> u16,
    /// The bytes of a character that has not come whole.
    unfinished: Vec<u8>,
    decoded: Cursor<String>,
}

impl<R: BufRead> Utf16<R> {
    /// `to_unit` gives the byte order.
    pub fn new(raw: R, to_unit: fn([u8; 2]) -> u16) -> Self {
        Self { raw, to_unit, unfinished: Vec::new(), decoded: Cursor::default() }
    }
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let bytes = self.raw.fill_buf()?;
            let len = bytes.len();
            self.unfinished.extend(bytes);
            self.raw.consume(len);
            if len == 0 {
                let is_cut = !std::mem::take(&mut self.unfinished).is_empty();
                self.decoded = Cursor::new(if is_cut { "\u{fffd}" } else { "" }.into());
                break;
            }
            let pairs = self.unfinished.as_chunks().0.iter();
            let mut units = Vec::from_iter(pairs.map(|&pair| (self.to_unit)(pair)));
            units.pop_if(|first_half| (0xd800..0xdc00).contains(first_half));
            self.unfinished.drain(..2 * units.len());
            self.decoded = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_may_be_split_anywhere() {
        let bytes = Vec::from_iter("1é🂡🂢".encode_utf16().flat_map(u16::to_be_bytes));
        for (size, (len, expected)) in
            (1..6).flat_map(|size| [(size, (12, "1é🂡🂢")), (size, (11, "1é🂡\u{fffd}"))])
        {
            let raw = io::BufReader::with_capacity(size, &bytes[..len]);
            assert_eq!(io::read_to_string(Utf16::new(raw, u16::from_be_bytes)).unwrap(), expected);
        }
    }
}
