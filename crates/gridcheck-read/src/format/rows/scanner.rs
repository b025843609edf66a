//! Finds the kind and the cells of each line of a chunk.

use fearless_simd::{Simd, dispatch};

use super::bare::bare;
use super::classify::{LineKind, cells_among, classify};
use super::layout::{Header, Rows};
use super::scanned::{Line, Scanned, SquareRun};
use crate::cell::{BLANK, Cells};
use crate::grid::fast::{Numbers, Stencil, Translator};
use crate::grid::line::packed::{letters, push_row};
use crate::grid::signs;
use crate::limits::{MAX_ORDER, MAX_ROW_TOKENS, MAX_TOKEN, ORDER_TOO_LARGE, TOKEN_TOO_LONG};
use crate::message::Reason;
use crate::options::Options;
use crate::source::chunk::Chunk;
use crate::text;

/// A chunk whose first lines give no stencil is too irregular for one.
const STENCIL_LINES: usize = 64;

pub struct Scanner<'a> {
    layout: &'a Rows,
    numbers: Option<Numbers>,
    translator: Option<Box<Translator>>,
}

impl<'a> Scanner<'a> {
    pub fn new(layout: &'a Rows, options: &Options) -> Self {
        let Rows { splitter, is_packed, width, .. } = *layout;
        let holds_only_cells =
            !layout.has_row_labels && layout.indent == 0 && layout.prefix.is_none();
        // A claim of no solution is a line of text, which only the general path compares.
        let allows_fast_paths = options.fast_paths && options.no_solution.is_none();
        let is_plain = allows_fast_paths && holds_only_cells && width > 1;
        let numbers =
            Numbers::new(options.alphabet, splitter.separator).filter(|_| is_plain && !is_packed);
        let translator = Translator::new(options.alphabet, width)
            .filter(|_| is_plain && is_packed && options.alphabet.is_numeric());
        Self { layout, numbers, translator: translator.map(Box::new) }
    }

    /// Returns the number of lines.
    pub fn scan(&self, chunk: Chunk, options: &Options, scanned: &mut Scanned) -> u64 {
        scanned.clear();
        scanned.failure =
            dispatch!(options.level(), simd => self.scan_on(simd, chunk, options, scanned)).err();
        scanned.line_count()
    }

    #[inline(always)]
    fn scan_on<S: Simd>(
        &self,
        simd: S,
        Chunk { bytes, offset, .. }: Chunk,
        options: &Options,
        Scanned { lines, runs, line_starts, cells, .. }: &mut Scanned,
    ) -> Result<(), &'static str> {
        let (mut start, mut stencil) = (0, None::<Stencil>);
        while start < bytes.len() {
            if let Some(stencil) = &stencil {
                let (order, stride, lines_before) = (stencil.order, stencil.len, lines.len());
                let mut run = SquareRun { lines_before, count: 0, order, start, stride };
                while stencil.read(simd, &bytes[start..], &mut cells.codes) {
                    (run.count, start) = (run.count + 1, start + stride);
                }
                runs.extend((run.count > 0).then_some(run));
                if start == bytes.len() {
                    break;
                }
            }
            let (mark, mut next, mut count) = (cells.mark(), start, 0);
            while count < u16::MAX
                && next < bytes.len()
                && let Some(after) = text::after_line_end(bytes, next)
            {
                (next, count) = (after, count + 1);
            }
            let kind = if count > 0 {
                LineKind::Skipped(Reason::Empty)
            } else if let Some(after) = self.fast_row(simd, bytes, start, cells) {
                next = after;
                LineKind::Row
            } else {
                cells.truncate(mark);
                let end;
                (end, next) = text::line_at(bytes, start);
                let is_below_top = offset + start as u64 >= self.layout.top;
                self.general_line(&text::decode(&bytes[start..end]), is_below_top, options, cells)?
            };
            if cells.codes.len() - mark.codes > MAX_ORDER {
                return Err(ORDER_TOO_LARGE);
            }
            lines.push(Line::new(kind, count.max(1), start, cells.mark()));
            start = next;
            if count > 0 && stencil.is_none() && lines.len() < STENCIL_LINES {
                stencil = self.stencil(&bytes[..next], lines, line_starts);
            }
        }
        Ok(())
    }

    /// A stencil of the last lines, if they are a square of single digits and one empty line.
    /// Notes where in it each line starts.
    #[cold]
    fn stencil(&self, bytes: &[u8], lines: &[Line], starts: &mut Vec<u32>) -> Option<Stencil> {
        let order = self.layout.width;
        let numbers = self.numbers.filter(|_| !matches!(self.layout.header, Header::Labels(_)))?;
        let [before, rows @ .., empty] = &lines[lines.len().checked_sub(order + 2)?..] else {
            return None;
        };
        let is_row = |(line, rows): (&Line, usize)| {
            line.kind == LineKind::Row
                && line.cells_end().codes == before.cells_end().codes + rows * order
        };
        let text = &bytes[rows.first()?.start as usize..];
        let is_plain = text.iter().all(|byte| byte.is_ascii_digit() || b" ,;\t\r\n".contains(byte));
        // After a CR alone, the next byte could still belong to the line end.
        (is_plain && text.ends_with(b"\n") && empty.count == 1 && rows.iter().zip(1..).all(is_row))
            .then_some(())?;
        *starts = rows.iter().chain([empty]).map(|line| line.start - rows[0].start).collect();
        Stencil::new(text, order, numbers)
    }

    /// Reads a clean row, and returns the start of the next line.
    #[inline(always)]
    fn fast_row<S: Simd>(
        &self,
        simd: S,
        bytes: &[u8],
        start: usize,
        cells: &mut Cells,
    ) -> Option<usize> {
        let first = cells.codes.len();
        let end = match (&self.translator, self.numbers) {
            (Some(translator), _) => {
                let row = bytes.get(start..start + self.layout.width)?;
                translator.extend(row, cells).then_some(())?;
                start + row.len()
            }
            (None, numbers) => numbers?.read_cells(simd, bytes, start, cells)?,
        };
        let row = &cells.codes[first..];
        let may_be_header = || matches!(self.layout.header, Header::Labels(_)) && row[0] == BLANK;
        text::after_line_end(bytes, end).filter(|_| row.len() > 1 && !may_be_header())
    }

    /// Adds the line's cells, if its kind has any.
    fn general_line(
        &self,
        line: &str,
        is_below_top: bool,
        options: &Options,
        cells: &mut Cells,
    ) -> Result<LineKind, &'static str> {
        let (layout, alphabet) = (self.layout, options.alphabet);
        let line = bare(line, layout.prefix.as_ref(), alphabet);
        if signs::may_have_signs(&line.text) && signs::is_line_of_signs(&line.text, alphabet) {
            return Ok(LineKind::Signs);
        }
        let without_signs =
            signs::without_signs(&line.text, alphabet).filter(|_| !line.lacks_prefix);
        let tokens =
            layout.splitter.tokens(without_signs.as_deref().unwrap_or(&line.text), MAX_ROW_TOKENS);
        if tokens.iter().any(|token| token.len() > MAX_TOKEN) {
            return Err(TOKEN_TOO_LONG);
        }
        let (kind, row) = match without_signs {
            Some(_) => (LineKind::RowWithSigns, cells_among(layout, &tokens).0),
            None => classify(layout, &line, &tokens, is_below_top, options),
        };
        let packed_order = layout.is_packed.then(|| letters(row).max(layout.width));
        push_row(row, packed_order, alphabet, cells);
        Ok(kind)
    }
}
