//! Writes the members of a JSON object without its braces, so that one line can be joined from
//! parts that are written at different times.

use std::io::{self, Write};

use gridcheck_read::is_unprintable;
use gridcheck_read::text::raw_byte;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// `value` is a struct or a map.
pub fn write_members(value: &impl Serialize, out: &mut impl Write) {
    // Writing to memory, or to a printer, cannot fail.
    _ = value.serialize(&mut Serializer::with_formatter(out, Members { depth: 0 }));
}

pub fn members(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_members(value, &mut bytes);
    bytes
}

struct Members {
    depth: usize,
}

impl Formatter for Members {
    #[inline]
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        if self.depth > 1 { out.write_all(b"{") } else { Ok(()) }
    }

    #[inline]
    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        if self.depth > 0 { out.write_all(b"}") } else { Ok(()) }
    }

    /// Escapes more than JSON must, since a terminal may show it.
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|letter| match raw_byte(letter) {
            Some(byte) => write!(out, "\\{}", byte.escape_ascii()),
            None if is_unprintable(letter) => write!(out, "\\u{:04x}", u32::from(letter)),
            None => write!(out, "{letter}"),
        })
    }
}
