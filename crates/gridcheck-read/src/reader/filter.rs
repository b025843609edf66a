//! Gives back the text of chosen records, byte for byte.

use super::plan::{Layout, Plan};
use super::stages::Block;
use crate::grid::line::look::skip_reason;
use crate::message::Reason;
use crate::options::Role;
use crate::text;

pub struct Filter<'a> {
    plan: &'a Plan,
    /// The text that is not yet known to be part of a record, and the number of its first line.
    pending: Vec<u8>,
    line: u64,
    /// Whether the last record was kept, if the line under it is still to be seen.
    above: Option<bool>,
    has_kept: bool,
}

impl<'a> Filter<'a> {
    /// Fails unless the source has one record or one grid after another.
    pub fn new(plan: &'a Plan) -> Result<Self, String> {
        let refusal = || {
            format!(
                "only text with one record or grid after another can be split, and this holds {plan}"
            )
        };
        match plan.layout {
            _ if plan.selection.has(Role::Plot)
                || plan.is_sheet
                || plan.wrappers.contains(&"Parquet") =>
            {
                return Err(refusal());
            }
            Layout::Json(json) if json.is_by_line && !json.is_one_list => {}
            Layout::Lines(_) | Layout::Rows(_) => {}
            _ => return Err(refusal()),
        }
        Ok(Self {
            plan,
            pending: Vec::new(),
            line: plan.lines_before + 1,
            above: None,
            has_kept: false,
        })
    }

    /// What must stand above the records.
    pub fn header(&self) -> &'a [u8] {
        &self.plan.header
    }

    /// Passes on the records of an assembled block that are all `valid`, or else those that are not.
    pub fn add(
        &mut self,
        block: &Block,
        valid: &[bool],
        keeps_valid: bool,
        out: &mut dyn FnMut(&[u8]),
    ) {
        let (batch, is_table) = (&block.batch, self.plan.is_table());
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(block.bytes());
        let mut rest = &pending[..];
        let mut last_lines = batch.last_lines.iter().peekable();
        let mut items = batch.items().enumerate().peekable();
        while let Some((index, item)) = items.next() {
            let first = batch.lines[index] + batch.line_base;
            let last = match last_lines.next_if(|&&(own, _)| own == index) {
                Some((_, last)) => last + batch.line_base,
                None if is_table => first + item.order().unwrap_or(1) as u64 - 1,
                None => first,
            };
            // A line of JSON may hold several answers.
            let mut is_valid = valid[index];
            while let Some((other, _)) =
                items.next_if(|&(other, _)| batch.lines[other] == batch.lines[index])
            {
                is_valid &= valid[other];
            }
            let is_kept = is_valid == keeps_valid;
            if is_table {
                self.grid(&mut rest, last, is_kept, out);
            } else {
                self.take_before(first, &mut rest);
                let record = self.take_before(last + 1, &mut rest);
                out(if is_kept { record } else { b"" });
            }
        }
        if is_table {
            self.close_frame(&mut rest, out);
        } else {
            self.take_before(u64::MAX, &mut rest);
        }
        pending.drain(..pending.len() - rest.len());
        self.pending = pending;
    }

    /// A grid in rows has the headings above it, and the empty lines before those if it is not the first.
    fn grid(&mut self, rest: &mut &[u8], last: u64, is_kept: bool, out: &mut dyn FnMut(&[u8])) {
        self.close_frame(rest, out);
        // Their count would be wrong for a part of the grids.
        let count_line = if let Layout::Rows(rows) = &self.plan.layout {
            rows.headings.count_line()
        } else {
            None
        };
        while self.line <= last && !rest.is_empty() {
            let is_count = Some(self.line) == count_line;
            let line = self.take_before(self.line + 1, rest);
            if is_kept
                && !is_count
                && (self.has_kept || !line.trim_ascii().is_empty() || line.contains(&b'\t'))
            {
                self.has_kept = true;
                out(line);
            }
        }
        self.above = Some(is_kept);
    }

    /// A frame or a fence right under a grid belongs to it.
    fn close_frame(&mut self, rest: &mut &[u8], out: &mut dyn FnMut(&[u8])) {
        let Some(is_kept) = self.above.take_if(|_| !rest.is_empty()) else { return };
        if let Some(Reason::Frame | Reason::Fence) =
            skip_reason(&text::decode(&rest[..text::line_at(rest, 0).0]))
        {
            let line = self.take_before(self.line + 1, rest);
            out(if is_kept { line } else { b"" });
        }
    }

    fn take_before<'t>(&mut self, line: u64, rest: &mut &'t [u8]) -> &'t [u8] {
        let mut end = 0;
        while self.line < line && end < rest.len() {
            (end, self.line) = (text::line_at(rest, end).1, self.line + 1);
        }
        rest.split_off(..end).unwrap_or_default()
    }
}
