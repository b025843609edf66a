//! `--output valid` and `--output invalid`: the records of all sources, under one header.

use gridcheck_read::{Block, Filter, Plan};

use super::console::Printer;

pub struct Records {
    keeps_valid: bool,
    /// Without its byte-order mark and line end.
    header: Option<Vec<u8>>,
    /// What has to come before the next source's first record.
    separator: &'static [u8],
    last_byte: Option<u8>,
    is_source_new: bool,
}

impl Records {
    pub fn new(keeps_valid: bool) -> Self {
        Self { keeps_valid, header: None, separator: b"", last_byte: None, is_source_new: false }
    }

    pub fn start<'p>(&mut self, plan: &'p Plan, out: &mut Printer) -> Result<Filter<'p>, String> {
        let filter = Filter::new(plan)?;
        let header = filter.header();
        let names = header.strip_prefix("\u{feff}".as_bytes()).unwrap_or(header).trim_ascii_end();
        match &self.header {
            None => out.print(header),
            Some(first) if first != names => {
                return Err(
                    "its header is not that of the first source, so its records cannot join them"
                        .into(),
                );
            }
            Some(_) => {}
        }
        // Grids in rows need an empty line between them.
        self.separator = if plan.is_table() { b"\n" } else { b"" };
        (self.header, self.is_source_new) = (Some(names.into()), true);
        Ok(filter)
    }

    pub fn add(&mut self, filter: &mut Filter, block: &Block, valid: &[bool], out: &mut Printer) {
        filter.add(block, valid, self.keeps_valid, &mut |bytes| {
            let Some(&last) = bytes.last() else { return };
            if let (true, Some(before)) =
                (std::mem::take(&mut self.is_source_new), self.last_byte.replace(last))
            {
                out.print(if matches!(before, b'\n' | b'\r') { b"" } else { b"\n" });
                out.print(self.separator);
            }
            out.print(bytes);
        });
        out.pass_on();
    }
}
